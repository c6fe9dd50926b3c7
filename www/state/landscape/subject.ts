import { computed, type ReadonlySignal } from "@preact/signals-core";
import { range } from "d3-array";
import type { LandscapeRequest, Project, RunPlane, Trail } from "../../api/index.ts";
import type { AllOptions } from "../../api/snapshot.ts";
import { compute } from "../../api/workers.ts";
import { pause } from "../latest.ts";
import { BIAS, Network } from "../network.ts";
import type { Store } from "../store.ts";

/** The work that a path or a run may take by default: a small fraction of a second. */
const RUN_WORK = 2e8;

/** The network whose landscape is shown, and its run: a project's, or the workbench's as it goes on. */
export interface Subject {
  /** The project as JSON, for the pool. */
  source: string;
  network: Network;
  /** The first member of each weight's link group. */
  groups: Uint32Array;
  options: AllOptions;
  /** Whether cross-entropy is defined. */
  hasTce: boolean;
  /** The workbench, if it is the workbench's. */
  store?: Store;
  /** Another list each time that the lab changes. */
  weights: ReadonlySignal<Float64Array>;
  runPlane(): Promise<RunPlane>;
  trail(request: LandscapeRequest): Promise<Trail>;
}

/** What one pass over the patterns costs, in weights visited. */
export function workOf(network: Network): number {
  return (weightCount(network) + 64) * Math.max(1, network.patterns("train").length);
}

export function weightCount({ blocks }: Network): number {
  return blocks.reduce((count, block) => count + block.receivers * block.senders, 0);
}

/** A round number of epochs that is quick for this network. */
export function quickEpochs(network: Network): number {
  return (
    [2000, 1000, 500, 200, 100, 50, 20, 10, 5].find((epochs) => epochs * workOf(network) <= RUN_WORK) ?? 2
  );
}

/** The most epochs that a path may take, which is a few seconds' work. */
export function mostEpochs(network: Network): number {
  return Math.max(2, Math.min(1e6, Number(((20 * RUN_WORK) / workOf(network)).toPrecision(1))));
}

/** Two weights that are not linked to each other: the first and the last, leaving biases and frozen ones if it can. */
export function firstAxes({ network, groups }: Subject): [number, number] | null {
  const all = range(weightCount(network));
  const free = all.filter((weight) => !network.isFrozen(weight));
  for (const weights of [free.filter((weight) => network.weightAt(weight).from !== BIAS), free, all]) {
    const first = weights[0] as number;
    const last = weights.findLast((weight) => groups[weight] !== groups[first]);
    if (last !== undefined) return [first, last];
  }
  return null;
}

export async function openSubject(project: Project): Promise<Subject> {
  const source = JSON.stringify(project);
  // One after another, so that a single worker loads the project.
  const layout = await compute(source, "layout", []);
  const network = new Network({ project: await compute(source, "project", []), layout });
  const weights = await compute(source, "weightValues", []);
  const epochs = quickEpochs(network);
  return {
    source,
    network,
    groups: layout.group,
    options: await compute(source, "options", []),
    hasTce: (await compute(source, "outputs", [])).tce !== null,
    weights: computed(() => weights),
    runPlane: () => compute(source, "runPlane", [{ epochs }]),
    trail: (request) => compute(source, "trail", [{ ...request, epochs }]),
  };
}

export async function subjectOf(store: Store): Promise<Subject> {
  const revision = computed(() => store.snapshot.value.revision);
  const { options, outputs } = store.snapshot.peek();
  /** A replay must not starve the run that shares its worker. */
  async function politely<Value>(asked: Promise<Value>): Promise<Value> {
    const began = performance.now();
    const value = await asked;
    if (store.running.peek()) await pause(3 * (performance.now() - began));
    return value;
  }
  return {
    source: JSON.stringify(store.network.project),
    network: store.network,
    groups: (await store.lab.layout()).group,
    options,
    hasTce: typeof outputs?.tce === "number",
    store,
    weights: computed(() => {
      void revision.value;
      return store.snapshot.peek().weights;
    }),
    runPlane: () => politely(store.lab.runPlane()),
    trail: (request) => politely(store.lab.trail(request)),
  };
}
