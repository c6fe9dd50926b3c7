import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals-core";
import { range } from "d3-array";
import type { Landmark, LandscapeRequest, SurfacePoint } from "../../api/index.ts";
import { compute } from "../../api/workers.ts";
import { clamp } from "../../kit/axes.ts";
import { Answer, once } from "./answer.ts";
import { type BasinMap, cellAt, sharpen, startOf } from "./basins.ts";
import { type Ground, survey } from "./contours.ts";
import { type Frame, holds, type Point, rounded } from "./frame.ts";
import { Path, pointsUntil, type Training } from "./path.ts";
import { Race } from "./race.ts";
import {
  type Arrangement,
  MOST_PATHS,
  type PathOptions,
  type PathSettings,
  pathOptions,
  type Settings,
} from "./settings.ts";
import { Slice } from "./slice.ts";
import { type Subject, workOf } from "./subject.ts";

/** A search for landmarks measures thousands of points one after another, which a larger network cannot afford. */
const MOST_SEARCHED_WORK = 4e5;

export type Chosen = { readonly [Name in keyof Settings]: Signal<Settings[Name]> };
export type PointReading = SurfacePoint & { at: Point; frame: Frame };

/** One landscape and the way it is being looked at. Figures read it, and only what they read is computed. */
export class Scene {
  readonly subject: Subject;
  readonly chosen: Chosen;
  readonly slice: Slice;
  readonly paths: Signal<Path[]>;
  /** The path that the pointer, the keys and the controls change. */
  readonly path: ReadonlySignal<Path | undefined>;
  readonly race: Race;
  readonly view: ReadonlySignal<Frame>;
  readonly hover = signal<Point | null>(null);
  /** The width of the map on screen. */
  readonly pixels = signal(0);
  readonly searchable: boolean;

  /** Of the error over all patterns, even while one pattern's is shown. */
  readonly landmarks: Answer<Landmark[]>;
  readonly ground: Answer<Ground>;
  readonly reading: Answer<PointReading>;
  readonly basins: Answer<BasinMap>;
  /** The basin map under way: its size, and the share of it that is done. */
  readonly mapping = signal<[number, number]>([0, 0]);
  /** The options that the basin map and the decay follow. */
  readonly options: ReadonlySignal<PathOptions>;
  readonly #decay: ReadonlySignal<PathOptions | undefined>;
  /** The lab's own options. */
  readonly #usual: ReadonlySignal<Subject["options"]>;
  readonly #attempt = signal(0);
  #halt?: AbortController;

