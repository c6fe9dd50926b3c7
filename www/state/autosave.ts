import { computed, effect, type ReadonlySignal, signal } from "@preact/signals-core";
import { Latest, pause } from "./latest.ts";
import { writeEntry } from "./shelf.ts";
import type { Store } from "./store.ts";

export type SaveState = "untouched" | "saving" | "saved" | "full" | "unavailable";

const REST_MS = { idle: 100, running: 2000 };

export interface AutosaveOptions {
  store: ReadonlySignal<Store>;
  text(): Promise<string>;
  home?: string;
  /** This tab's earlier autosave, from which this one goes on. */
  supersedes?: string;
  /** Whether there is something to keep before any change. */
  atOnce?: boolean;
  onSaved(id: string): void;
}

/** Keeps a store's work under an id of its own. Nothing else is ever overwritten, so tabs cannot clash. */
export class Autosave {
  readonly state = signal<SaveState>("untouched");
  readonly #id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  readonly #options: AutosaveOptions;
  readonly #latest = new Latest();
  readonly #unwatch: () => void;
  #changes = 0;
  #written = 0;

  constructor(options: AutosaveOptions) {
    this.#options = options;
    const { store, atOnce, supersedes } = options;
    const revision = computed(() => store.value.snapshot.value.revision);
    let opening = true;
    this.#unwatch = effect(() => {
      // Reading the view subscribes to it. A look around an untouched preset is not work, though.
      const isWork = store.value.view && (revision.value > 0 || supersedes !== undefined);
      if (atOnce || (isWork && !opening)) this.#schedule();
      opening = false;
    });
  }

  /** Stops watching, and writes what is outstanding. */
  async close(): Promise<void> {
    this.#unwatch();
    await this.#write();
  }

  #schedule(): void {
    this.#changes++;
    if (this.state.peek() !== "full" && this.state.peek() !== "unavailable") this.state.value = "saving";
    void this.#latest.run(async () => {
      const began = performance.now();
      await this.#write();
      const cost = performance.now() - began;
      const { running } = this.#options.store.peek();
      const rested = performance.now() + REST_MS.running + 10 * cost;
      do await pause(REST_MS.idle);
      while (running.peek() && performance.now() < rested);
    });
  }

  async #write(): Promise<void> {
    const { text, home, supersedes, onSaved } = this.#options;
    const store = this.#options.store.peek();
    const changes = this.#changes;
    if (changes === this.#written || store.closed) return;
    try {
      const saved = await text();
      const { epoch } = store.snapshot.peek().progress;
      const entry = {
        id: this.#id,
        home,
        title: store.network.project.title || "Untitled",
        epoch,
        savedAt: Date.now(),
      };
      await writeEntry(entry, saved, this.#written ? undefined : supersedes);
      this.#written = changes;
      onSaved(this.#id);
      this.state.value = changes === this.#changes ? "saved" : "saving";
    } catch (error) {
      this.state.value = (error as Error | null)?.name === "QuotaExceededError" ? "full" : "unavailable";
    }
  }
}
