import { parseNumber } from "./format.ts";
import type { Slider } from "./number.ts";
import type { Choice } from "./segmented.ts";

export type OptionValue = number | string | boolean;

interface Described {
  label: string;
  help: string;
}

export type OptionSpec = Described &
  (
    | { kind: "number"; min: number; max?: number; whole?: boolean; slider?: Slider }
    | { kind: "choice"; choices: readonly Choice[] }
    | { kind: "switch" }
    | { kind: "batch" }
  );

const RATES = [
  0, 0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.25, 0.3,
  0.4, 0.5, 0.6, 0.7, 0.8, 1, 1.5, 2, 3, 5, 10,
];

/** Every training option, under its handbook name. The engine has the last word on what is legal. */
export const OPTIONS = {
  lrate: {
    kind: "number",
    label: "Learning rate",
    help: "How far each update moves the weights down the slope of the error.",
    min: 0,
    slider: RATES,
  },
  momentum: {
    kind: "number",
    label: "Momentum",
    help: "The share of the previous weight change that is added to this one.",
    min: 0,
    slider: { min: 0, max: 0.99, step: 0.01 },
  },
  batch: {
    kind: "batch",
    label: "Update after",
    help: "How many patterns are summed before the weights change.",
  },
  error: {
    kind: "choice",
    label: "Error",
    help: "The measure that learning makes smaller.",
    choices: [
      { value: "sse", label: "Squared" },
      { value: "cee", label: "Cross-entropy" },
    ],
  },
  ecrit: {
    kind: "number",
    label: "Stop below",
    help: "A run stops when an epoch's tss is less than this.",
    min: 0,
  },
  nepochs: {
    kind: "number",
    label: "Epochs per run",
    help: "Run goes on to the next multiple of this number.",
    min: 1,
    whole: true,
  },
  order: {
    kind: "choice",
    label: "Order",
    help: "Present the patterns as listed, or shuffle them afresh each epoch.",
    choices: [
      { value: "sequential", label: "In turn" },
      { value: "permuted", label: "Shuffled" },
    ],
  },
  wrange: {
    kind: "number",
    label: "Starting range",
    help: "Random weights start within plus or minus half of this. It takes effect at the next reset or new start.",
    min: 0,
    slider: [0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 20],
  },
  wdecay: {
    kind: "number",
    label: "Weight decay",
    help: "The share of each weight that is taken away at every update.",
    min: 0,
    slider: [
      0, 0.00001, 0.00002, 0.00005, 0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1,
    ],
  },
  tmax: {
    kind: "number",
    label: "Highest target",
    help: "Targets of 1 and 0 become this and 1 minus this, which a logistic unit can reach.",
    min: 0,
    max: 1,
    slider: { min: 0.6, max: 1, step: 0.01 },
  },
  flatspot: {
    kind: "number",
    label: "Added slope",
    help: "Added to the slope of hidden units, so that saturated ones keep learning.",
    min: 0,
    slider: { min: 0, max: 0.25, step: 0.01 },
  },
  follow: {
    kind: "switch",
    label: "Record gcor and tce",
    help: "Record how well each gradient agrees with the one before, and the cross-entropy.",
  },
  crate: {
    kind: "number",
    label: "Cascade rate",
    help: "In cascade, how fast a net input moves towards its final value.",
    min: 0,
    max: 1,
    slider: { min: 0.01, max: 1, step: 0.01 },
  },
  ncycles: {
    kind: "number",
    label: "Cascade cycles",
    help: "In cascade, how many cycles are run.",
    min: 1,
    whole: true,
  },
} as const satisfies Record<string, OptionSpec>;

export type OptionName = keyof typeof OPTIONS;
export const OPTION_NAMES = Object.keys(OPTIONS) as OptionName[];

/** The options named in an address's query, typed but not yet checked. */
export function optionsInQuery(query: URLSearchParams): Partial<Record<OptionName, OptionValue>> {
  const read = (text: string): OptionValue =>
    text === "true" || text === "false" ? text === "true" : (parseNumber(text) ?? text);
  return Object.fromEntries(
    [...query].filter(([name]) => Object.hasOwn(OPTIONS, name)).map(([name, text]) => [name, read(text)]),
  );
}
