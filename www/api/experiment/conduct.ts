/** Deals an experiment's seeds out to the pool in batches, and passes the results on to be tallied. */

import { transfer } from "comlink";
import { BpError, json } from "../errors.ts";
import type { Thread } from "../thread.ts";
import type { Batch, Kind, Project, Stopped, Summary } from "../types.ts";
import { computeOrStop, hostThread } from "../workers.ts";
import { type Run, unpackRuns } from "./runs.ts";
import { type Setting, varied } from "./settings.ts";

const REPORT_MS = 100;
/** Reports are this many times further apart than the last one took, so that they never dominate. */
const REPORT_SPACING = 8;
/** Each worker gets at least so many batches, so that all end at about the same time. */
const LEAST_BATCHES = 2;

export interface NamedKind extends Kind {
  name: string;
  stopped: Stopped;
  /** The first that gave it. */
  seed: number;
}

export interface Experiment extends Summary {
  /** In the order of the seeds. */
  runs: Run[];
  kinds: NamedKind[];
}

export interface SweepCell extends Experiment {
  setting: Setting;
}

export interface Sweep {
  /** How many runs have ended, over all cells. */
  done: number;
  total: number;
  cells: SweepCell[];
}

interface Plan {
  settings: Setting[];
  seeds: Float64Array;
  epochs: number;
  workers: number;
  signal?: AbortSignal;
  onProgress?(progress: Sweep): void;
}

/** One setting, and how it is run. */
interface Part {
  setting: Setting;
  /** Its network and options as JSON, unless they are the project's own. */
  variant?: string;
  batchSize: number;
}

/** Takes one setting's batches in any order and tallies them in the order of the seeds. */
class Collector {
  readonly #runs: Run[] = [];
  readonly #early = new Map<number, Batch>();
  #cell?: SweepCell;

  constructor(
    readonly part: Part,
    readonly seeds: Float64Array,
    readonly host: Thread,
    readonly tally: number,
  ) {}

  async take(first: number, arrived: Batch): Promise<void> {
    const [runs, early] = [this.#runs, this.#early.set(first, arrived)];
    const added: Promise<void>[] = [];
    for (let batch = early.get(runs.length); batch; batch = early.get(runs.length)) {
      early.delete(runs.length);
      runs.push(...unpackRuns(batch, this.seeds.subarray(runs.length)));
      const { rows, curves } = batch;
      added.push(
        this.host.ask((services) => services.addToTally(this.tally, rows, transfer(curves, [curves.buffer]))),
      );
    }
    await Promise.all(added);
  }

  async cell(): Promise<SweepCell> {
    if (this.#cell?.count === this.#runs.length) return this.#cell;
    const runs = this.#runs.slice();
    const summary = await this.host.ask((services) => services.summarise(this.tally));
    const kinds = summary.kinds.map((kind) => {
      const { kind: name, stopped, seed } = runs[kind.first] as Run;
      return { name, stopped, seed, ...kind };
    });
    this.#cell = { setting: this.part.setting, ...summary, kinds, runs };
    return this.#cell;
  }
}

/** Checks every setting before any is run. */
async function partsOf(project: Project, source: string, plan: Plan): Promise<Part[]> {
  const { settings, seeds, epochs, workers, signal } = plan;
  const fairShare = Math.ceil((seeds.length * settings.length) / (workers > 1 ? LEAST_BATCHES * workers : 1));
  const sizeFor = async (variant?: string): Promise<number> =>
    Math.min(await computeOrStop(source, "batchSize", [epochs, variant], signal), fairShare);
  const batchSize = await sizeFor();
  const parts: Part[] = [];
  for (const setting of settings) {
    const names = Object.entries(setting).map(([name, value]) => `${name} ${String(value)}`);
    const { network, options } = varied(project, setting);
    const variant = names.length > 0 ? json({ network, options }) : undefined;
    try {
      parts.push({ setting, variant, batchSize: variant ? await sizeFor(variant) : batchSize });
    } catch (error) {
      throw error instanceof BpError
        ? new BpError(`vary: with ${names.join(" and ")}, ${error.message}`)
        : error;
    }
  }
  return parts;
}

/** Each setting's batches, taken in turn so that a whole sweep comes into view at once. */
function* jobsOf(collectors: Collector[]): Generator<[Collector, number]> {
  for (let round = 0, waiting = collectors; waiting.length > 0; ) {
    for (const collector of waiting) yield [collector, round * collector.part.batchSize];
    round++;
    waiting = waiting.filter(({ part, seeds }) => round * part.batchSize < seeds.length);
  }
}

export async function conduct(project: Project, plan: Plan): Promise<Sweep> {
  const { seeds, epochs, onProgress } = plan;
  const source = json(project);
  const [host, parts] = await Promise.all([hostThread(), partsOf(project, source, plan)]);
  const open = async (part: Part): Promise<Collector> =>
    new Collector(part, seeds, host, await host.ask((services) => services.openTally(epochs)));
  const collectors = await Promise.all(parts.map(open));
  const ending = new AbortController();
  const signal = AbortSignal.any(plan.signal ? [plan.signal, ending.signal] : [ending.signal]);
  const fail = (error: unknown): void => ending.abort(error);

  const result = async (): Promise<Sweep> => {
    const cells = await Promise.all(collectors.map((collector) => collector.cell()));
    signal.throwIfAborted();
    return {
      done: cells.reduce((done, { count }) => done + count, 0),
      total: seeds.length * cells.length,
      cells,
    };
  };

  let timer: ReturnType<typeof setTimeout> | undefined;
  const reportLater = (delay: number, reported: number): void => {
    const report = async (): Promise<void> => {
      const began = performance.now();
      const progress = await result();
      if (progress.done > reported) onProgress?.(progress);
      reportLater(Math.max(REPORT_MS, REPORT_SPACING * (performance.now() - began)), progress.done);
    };
    if (!signal.aborted) timer = setTimeout(() => report().catch(fail), delay);
  };

  const jobs = jobsOf(collectors);
  const work = async (): Promise<void> => {
    // The next batch trains while the last is tallied, and no further ahead.
    let tallied: Promise<void> | undefined;
    for (const [collector, first] of jobs) {
      const { variant, batchSize } = collector.part;
      const some = seeds.slice(first, first + batchSize);
      const [batch] = await Promise.all([
        computeOrStop(source, "batch", [some, epochs, variant], signal),
        tallied,
      ]);
      tallied = collector.take(first, batch).catch(fail);
    }
    await tallied;
  };

  try {
    if (onProgress) reportLater(REPORT_MS, 0);
    await Promise.all(Array.from({ length: plan.workers }, work));
    return await result();
  } finally {
    ending.abort();
    clearTimeout(timer);
    // A worker that has stopped has no tallies left to close.
    for (const { tally } of collectors) host.ask((services) => services.closeTally(tally)).catch(() => {});
  }
}
