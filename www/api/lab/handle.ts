import type { Lab as Engine } from "../../generated/bp.js";
import { BpError, checked } from "../errors.ts";

/** Owns a lab's memory in the engine. Each class in this folder adds one feature's methods on the way to `Lab`. */
export class Handle {
  #engine: Engine | null;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  protected call<Result>(call: (engine: Engine) => Result): Result {
    const engine = this.#engine;
    if (!engine) throw new BpError("lab: it has been freed");
    return checked(() => call(engine));
  }

  /** Gives the memory back at once, without waiting for the garbage collector. */
  free(): void {
    this.#engine?.free();
    this.#engine = null;
  }
}
