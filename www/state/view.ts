import { range } from "d3-array";
import type { Subject } from "../api/index.ts";
import type { Focus, Snapshot } from "../api/snapshot.ts";
import { brief } from "../kit/format.ts";
import { OPTION_NAMES, type OptionValue } from "../kit/options.ts";
import { BIAS, isIndex, type Network } from "./network.ts";
import type { Notation } from "./notation.ts";
import { exists, type Selection, selectionOf } from "./selection.ts";

export const MEASURES = ["tss", "tce", "gcor"] as const;
export type Measure = (typeof MEASURES)[number];

/** Epochs a second. The last is as fast as possible. */
export const SPEEDS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 10_000, Infinity];

export const MAX_PINS = 5;
const PIN_SAMPLES = 512;

/** A run's curves, kept to compare with others. */
export interface Pin extends Record<Measure | "epoch", number[]> {
  settings: Record<string, OptionValue>;
}

export const MOST_LOGGED = 6;

/** What the Logs panel plots. */
export interface Logging {
  subjects: Subject[];
  by: "epoch" | "pattern";
}

/** How a lab is being looked at. Files, links and autosaves keep it. */
export interface View {
  focus: Focus;
  selection: Selection | null;
  notation: Notation;
  picture: "diagram" | "matrix";
  measure: Measure;
  log: boolean;
  /** The name of the open extra panel. */
  panel: string | null;
  /** An index into `SPEEDS`. */
  speed: number;
  pins: Pin[];
  logging: Logging;
}

function settingsOf({ options, seed, fromStart }: Snapshot): Pin["settings"] {
  const names = OPTION_NAMES.filter(
    (name) => !["nepochs", "ecrit", "follow", "crate", "ncycles"].includes(name),
  );
  return {
    seed: fromStart ? "given" : seed,
    ...Object.fromEntries(names.map((name) => [name, options[name]])),
  };
}

export function pinOf(snapshot: Snapshot): Pin {
  const { epoch, tss, tce, gcor } = snapshot.curve;
  const stride = Math.ceil(epoch.length / PIN_SAMPLES);
  const thin = (values: Float64Array): number[] =>
    [...values].filter((_, at) => (epoch.length - 1 - at) % stride === 0);
  return {
    settings: settingsOf(snapshot),
    epoch: thin(epoch),
    tss: thin(tss),
    tce: thin(tce),
    gcor: thin(gcor),
  };
}

/** How a pinned run differs from the present one: "lrate 0.25, seed 7". */
export function pinDifference(pin: Pin, snapshot: Snapshot): string {
  const now = settingsOf(snapshot);
  const say = (name: string, value: OptionValue): string =>
    value === "given"
      ? "given weights"
      : `${name} ${typeof value === "number" && name !== "seed" ? brief(value) : value}`;
  return Object.entries(pin.settings)
    .filter(([name, value]) => name in now && value !== now[name])
    .map(([name, value]) => say(name, value))
    .join(", ");
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function oneOf<Value>(value: unknown, choices: readonly Value[]): Value {
  return choices.find((choice) => choice === value) ?? (choices[0] as Value);
}

function readPin(pin: Record<string, unknown>): Pin {
  // JSON holds an unmeasured value as null.
  const numbers = (list: unknown): number[] =>
    Array.isArray(list)
      ? list.slice(0, PIN_SAMPLES).map((value) => (typeof value === "number" ? value : NaN))
      : [];
  const settings = Object.entries(isRecord(pin.settings) ? pin.settings : {}).filter(
    ([, value]) => typeof value !== "object",
  );
  return {
    settings: Object.fromEntries(settings) as Pin["settings"],
    epoch: numbers(pin.epoch),
    tss: numbers(pin.tss),
    tce: numbers(pin.tce),
    gcor: numbers(pin.gcor),
  };
}

/** Without a stored choice, the first few weights that are not biases. */
function readLogging(stored: unknown, network: Network): Logging {
  const { subjects, by } = isRecord(stored) ? stored : ({} as Record<string, unknown>);
  const weights = network.blocks
    .filter(({ from }) => from !== BIAS)
    .flatMap(({ offset, receivers, senders }) => range(offset, offset + Math.min(2, receivers * senders)))
    .map((index): Subject => ({ kind: "weight", ...network.weightAt(index) }));
  const read = (subject: Subject): Subject[] => {
    const [selection, set] = [selectionOf(subject), oneOf(subject.set, ["train", "test"] as const)];
    const { pattern = 0 } = subject;
    const fits = exists(selection, network) && isIndex(pattern, network.patterns(set).length);
    return fits ? [{ ...selection, set, pattern }] : [];
  };
  const chosen = Array.isArray(subjects) ? (subjects as Subject[]).filter(isRecord) : weights.slice(0, 4);
  return {
    subjects: chosen.slice(0, MOST_LOGGED).flatMap(read),
    by: oneOf(by, ["epoch", "pattern"] as const),
  };
}

/** A whole view from whatever was stored. A part that is missing or does not fit the network takes its default. */
export function readView(stored: unknown, network: Network): View {
  const view = isRecord(stored) ? stored : {};
  const { set: storedSet, pattern } = isRecord(view.focus) ? view.focus : ({} as Record<string, unknown>);
  const set = storedSet === "test" && network.patterns("test").length ? "test" : "train";
  const selection = isRecord(view.selection) ? (view.selection as Selection) : null;
  const watchable = Math.max(50, (network.project.options?.nepochs ?? 0) / 3);
  return {
    focus: { set, pattern: isIndex(pattern, network.patterns(set).length) ? pattern : 0 },
    selection: selection && exists(selection, network) ? selectionOf(selection) : null,
    notation: oneOf(view.notation, ["delta", "derivative"] as const),
    picture: oneOf(view.picture, ["diagram", "matrix"] as const),
    measure: oneOf(view.measure, MEASURES),
    log: view.log === true,
    panel: typeof view.panel === "string" ? view.panel : null,
    speed: isIndex(view.speed, SPEEDS.length) ? view.speed : SPEEDS.findIndex((speed) => speed >= watchable),
    pins: Array.isArray(view.pins) ? view.pins.filter(isRecord).slice(0, MAX_PINS).map(readPin) : [],
    logging: readLogging(view.logging, network),
  };
}
