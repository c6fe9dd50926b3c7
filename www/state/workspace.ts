import { signal } from "@preact/signals-core";
import { type Project, preset, presets } from "../api/index.ts";
import { messageOf, parseWhole } from "../kit/format.ts";
import { optionsInQuery } from "../kit/options.ts";
import { Autosave } from "./autosave.ts";
import { readLink } from "./link.ts";
import { listEntries, readEntry } from "./shelf.ts";
import { Store } from "./store.ts";
import { type Given, readWork, readWorkFile, type Work, writeWork } from "./work.ts";

/** Where a tab notes which autosave is its own. Without one, nothing is autosaved. */
export interface Bookmark {
  id?: string;
  set(id: string, home?: string): void;
}

export interface Notice {
  kind: "problem" | "restored";
  text: string;
}

/** The work that is open. */
export interface Opened {
  store: Store;
  preset?: string;
  given?: Given;
  autosave?: Autosave;
}

interface Keeping {
  home?: string;
  supersedes?: string;
  atOnce?: boolean;
}

/** A preset, after a new start and with options if the query gives them. */
async function presetWork(name: string, query = new URLSearchParams()): Promise<Work> {
  const original: Project = await preset(name);
  const project = { ...original, options: { ...original.options, ...optionsInQuery(query) } } as Project;
  const seed = query.get("seed");
  if (seed !== null) Object.assign(project, { seed: parseWhole(seed) ?? seed, start: [] });
  return { lab: project, preset: name, given: givenIn(original) };
}

function givenIn({ seed = 1, start }: Project): Given | undefined {
  return start?.length ? { seed, start } : undefined;
}

export async function workOf({ store, preset, given }: Opened): Promise<Work> {
  return { preset, given, view: store.view, lab: await store.lab.save() };
}

/** Opens work from addresses, files and autosaves. What cannot be opened leaves the open work as it was. */
export class Workspace {
  readonly opened = signal<Opened | null>(null);
  readonly notice = signal<Notice | null>(null);
  readonly #bookmark: Bookmark | undefined;
  #closed = false;

  constructor(bookmark?: Bookmark) {
    this.#bookmark = bookmark;
  }

  /** Tries this tab's own autosave, what the query asks for, the preset's latest autosave, and the preset. */
  async openAddress(name: string, query: URLSearchParams): Promise<void> {
    const own = this.#bookmark?.id;
    if (own && (await this.#restore(own, true))) return;

    const link = query.get("work");
    if (link !== null && (await this.#open("This link", () => readLink(link)))) return;
    const adjusted = query.has("seed") || Object.keys(optionsInQuery(query)).length > 0;
    if (adjusted && (await this.#open("This address", () => presetWork(name, query)))) return;

    const entries = this.#bookmark ? await listEntries().catch(() => []) : [];
    const latest = entries.find((entry) => entry.home === name);
    if (latest && latest.id !== own && (await this.#restore(latest.id, false))) return;
    if (presets.some((known) => known.name === name))
      await this.#open("This problem", () => presetWork(name), { home: name });
    else
      this.notice.value = {
        kind: "problem",
        text: `There is no problem called “${name}”. Choose one from the list.`,
      };
  }

  openProject(project: Project): Promise<boolean> {
    return this.#replace("This project", async () => ({ lab: project }), {});
  }

  /** The preset as it comes. The work that was open stays among the autosaves. */
  startAfresh(name: string): Promise<boolean> {
    return this.#replace("This problem", () => presetWork(name), { home: name, atOnce: true });
  }

  openFile(file: File): Promise<boolean> {
    return this.#replace(`“${file.name}”`, () => readWorkFile(file), { atOnce: true });
  }

  async openAutosave(id: string): Promise<void> {
    this.notice.value = null;
    if (await this.#restore(id, false)) this.#bookmark?.set(id);
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#release(this.opened.peek());
  }

  async #restore(id: string, own: boolean): Promise<boolean> {
    const [entry, text] = await readEntry(id).catch(() => []);
    if (!entry || text === undefined) return false;
    const keeping = { home: entry.home, supersedes: own ? id : undefined };
    const restored = await this.#open("Your autosaved work", async () => readWork(text), keeping);
    if (restored) this.notice.value ??= { kind: "restored", text: "Your work is as you left it." };
    return restored;
  }

  #replace(what: string, read: () => Promise<Work>, keeping: Keeping): Promise<boolean> {
    this.notice.value = null;
    return this.#open(what, read, keeping);
  }

  async #open(what: string, read: () => Promise<Work>, keeping: Keeping = {}): Promise<boolean> {
    let opened: Opened;
    try {
      const { lab, view, preset, given } = await read();
      const store = await Store.open(lab, view);
      const known = presets.find(({ name }) => name === preset)?.name;
      opened = { store, preset: known, given: given ?? givenIn(store.network.project) };
    } catch (error) {
      this.notice.value = { kind: "problem", text: `${what} could not be opened. ${messageOf(error)}` };
      return false;
    }
    if (this.#closed) {
      await opened.store.close();
      return true;
    }
    const bookmark = this.#bookmark;
    if (bookmark) {
      opened.autosave = new Autosave({
        ...keeping,
        store: opened.store,
        text: async () => writeWork(await workOf(opened)),
        onSaved: (id) => !this.#closed && this.opened.peek() === opened && bookmark.set(id, keeping.home),
      });
    }
    const previous = this.opened.peek();
    this.opened.value = opened;
    await this.#release(previous);
    return true;
  }

  async #release(opened: Opened | null): Promise<void> {
    await opened?.autosave?.close();
    await opened?.store.close();
  }
}
