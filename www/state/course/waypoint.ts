import { computed, signal } from "@preact/signals-core";
import type { Bench, Destination } from "./bench.ts";

/** A state that a script leads to, and whether the reader's network is in it. */
export class Waypoint {
  readonly destination = signal<Destination | null>(null);
  readonly going = signal(false);
  readonly isHere = computed(() => {
    const destination = this.destination.value;
    return destination !== null && this.bench.isAt(destination) && !this.bench.store.value.running.value;
  });

  constructor(
    readonly bench: Bench,
    readonly script: string,
    readonly report: (error: unknown) => void,
  ) {
    bench.destination(script).then((found) => (this.destination.value = found), report);
  }

  async go(): Promise<void> {
    if (this.going.peek()) return;
    this.going.value = true;
    await this.bench.go(this.script).catch(this.report);
    this.going.value = false;
  }
}
