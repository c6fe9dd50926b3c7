import { type ReadonlySignal, signal } from "@preact/signals-core";
import type { Edit } from "../../api/index.ts";
import { messageOf } from "../../kit/format.ts";
import type { Network } from "../network.ts";
import type { Store } from "../store.ts";

/** The part of the editor in which a refusal is shown. */
export type Area = "layers" | "pools" | "connections" | "unfold" | "document" | "expression" | "patterns";

/** Makes edits to a store's project, one after another, and keeps the last refusal. */
export class Editor {
  readonly problem = signal<{ area: Area; text: string } | null>(null);
  /** How many edits are waiting for their answer. */
  readonly pending = signal(0);
  readonly #latest: ReadonlySignal<Store>;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(latest: ReadonlySignal<Store>) {
    this.#latest = latest;
  }

  get store(): Store {
    return this.#latest.value;
  }

  /**
   * `label` follows "Undo". An edit that builds on the project is given as a function, so that it sees the
   * edits before it however fast they come. Resolves to whether it was accepted.
   */
  apply(area: Area, label: string, edit: Edit | ((network: Network) => Edit)): Promise<boolean> {
    this.pending.value++;
    const applied = this.#queue.then(async () => {
      let problem: string | undefined;
      await this.store.command(async (session) => {
        try {
          await session.revise(typeof edit === "function" ? edit(this.store.network) : edit, label);
        } catch (error) {
          problem = messageOf(error);
        }
      });
      this.problem.value =
        problem === undefined ? null : { area, text: area === "document" ? problem : inWords(problem) };
      this.pending.value--;
      return problem === undefined;
    });
    this.#queue = applied;
    return applied;
  }

  refuse(area: Area, text: string): void {
    this.problem.value = { area, text };
  }
}

/** Beside a form, a path into the document says nothing that the form does not. */
function inWords(message: string): string {
  return sentence(message.replace(/^[\w.[\]]+: (?!must)/, "").replace(/^\S*\.(\w+): /, "$1 "));
}

function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}
