import { signal } from "@preact/signals-core";
import { type Mark, type PracticeStep, preset } from "../../api/index.ts";
import { compute } from "../../api/workers.ts";
import { Store } from "../store.ts";

/** One practice problem, and how far the reader has come. */
export class Drill {
  /** The engine's value for each step that has been answered. */
  readonly found = signal<number[]>([]);

  static async open(name: string): Promise<Drill> {
    const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
    const { saved, steps } = await compute(JSON.stringify(await preset(name)), "practice", [seed]);
    return new Drill(await Store.open(saved), steps);
  }

  private constructor(
    readonly store: Store,
    readonly steps: PracticeStep[],
  ) {}

  /** The step to answer; undefined when the problem is solved. */
  get step(): PracticeStep | undefined {
    return this.steps[this.found.value.length];
  }

  /** Null if the step has been answered meanwhile. */
  async answer(answer: string): Promise<Mark | null> {
    const { step } = this;
    const mark =
      step && (await this.store.lab.mark({ question: { kind: "number", answer: step.formula }, answer }));
    if (!mark || step !== this.step) return null;
    if (mark.verdict === "right") this.found.value = [...this.found.value, mark.measured?.value ?? NaN];
    return mark;
  }
}
