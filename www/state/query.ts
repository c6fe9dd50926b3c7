import type { Remote } from "comlink";
import type { ReactiveController, ReactiveControllerHost } from "lit";
import type { Lab } from "../api/index.ts";
import { messageOf } from "../kit/format.ts";
import { Latest, pause } from "./latest.ts";
import type { Store } from "./store.ts";

type Host = ReactiveControllerHost & { store: Store };

/**
 * Asks the host's lab a question, again whenever the lab or one of `inputs` changes; the latest wins.
 *
 *     #cascade = new Query(this, (lab) => lab.cascade(this.pattern), () => [this.pattern]);
 */
export class Query<Value> implements ReactiveController {
  /** The last answer, which stays while the next is on its way. */
  value: Value | undefined;
  problem: string | undefined;
  readonly #host: Host;
  readonly #ask: (lab: Remote<Lab>) => Promise<Value>;
  readonly #inputs: () => unknown[];
  readonly #latest = new Latest();
  #asked: unknown[] = [];

  constructor(host: Host, ask: (lab: Remote<Lab>) => Promise<Value>, inputs: () => unknown[] = () => []) {
    this.#host = host;
    this.#ask = ask;
    this.#inputs = inputs;
    host.addController(this);
  }

  hostUpdate(): void {
    const { store } = this.#host;
    const asked = [store, store.snapshot.value.revision, ...this.#inputs()];
    if (asked.length === this.#asked.length && asked.every((input, at) => input === this.#asked[at])) return;
    if (store !== this.#asked[0]) this.value = undefined;
    this.#asked = asked;
    void this.#latest.run(() => this.#answer(store));
  }

  async #answer(store: Store): Promise<void> {
    if (store.closed) return;
    const began = performance.now();
    try {
      const value = await this.#ask(store.lab);
      if (store !== this.#host.store) return;
      [this.value, this.problem] = [value, undefined];
    } catch (error) {
      [this.value, this.problem] = [undefined, messageOf(error)];
    }
    this.#host.requestUpdate();
    // A slow question must not starve the run that shares its worker.
    if (store.running.peek()) await pause(2 * (performance.now() - began));
  }
}
