/** In the worker: the statistics of the experiments under way, each kept under a number. */

import { Tally } from "../../generated/bp.js";
import { checked } from "../errors.ts";
import type { Comparison, Summary } from "../types.ts";

const tallies = new Map<number, Tally>();
let opened = 0;

export const tallyServices = {
  openTally(epochs: number): number {
    tallies.set(++opened, new Tally(epochs));
    return opened;
  },

  addToTally(id: number, rows: Float64Array, curves: Float32Array): void {
    checked(() => tallies.get(id)?.add(rows, curves));
  },

  summarise: (id: number): Summary => (tallies.get(id) as Tally).summary(),

  closeTally(id: number): void {
    tallies.get(id)?.free();
    tallies.delete(id);
  },

  compare: (first: Float64Array, second: Float64Array): Comparison =>
    checked(() => Tally.compare(first, second)),
};
