/** What a sweep can vary, and values worth trying. */

import { resizablePools, sizedPool, sizeName } from "../../api/experiment/settings.ts";
import type { Project, Setting } from "../../api/index.ts";
import { brief } from "../../kit/format.ts";
import { OPTIONS, type OptionName } from "../../kit/options.ts";

type Value = Setting[string];

const times = (value: Value, factors: number[]): number[] =>
  factors.map((factor) => Number((factor * Number(value)).toPrecision(6)));

const SUGGESTIONS: Record<string, (value: Value) => Value[]> = {
  lrate: (value) => times(value || 0.5, [0.1, 0.2, 0.5, 1, 2, 4, 10, 20]),
  momentum: () => [0, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99],
  wrange: () => [0.01, 0.1, 0.5, 1, 2, 5, 10, 20],
  wdecay: () => [0, 0.00001, 0.0001, 0.0002, 0.0005, 0.001],
  batch: (value) => ["epoch", value, 1],
  order: () => ["sequential", "permuted"],
  error: () => ["sse", "cee"],
};

const PHRASES = new Map([
  ["batch epoch", "updates by epoch"],
  ["batch 1", "updates by pattern"],
  ["order sequential", "sequential order"],
  ["order permuted", "permuted order"],
  ["error sse", "squared error"],
  ["error cee", "cross-entropy"],
]);

export function factorsOf(project: Project): string[] {
  const outputs = project.network.pools.filter(({ role }) => role === "output");
  const hasTwoErrors = outputs.every(({ activation = "logistic" }) => activation === "logistic");
  const options = Object.keys(SUGGESTIONS).filter((name) => name !== "error" || hasTwoErrors);
  return [...options, ...resizablePools(project).map(sizeName)];
}

/** They include the present value, so that there is something to compare with. */
export function suggestedValues(name: string, present: Value): Value[] {
  const suggest = SUGGESTIONS[name] ?? ((units) => times(units, [0.5, 1, 1.5, 2, 3, 4]).map(Math.ceil));
  const values = [...new Set([...suggest(present), present])];
  return values.every((value) => typeof value === "number") ? values.sort((a, b) => a - b) : values;
}

export function factorLabel(name: string): string {
  const pool = sizedPool(name);
  if (pool !== undefined) return pool === "hidden" ? "Hidden units" : `Units in ${pool}`;
  return Object.hasOwn(OPTIONS, name) ? OPTIONS[name as OptionName].label : name;
}

export function valueLabel(name: string, value: Value | undefined): string {
  if (name === "batch" && value === 1) return "pattern";
  return typeof value === "number" ? brief(value) : String(value);
}

/** "lrate 0.5, 3 hidden units" */
export function settingLabel(setting: Setting): string {
  const label = ([name, value]: [string, Value]): string => {
    const pool = sizedPool(name);
    if (pool !== undefined) return `${value} ${pool} ${value === 1 ? "unit" : "units"}`;
    return PHRASES.get(`${name} ${value}`) ?? `${name} ${valueLabel(name, value)}`;
  };
  return Object.entries(setting).map(label).join(", ");
}
