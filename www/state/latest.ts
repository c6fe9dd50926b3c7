/** Runs one task at a time. Of those that arrive meanwhile only the last is run, so work never queues up. */
export class Latest {
  #next: (() => Promise<unknown>) | null = null;
  #busy: Promise<void> | null = null;

  /** Resolves when nothing is left to run. Tasks handle their own errors. */
  run(task: () => Promise<unknown>): Promise<void> {
    this.#next = task;
    this.#busy ??= this.#drain();
    return this.#busy;
  }

  async #drain(): Promise<void> {
    try {
      for (let task = this.#next; task; task = this.#next) {
        this.#next = null;
        await task();
      }
    } finally {
      this.#busy = null;
    }
  }
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
