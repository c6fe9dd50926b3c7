import { effect, type Signal, signal } from "@preact/signals-core";
import { poolSize } from "../../api/workers.ts";
import { messageOf } from "../../kit/format.ts";
import { Latest } from "../latest.ts";

/** How long the work goes on once nothing shows it. */
const IDLE_MS = 300;

interface State {
  problem: string | null;
  busy: boolean;
}

/** Yields an answer, and perhaps better ones after it. `stale` aborts once the question has changed. */
export type Ask<Question, Value> = (question: Question, stale: AbortSignal) => AsyncGenerator<Value>;

/** An `Ask` with a single answer. */
export function once<Question, Value>(ask: (question: Question) => Promise<Value>): Ask<Question, Value> {
  return async function* (question) {
    yield await ask(question);
  };
}

/**
 * A value that workers compute from signals, for as long as something shows it. A question that changes all
 * the time, as in a drag, still gets its first answer each time that the workers are free.
 */
export class Answer<Value> {
  readonly #state: Signal<State>;
  readonly #value: Signal<Value | undefined>;
  readonly #follow: () => void;
  #watchers = 0;
  #stop?: () => void;
  #idle?: ReturnType<typeof setTimeout>;

  /** `question` reads signals, and gives null while there is nothing to ask. */
  static to<Question, Value>(question: () => Question | null, ask: Ask<Question, Value>): Answer<Value> {
    return new Answer(question, ask as Ask<unknown, Value>);
  }

  private constructor(question: () => unknown, ask: Ask<unknown, Value>) {
    const hooks = { watched: (): void => this.#count(1), unwatched: (): void => this.#count(-1) };
    this.#state = signal<State>({ problem: null, busy: true }, hooks);
    this.#value = signal<Value | undefined>(undefined, hooks);
    const latest = new Latest();
    this.#follow = (): void => {
      this.#stop = effect(() => {
        const [asked, control] = [question(), new AbortController()];
        if (asked !== null) queueMicrotask(() => latest.run(() => this.#take(ask, asked, control.signal)));
        return () => control.abort();
      });
    };
  }

  /** The last answer, which stays while the next is on its way. */
  get value(): Value | undefined {
    return this.#value.value;
  }

  get problem(): string | null {
    return this.#state.value.problem;
  }

  get busy(): boolean {
    return this.#state.value.busy;
  }

  /** An element lets go of its signals between a change and its update, which must not restart the work. */
  #count(change: number): void {
    this.#watchers += change;
    if (change > 0) queueMicrotask(() => this.#stop ?? this.#follow());
    clearTimeout(this.#idle);
    if (this.#watchers > 0) return;
    this.#idle = setTimeout(() => {
      this.#stop?.();
      this.#stop = undefined;
    }, IDLE_MS);
  }

  async #take(ask: Ask<unknown, Value>, question: unknown, stale: AbortSignal): Promise<void> {
    if (stale.aborted) return;
    let { problem } = this.#state.peek();
    this.#state.value = { problem, busy: true };
    try {
      for await (const value of ask(question, stale)) {
        this.#value.value = value;
        if (stale.aborted) break;
      }
      problem = null;
    } catch (error) {
      if (error !== stale.reason) [this.#value.value, problem] = [undefined, messageOf(error)];
    }
    this.#state.value = { problem, busy: stale.aborted };
  }
}

/** Shares `total` items among the workers, `count` at a time, leaving gaps in which other jobs get a turn. */
export async function inTiles(
  total: number,
  count: number,
  tile: (first: number, count: number) => Promise<void>,
): Promise<void> {
  let next = 0;
  const lane = async (): Promise<void> => {
    while (next < total) {
      next += count;
      await tile(next - count, count);
    }
  };
  await Promise.all(Array.from({ length: poolSize() }, lane));
}
