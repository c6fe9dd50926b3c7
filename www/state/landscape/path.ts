import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals-core";
import { bisectRight } from "d3-array";
import type { Descent, Landmark, LandscapeRequest, Trail } from "../../api/index.ts";
import { compute } from "../../api/workers.ts";
import { Answer, once } from "./answer.ts";
import type { Point } from "./frame.ts";
import { type PathOptions, type PathSettings, pathOptions } from "./settings.ts";

export type Training = LandscapeRequest & { epochs: number };

/** A descent, with the landmarks that its `place` counts. */
export type Walk = Descent & { landmarks: readonly Landmark[] };

/** A start with options of its own, and where training takes it. */
export class Path {
  readonly slot: number;
  readonly name: string;
  readonly start: Signal<Point>;
  readonly options: Signal<PathOptions>;
  readonly walk: Answer<Walk>;
  readonly settings: ReadonlySignal<PathSettings>;

  constructor(settings: PathSettings, source: string, training: (options: PathOptions) => Training | null) {
    this.slot = settings.slot;
    this.name = String.fromCharCode(65 + settings.slot);
    this.start = signal(settings.start);
    this.options = signal(pathOptions(settings));
    this.settings = computed(() => ({ slot: this.slot, start: this.start.value, ...this.options.value }));
    this.walk = Answer.to(
      () => {
        const request = training(this.options.value);
        return request && { ...request, at: this.start.value };
      },
      once(async (request) => ({
        ...(await compute(source, "descent", [request])),
        landmarks: request.landmarks ?? [],
      })),
    );
  }
}

/** The points of a trail up to an epoch, the last of them part of the way along its step. Null is the end. */
export function pointsUntil({ epoch, x, y }: Trail, time: number | null): Point[] {
  const count = time === null ? epoch.length : bisectRight(epoch, time);
  const at = (index: number): Point => [x[index] as number, y[index] as number];
  const points = Array.from({ length: count }, (_, index) => at(index));
  if (time === null || count === 0 || count === epoch.length) return points;
  const [from, to, since] = [at(count - 1), at(count), epoch[count - 1] as number];
  const share = (time - since) / ((epoch[count] as number) - since);
  return [...points, [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])]];
}
