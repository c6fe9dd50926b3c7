import { batch, computed, type Signal, signal } from "@preact/signals-core";
import { json } from "../../api/errors.ts";
import { sizedPool, sizeName } from "../../api/experiment/settings.ts";
import {
  type Project,
  type Run,
  type Setting,
  type Sweep,
  type SweepCell,
  sweep,
  varied,
} from "../../api/index.ts";
import { compute } from "../../api/workers.ts";
import { messageOf, parseWhole } from "../../kit/format.ts";
import { routeHash } from "../address.ts";
import { linkTo } from "../link.ts";
import { type Design, designIn, firstDesign, isQuick, listOf, queryOf } from "./design.ts";

/** A slider's changes this close together begin one experiment. */
const SETTLE_MS = 150;

/** An experiment that has begun, with as much as has come in. */
export interface Findings extends Sweep {
  design: Design;
  seconds: number;
}

/** Narrows the list of runs. */
export interface Filter {
  label: string;
  test(run: Run): boolean;
}

/** One problem's experiment: its design, its findings, and which of them are being looked at. */
export class Study {
  readonly design: Signal<Design>;
  readonly findings = signal<Findings | null>(null);
  readonly running = signal(false);
  /** Why the design cannot be run. */
  readonly problem = signal<string | null>(null);
  readonly filter = signal<Filter | null>(null);
  /** The solution that the project's own starting weights reach, if it has any. */
  givenSolution?: string | null;
  /** Whether the findings are those of an earlier design. */
  readonly stale = computed(() => this.findings.value?.design !== this.design.value);

  readonly #first: Design;
  readonly #picked: Signal<{ show?: number; against?: number }>;
  #stop?: AbortController;
  #settling?: ReturnType<typeof setTimeout>;

  static async open(project: Project, query: URLSearchParams, preset?: string): Promise<Study> {
    const source = json(project);
    const options = await compute(source, "options", []);
    const isBinary = (await compute(source, "solution", [])) !== null;
    const sizes = project.network.pools.map(({ name, units }) => [sizeName(name), units]);
    const study = new Study(project, { ...options, ...Object.fromEntries(sizes) }, isBinary, query, preset);
    if (isBinary && project.start?.length && isQuick(project, study.#first)) {
      const { solution } = await compute(source, "portrait", [{ epochs: study.#first.epochs, size: 2 }]);
      study.givenSolution = solution?.logic;
    }
    return study;
  }

  private constructor(
    readonly project: Project,
    /** The project's own value of every option and size. */
    readonly given: Setting,
    readonly isBinary: boolean,
    query: URLSearchParams,
    readonly preset?: string,
  ) {
    this.#first = firstDesign(project, given.nepochs as number);
    this.design = signal(designIn(query, this.#first));
    const [show, against] = ["show", "against"].map((name) => parseWhole(query.get(name) ?? "") ?? undefined);
    this.#picked = signal({ show, against });
  }

  /** What an address needs to bring this back. */
  get query(): Setting {
    const picked = Object.entries(this.#picked.value).filter(([, index]) => index !== undefined);
    return { ...queryOf(this.design.value, this.#first), ...Object.fromEntries(picked) };
  }

  /** The value of an option or size under a design. */
  present(name: string, design = this.design.value): Setting[string] {
    return design.setting[name] ?? (this.given[name] as Setting[string]);
  }

  /** The cell that others are compared with: at first the one with the unvaried values. */
  get against(): SweepCell | undefined {
    const { cells = [], design } = this.findings.value ?? {};
    const isUsual = ({ setting }: SweepCell): boolean =>
      Object.entries(setting).every(([name, value]) => value === this.present(name, design));
    return cells[this.#picked.value.against ?? -1] ?? cells.find(isUsual) ?? cells[0];
  }

  /** The cell shown in detail: at first a neighbour of `against`. */
  get shown(): SweepCell | undefined {
    const cells = this.findings.value?.cells ?? [];
    const place = cells.indexOf(this.against as SweepCell);
    return cells[this.#picked.value.show ?? -1] ?? cells[place + 1] ?? cells.at(place - 1);
  }

  pick(which: "show" | "against", cell: number): void {
    const cells = this.findings.value?.cells ?? [];
    const show = cells.indexOf(this.shown as SweepCell);
    batch(() => {
      this.#picked.value = { ...this.#picked.value, show, [which]: cell };
      this.filter.value = null;
    });
  }

  change(changes: Partial<Design>): void {
    this.cancel();
    batch(() => {
      this.design.value = { ...this.design.value, ...changes };
      if (changes.vary) this.#picked.value = {};
      this.runIfQuick(SETTLE_MS);
    });
  }

  set(changes: Setting): void {
    const entries = Object.entries({ ...this.design.value.setting, ...changes });
    this.change({
      setting: Object.fromEntries(entries.filter(([name, value]) => value !== this.given[name])),
    });
  }

  reset(): void {
    this.change(this.#first);
  }

  runIfQuick(delay = 0): void {
    if (!this.#check()) return;
    this.running.value = true;
    this.#settling = setTimeout(() => this.run(), delay);
  }

  /** Whether the design is quick to run; null, with `problem` set, if it cannot be run. */
  #check(): boolean | null {
    this.problem.value = null;
    try {
      return isQuick(this.project, this.design.value);
    } catch (error) {
      this.problem.value = messageOf(error);
      return null;
    }
  }

  async run(): Promise<void> {
    this.cancel();
    if (this.#check() === null) return;
    this.#stop = new AbortController();
    const { signal } = this.#stop;
    const [design, began] = [this.design.value, performance.now()];
    const show = (found: Sweep): void => {
      this.findings.value = { ...found, design, seconds: (performance.now() - began) / 1000 };
    };
    batch(() => {
      // A second run of one design begins its count again.
      if (!this.stale.value)
        this.findings.value = { ...(this.findings.value as Findings), design: { ...design } };
      this.running.value = true;
      this.filter.value = null;
    });
    try {
      const { seeds, epochs, vary, setting } = design;
      const request = { seeds: listOf(seeds), epochs, vary, signal, onProgress: show };
      show(await sweep(varied(this.project, setting), request));
    } catch (error) {
      if (!signal.aborted) this.problem.value = messageOf(error);
    }
    if (!signal.aborted) this.running.value = false;
  }

  /** What has come in stays on show. */
  cancel(): void {
    clearTimeout(this.#settling);
    this.#stop?.abort();
    this.running.value = false;
  }

  /** All that sets a cell's runs apart from the project. One press of Run then takes a run to its end. */
  #changesIn(cell: SweepCell): Setting {
    const { setting, epochs } = (this.findings.value as Findings).design;
    const changes = Object.entries({ ...setting, ...cell.setting, nepochs: Math.max(1, epochs) });
    return Object.fromEntries(changes.filter(([name, value]) => value !== this.given[name]));
  }

  projectOf(cell: SweepCell): Project {
    return varied(this.project, this.#changesIn(cell));
  }

  /** A run's short address in the workbench, if a preset and options can describe it. */
  shortAddress(cell: SweepCell, seed: number): string | undefined {
    const changes = this.#changesIn(cell);
    const resized = Object.keys(changes).some((name) => sizedPool(name) !== undefined);
    return this.preset && !resized ? routeHash("lab", this.preset, { seed, ...changes }) : undefined;
  }

  /** Throws if the project is too large for a link. */
  async address(cell: SweepCell, seed: number): Promise<string> {
    return (
      this.shortAddress(cell, seed) ?? linkTo({ lab: { ...this.projectOf(cell), seed }, preset: this.preset })
    );
  }
}
