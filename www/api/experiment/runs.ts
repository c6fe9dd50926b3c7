/** Runs cross between threads as rows of numbers, laid out as `Batch` says. */

import type { Batch, Stopped } from "../types.ts";

const WIDTH = 5;
const STOPS: Stopped[] = ["epochs", "ecrit", "diverged"];

export interface Run {
  seed: number;
  epoch: number;
  /** That of the last sound epoch. */
  tss: number | null;
  /** The tss of the test patterns at the end. */
  test: number | null;
  stopped: Stopped;
  /** The name of its solution, or of its failure. */
  kind: string;
}

function measured(value: number | undefined): number | null {
  return Number.isFinite(value) ? (value as number) : null;
}

export function unpackRuns({ rows, kinds }: Batch, seeds: Float64Array): Run[] {
  // Runs of one kind share one string, which saves memory and makes comparing them quick.
  const names = new Map(kinds.map((kind) => [kind, kind]));
  return kinds.map((kind, run) => ({
    seed: seeds[run] as number,
    epoch: rows[WIDTH * run] as number,
    tss: measured(rows[WIDTH * run + 1]),
    test: measured(rows[WIDTH * run + 2]),
    stopped: STOPS[rows[WIDTH * run + 3] as number] as Stopped,
    kind: names.get(kind) as string,
  }));
}

/** `numbers` gives each kind its number, and grows as new kinds are met. */
export function packRuns(runs: Run[], numbers: Map<string, number>): Float64Array {
  const rows = new Float64Array(WIDTH * runs.length);
  runs.forEach(({ epoch, tss, test, stopped, kind }, run) => {
    const number = numbers.get(kind) ?? numbers.set(kind, numbers.size).size - 1;
    rows.set([epoch, tss ?? Number.NaN, test ?? Number.NaN, STOPS.indexOf(stopped), number], WIDTH * run);
  });
  return rows;
}
