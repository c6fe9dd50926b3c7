import { computed, effect, signal } from "@preact/signals-core";
import type { Cycles } from "../api/index.ts";
import type { Snapshot } from "../api/snapshot.ts";
import { messageOf } from "../kit/format.ts";
import { Latest, pause } from "./latest.ts";
import { perStore } from "./per-store.ts";
import type { Store } from "./store.ts";

/** About how long all the cycles take to play, and the bounds on one frame. */
const PLAY_MS = { whole: 6000, least: 30, most: 500 };

/** Cascade mode: which cycle of the focused pattern the pictures of a store show. */
export class Cascade {
  readonly #store: Store;
  readonly #asked = signal<number | null>(null);
  readonly #latest = new Latest();
  #timer?: ReturnType<typeof setInterval>;

  readonly on = computed(() => this.#asked.value !== null);
  readonly ncycles = computed(() => this.#store.snapshot.value.options.ncycles);
  /** Null while the pictures show the settled network. */
  readonly cycle = computed(() => this.#asked.value && Math.min(this.#asked.value, this.ncycles.value));
  /** The focused pattern's cycles; none until they arrive. */
  readonly cycles = signal<Cycles>([]);
  readonly problem = signal<string | null>(null);
  readonly playing = signal(false);
  /** The activation whose crossing counts as a reaction. */
  readonly threshold = signal(0.5);

  /** The snapshot to draw. At a cycle it has no errors or deltas, which belong to the settled network. */
  readonly snapshot = computed((): Snapshot => {
    const [snapshot, cycle] = [this.#store.snapshot.value, this.cycle.value];
    const { trial } = snapshot;
    if (cycle === null || !trial) return snapshot;
    const pools = Object.entries(trial.pools).map(([name, { target }]) => {
      const { net = [], act = [] } = this.cycles.value[cycle]?.pools[name] ?? {};
      return [name, { net, act, target, slope: [], error: [], delta: [] }];
    });
    return {
      ...snapshot,
      outputs: null,
      trial: { ...trial, pss: NaN, pce: null, pools: Object.fromEntries(pools) },
    };
  });

  constructor(store: Store) {
    this.#store = store;
    effect(() => {
      if (!this.on.value) return;
      const snapshot = store.snapshot.value;
      void this.#latest.run(() => this.#fetch(snapshot));
    });
  }

  /** " at cycle 26", to follow the name of a value. */
  get when(): string {
    return this.on.value ? ` at cycle ${this.cycle.value}` : "";
  }

  /** Shows a cycle, or with null the settled network. */
  show(cycle: number | null): void {
    this.pause();
    this.#asked.value = cycle && Math.max(0, Math.min(cycle, this.ncycles.peek()));
    if (cycle === null) this.cycles.value = [];
  }

  /** Plays on from the present cycle, or from the start if that is the last. */
  play(): void {
    const ncycles = this.ncycles.peek();
    const frame = Math.max(PLAY_MS.least, Math.min(PLAY_MS.most, PLAY_MS.whole / ncycles));
    const stride = Math.max(1, Math.round((ncycles * frame) / PLAY_MS.whole));
    this.show((this.cycle.peek() ?? 0) % ncycles);
    this.playing.value = true;
    this.#timer = setInterval(() => {
      this.#asked.value = (this.cycle.peek() ?? 0) + stride;
      if (this.cycle.peek() === this.ncycles.peek()) this.show(this.cycle.peek());
    }, frame);
  }

  pause(): void {
    clearInterval(this.#timer);
    this.playing.value = false;
  }

  async #fetch({ focus: { pattern, set }, goal }: Snapshot): Promise<void> {
    if (this.#store.closed) return;
    const began = performance.now();
    try {
      const cycles = await this.#store.lab.cascade(pattern, { set });
      if (this.on.peek()) this.cycles.value = cycles;
      this.problem.value = null;
    } catch (error) {
      this.cycles.value = [];
      this.problem.value = messageOf(error);
    }
    if (goal !== null) await pause(2 * (performance.now() - began));
  }
}

export const cascadeOf = perStore((store) => new Cascade(store));
