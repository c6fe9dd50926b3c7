import { computed, type ReadonlySignal } from "@preact/signals-core";
import { extent } from "d3-array";
import type { Axis, LandscapeRequest, RunPlane, Trail } from "../../api/index.ts";
import { BIAS } from "../network.ts";
import { Answer, once } from "./answer.ts";
import type { Frame } from "./frame.ts";
import type { Chosen } from "./scene.ts";
import type { Subject } from "./subject.ts";

interface Plane {
  x: Omit<Axis, "min" | "max">;
  y: Omit<Axis, "min" | "max">;
  weights: Float64Array;
}

function framed({ x, y, weights }: Plane, frame: Frame): LandscapeRequest {
  const along = (centre: number): Pick<Axis, "min" | "max"> => ({
    min: centre - frame.radius,
    max: centre + frame.radius,
  });
  return { x: { ...x, ...along(frame.x) }, y: { ...y, ...along(frame.y) }, weights };
}

/** The plane that is mapped: through which weights it goes, in which directions, and the run as seen on it. */
export class Slice {
  readonly runPlane: Answer<RunPlane>;
  /** The weights that it goes through. */
  readonly weights: ReadonlySignal<Float64Array | undefined>;
  /** The part of it that is shown and searched at first. */
  readonly home: ReadonlySignal<Frame>;
  /** Whether the network has weights that the plane leaves out. */
  readonly isPartial: boolean;
  readonly #subject: Subject;
  readonly #chosen: Chosen;
  readonly #plane: ReadonlySignal<Plane | null>;
  readonly #trail: Answer<Trail & { axes: unknown }>;

  constructor(subject: Subject, chosen: Chosen, frame?: Frame) {
    const { network, groups } = subject;
    this.#subject = subject;
    this.#chosen = chosen;
    this.isPartial = groups.filter((first, weight) => first === weight).length > 2;
    this.runPlane = Answer.to(() => subject.weights.value, once(subject.runPlane));
    this.weights = computed(() => {
      const ofRun = chosen.axes.value === "run";
      const weights = (
        ofRun || chosen.trained.value ? this.runPlane.value?.weights : subject.weights.value
      )?.slice();
      for (const [weight, value] of ofRun ? [] : chosen.held.value) weights?.set([value], groups[weight]);
      return weights;
    });
    this.#plane = computed(() => {
      const [axes, weights] = [chosen.axes.value, this.weights.value];
      if (!weights) return null;
      if (axes !== "run") return { x: network.weightAt(axes[0]), y: network.weightAt(axes[1]), weights };
      const { x, y } = this.runPlane.value as RunPlane;
      return { x: { direction: x }, y: { direction: y }, weights };
    });
    this.#trail = Answer.to(
      () => {
        const plane = this.#plane.value;
        return plane && { request: framed(plane, { x: 0, y: 0, radius: 1 }), axes: chosen.axes.value };
      },
      once(async ({ request, axes }) => ({ ...(await subject.trail(request)), axes })),
    );
    // As text, so that a frame which has not changed sets nothing off.
    const home = computed(() => JSON.stringify(this.#fit(frame)));
    this.home = computed(() => JSON.parse(home.value));
  }

  /** The training run, projected; none where the slice has nothing to do with one. */
  get trail(): Trail | undefined {
    const { axes, trained } = this.#chosen;
    const trail =
      this.#subject.store || trained.value || axes.value === "run" ? this.#trail.value : undefined;
    return trail?.axes === axes.value ? trail : undefined;
  }

  get labels(): [string, string] {
    const axes = this.#chosen.axes.value;
    if (axes === "run") return ["run’s first direction", "run’s second direction"];
    return [this.weightName(axes[0]), this.weightName(axes[1])];
  }

  weightName(weight: number): string {
    const { network } = this.#subject;
    const { from, to, receiver, sender } = network.weightAt(weight);
    const unit = network.unitName(to, receiver);
    return from === BIAS ? `bias of ${unit}` : `${network.unitName(from, sender)} → ${unit}`;
  }

  /** The plane over a frame; null until it is known. */
  over(frame: Frame): LandscapeRequest | null {
    return this.#plane.value && framed(this.#plane.value, frame);
  }

  #fit(given?: Frame): Frame {
    const axes = this.#chosen.axes.value;
    if (axes !== "run") {
      const reach = Math.max(...axes.map((weight) => Math.abs(this.weights.value?.[weight] ?? 0)));
      return (
        given ?? { x: 0, y: 0, radius: [8, 12, 16, 32, 64].find((radius) => radius > 1.2 * reach) ?? 128 }
      );
    }
    const [[left = 0, right = 0], [low = 0, high = 0]] = [
      extent(this.trail?.x ?? []),
      extent(this.trail?.y ?? []),
    ];
    const radius = Math.max(1, Math.ceil(0.8 * Math.max(right - left, high - low)));
    return { x: Math.round(left + right) / 2, y: Math.round(low + high) / 2, radius };
  }
}
