import { type ReadonlySignal, signal } from "@preact/signals-core";

const RACE_MS = 7000;

/** The moment at which all paths are shown. Its clock is logarithmic, since most happens in the first epochs. */
export class Race {
  /** In epochs. Null shows the whole of every path. */
  readonly time = signal<number | null>(null);
  readonly playing = signal(false);
  readonly #length: ReadonlySignal<number>;
  #frame = 0;

  constructor(length: ReadonlySignal<number>) {
    this.#length = length;
  }

  /** How far along the clock is, from 0 to 1. */
  get share(): number {
    const time = this.time.value;
    return time === null ? 1 : Math.min(1, Math.log1p(time) / Math.log1p(this.#length.value));
  }

  seek(epoch: number | null): void {
    this.pause();
    this.time.value = epoch !== null && epoch < this.#length.peek() ? epoch : null;
  }

  scrub(share: number): void {
    this.seek(this.#epochAt(share));
  }

  pause(): void {
    cancelAnimationFrame(this.#frame);
    this.playing.value = false;
  }

  toggle(): void {
    if (this.playing.peek()) {
      this.pause();
      return;
    }
    const began = performance.now() - (this.share % 1) * RACE_MS;
    const tick = (): void => {
      this.time.value = this.#epochAt((performance.now() - began) / RACE_MS);
      this.playing.value = this.time.peek() !== null;
      if (this.playing.peek()) this.#frame = requestAnimationFrame(tick);
    };
    tick();
  }

  #epochAt(share: number): number | null {
    return share < 1 ? Math.expm1(share * Math.log1p(this.#length.peek())) : null;
  }
}