  constructor(subject: Subject, { settings, paths, frame }: Arrangement) {
    const { source } = subject;
    const work = workOf(subject.network);
    const signals = Object.entries(settings).map(([name, value]) => [name, signal(value)]);
    const chosen: Chosen = Object.fromEntries(signals);
    this.subject = subject;
    this.chosen = chosen;
    this.searchable = work <= MOST_SEARCHED_WORK;
    this.slice = new Slice(subject, chosen, frame);
    this.paths = signal(paths.map((path) => this.#newPath(path)));
    this.path = computed(
      () => this.paths.value.find(({ slot }) => slot === chosen.chosen.value) ?? this.paths.value[0],
    );
    this.race = new Race(
      computed(() => Math.max(1, ...this.paths.value.map(({ walk }) => walk.value?.epoch ?? 0))),
    );
    this.view = computed(() => chosen.view.value ?? this.slice.home.value);
    const usual = computed(() => JSON.stringify(subject.store?.snapshot.value.options ?? subject.options));
    this.#usual = computed(() => JSON.parse(usual.value));
    this.options = computed(() => this.path.value?.options.value ?? pathOptions(this.#usual.value));
    this.#decay = computed(() =>
      chosen.decay.value && this.options.value.wdecay > 0 ? this.options.value : undefined,
    );

    const size = clamp(2 * Math.floor(Math.sqrt(2.5e7 / work)), 16, 96);
    this.landmarks = Answer.to(
      () => this.#surface(this.range),
      once(async (request) => (this.searchable ? compute(source, "landmarks", [{ ...request, size }]) : [])),
    );
    this.ground = Answer.to(() => {
      const [frame, pixels, pattern] = [
        this.view.value,
        this.pixels.value,
        chosen.pattern.value ?? undefined,
      ];
      const [surface, found] = [this.#surface(frame), this.landmarks.value];
      const landmarks = pattern === undefined ? found : [];
      return surface && landmarks
        ? { source, request: { ...surface, pattern, landmarks }, frame, pixels, work }
        : null;
    }, survey);
    this.reading = Answer.to(
      () => {
        const [frame, at, pattern] = [this.view.value, this.cursor, chosen.pattern.value ?? undefined];
        const surface = this.#surface(frame);
        const size = clamp(Math.floor(1e7 / work), 8, 120);
        return surface && { request: { ...surface, at, pattern, size }, at, frame };
      },
      once(async ({ request, ...place }) => ({ ...(await compute(source, "reading", [request])), ...place })),
    );
    this.basins = Answer.to(
      () => {
        void this.#attempt.value;
        const request = this.#training(this.options.value);
        return request && { source, request, frame: this.view.value, work };
      },
      (question, stale) => this.#map(question, stale),
    );
  }

  /** The part of the plane that is searched for landmarks. */
  get range(): Frame {
    return this.chosen.range.value ?? this.slice.home.value;
  }

  /** Whether paths stay in the plane, and so descend the very surface that is drawn. */
  get holdsPaths(): boolean {
    return !this.slice.isPartial || (this.chosen.confined.value && this.chosen.axes.value !== "run");
  }

  get showsBasins(): boolean {
    return this.chosen.layer.value === "basins" || this.chosen.layer.value === "time";
  }

  /** What the height of the surface is called: "tss", "pss of p1", "tce + decay". */
  get errorName(): string {
    const pattern = this.chosen.pattern.value;
    const name = pattern === null ? undefined : this.subject.network.patterns("train")[pattern]?.name;
    return name === undefined
      ? this.totalName
      : this.totalName.replace(/^t(..)/, (_, rest) => `p${rest} of ${name}`);
  }

  get totalName(): string {
    return `${this.chosen.measure.value === "cee" ? "tce" : "tss"}${this.#decay.value ? " + decay" : ""}`;
  }

  /** The point that the linked views show: under the pointer, or else where the chosen path is in the race. */
  get cursor(): Point {
    const [path, time] = [this.path.value, this.race.time.value];
    const trail = time === null ? undefined : path?.walk.value?.trail;
    const ran = path ? undefined : this.slice.trail;
    const fallback = (ran && pointsUntil(ran, null).at(-1)) ?? [this.view.value.x, this.view.value.y];
    return this.hover.value ?? (trail && pointsUntil(trail, time).at(-1)) ?? path?.start.value ?? fallback;
  }

  get problem(): string | null {
    const answers: Answer<unknown>[] = [
      this.landmarks,
      this.ground,
      ...this.paths.value.map(({ walk }) => walk),
    ];
    if (this.showsBasins) answers.push(this.basins);
    return answers.map(({ problem }) => problem).find(Boolean) ?? null;
  }

  get arrangement(): Arrangement {
    const settings = Object.entries(this.chosen).map(([name, { value }]) => [name, value]);
    return {
      settings: Object.fromEntries(settings),
      paths: this.paths.value.map((path) => path.settings.value),
    };
  }

  /** Puts the chosen path's start where a pointer is. On a basin map that is the start that coloured the cell. */
  point(at: Point): void {
    const map = this.showsBasins ? this.basins.value : undefined;
    this.moveStart(
      map && holds(map.frame, at) ? startOf(map, cellAt(map, at)) : rounded(this.view.value, at),
    );
  }

  moveStart(start: Point): void {
    const path = this.path.value;
    batch(() => {
      this.race.seek(null);
      this.hover.value = null;
      if (path) path.start.value = start;
      else this.addPath(start);
    });
  }

  /** Adds a path like the chosen one, and chooses it. */
  addPath(start: Point = this.path.value?.start.value ?? rounded(this.view.value, this.cursor)): void {
    const paths = this.paths.value;
    const slot = range(MOST_PATHS).find((slot) => paths.every((path) => path.slot !== slot));
    if (slot === undefined) return;
    batch(() => {
      const path = this.#newPath({ ...this.options.value, start, slot });
      this.paths.value = [...paths, path].sort((a, b) => a.slot - b.slot);
      this.chosen.chosen.value = slot;
    });
  }

  removePath(path: Path | undefined): void {
    this.paths.value = this.paths.value.filter((other) => other !== path);
  }

  /** Changes the chosen path. The surface follows its error measure, since that is the one that it descends. */
  setOptions(options: Partial<PathOptions>): void {
    const path = this.path.value;
    batch(() => {
      if (path) path.options.value = { ...path.options.value, ...options };
      if (options.error) this.chosen.measure.value = options.error;
    });
  }

  setAxes(axes: Settings["axes"]): void {
    batch(() => {
      this.chosen.axes.value = axes;
      this.chosen.view.value = this.chosen.range.value = null;
    });
  }

  hold(weight: number, value: number): void {
    const { held } = this.chosen;
    held.value = [...held.value.filter(([other]) => other !== weight), [weight, value]];
  }

  /** Keeps the basin map as sharp as it has become. */
  stopMapping(): void {
    this.#halt?.abort();
  }

  resumeMapping(): void {
    this.#attempt.value++;
  }

  async *#map(question: Parameters<typeof sharpen>[0], stale: AbortSignal): AsyncGenerator<BasinMap> {
    const halt = new AbortController();
    this.#halt = halt;
    try {
      yield* sharpen(question, AbortSignal.any([stale, halt.signal]), (size, share) => {
        this.mapping.value = [size, share];
      });
    } catch (error) {
      if (error !== halt.signal.reason) throw error;
    }
  }

  #newPath(settings: PathSettings): Path {
    return new Path(settings, this.subject.source, (options) => this.#training(options, this.range));
  }

  #surface(frame: Frame): LandscapeRequest | null {
    const [plane, decay] = [this.slice.over(frame), this.#decay.value];
    const options = { ...this.#usual.value, ...decay };
    return plane && { ...plane, measure: this.chosen.measure.value, decay: Boolean(decay), options };
  }

  #training(own: PathOptions, frame: Frame = this.view.value): Training | null {
    const [plane, landmarks] = [this.slice.over(frame), this.landmarks.value];
    if (!plane || !landmarks) return null;
    // The landmarks belong to the surface on show, and a path with another decay does not descend that.
    const shown = this.#decay.value;
    const pull = (options?: PathOptions): string =>
      options?.wdecay ? `${options.wdecay / options.lrate} ${options.batch}` : "";
    return {
      ...plane,
      options: { ...this.#usual.value, ...own },
      measure: this.chosen.measure.value,
      decay: Boolean(shown),
      landmarks: shown && pull(shown) !== pull(own) ? [] : landmarks,
      epochs: this.chosen.epochs.value,
      confined: this.slice.isPartial && this.holdsPaths,
    };
  }
}
