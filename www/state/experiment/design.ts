/** What an experiment asks for, and how that is kept in an address. */

import { sum } from "d3-array";
import { checkLimit, MOST_RUNS } from "../../api/experiment/request.ts";
import { settingsOf, sizedPool } from "../../api/experiment/settings.ts";
import { type Project, type Setting, type Vary, varied } from "../../api/index.ts";
import { parseNumber, parseWhole } from "../../kit/format.ts";
import { optionsInQuery } from "../../kit/options.ts";

/** Ranges of seeds, with both ends included. */
export type Seeds = readonly (readonly [number, number])[];

export interface Design {
  seeds: Seeds;
  epochs: number;
  /** Where all runs differ from the project. */
  setting: Setting;
  vary: Vary;
}

export const MOST_VARIED = 2;
/** A heat map of more settings could not be read. */
const MOST_DRAWN = 144;
const VARY = "vary.";
/** Work is counted in weights visited. A first experiment takes a second or so. */
const FIRST_WORK = 3e9;
/** Up to this much, an experiment begins by itself. */
const UNASKED_WORK = 2.5e10;
/** The handbook's limit, for a network so small that it costs nothing. */
const PATIENCE = 1000;

function epochWork({ network, patterns }: Project): number {
  const units = (name: string): number => network.pools.find((pool) => pool.name === name)?.units ?? 1;
  return (64 + sum(network.projections, ({ from, to }) => units(from) * units(to))) * (patterns?.length ?? 0);
}

export function firstDesign(project: Project, nepochs: number): Design {
  const work = epochWork(project);
  const epochs = work < 1000 ? Math.max(PATIENCE, nepochs) : nepochs;
  const runs = [1000, 500, 200, 100, 50, 20].find((count) => count * epochs * work <= FIRST_WORK) ?? 10;
  return { seeds: [[1, runs]], epochs, setting: {}, vary: {} };
}

/** Throws if the design is past a limit. */
export function isQuick(project: Project, { seeds, epochs, setting, vary }: Design): boolean {
  const settings = settingsOf(vary);
  checkLimit("vary", settings.length, MOST_DRAWN, "settings");
  checkLimit("seeds", countOf(seeds) * settings.length, MOST_RUNS, "runs");
  const work = sum(settings, (cell) => epochWork(varied(project, { ...setting, ...cell })));
  return work * epochs * countOf(seeds) <= UNASKED_WORK;
}

export function countOf(seeds: Seeds): number {
  return sum(seeds, ([first, last]) => last - first + 1);
}

export function listOf(seeds: Seeds): number[] {
  return seeds.flatMap(([first, last]) =>
    Array.from({ length: last - first + 1 }, (_, step) => first + step),
  );
}

function itemsOf(text: string): string[] {
  return text.split(/[\s,;]+/).filter(Boolean);
}

/** Reads "1-100, 482913". Null if that is not what it is. */
export function parseSeeds(text: string): Seeds | null {
  const ranges = itemsOf(text.replace(/\s*[-–]\s*/g, "-")).map((item): [number, number] => {
    const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(item) ?? [];
    return [Number(first), Number(last)];
  });
  return ranges.length > 0 && ranges.every(([first, last]) => first <= last && Number.isSafeInteger(last))
    ? ranges
    : null;
}

export function writeSeeds(seeds: Seeds, between = ","): string {
  return seeds.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(between);
}

/** Reads "0.1, 0.5" or "epoch, 1". The engine says whether they are legal. */
export function parseValues(text: string): Setting[string][] {
  return [...new Set(itemsOf(text).map((item) => parseNumber(item) ?? item))];
}

export function designIn(query: URLSearchParams, first: Design): Design {
  const sizes = [...query].filter(([name]) => sizedPool(name) !== undefined && !name.startsWith(VARY));
  const lists = [...query].filter(([name]) => name.startsWith(VARY)).slice(0, MOST_VARIED);
  return {
    seeds: parseSeeds(query.get("seeds") ?? "") ?? first.seeds,
    epochs: parseWhole(query.get("epochs") ?? "") ?? first.epochs,
    setting: {
      ...optionsInQuery(query),
      ...Object.fromEntries(sizes.map(([name, text]) => [name, parseWhole(text) ?? text])),
    },
    vary: Object.fromEntries(lists.map(([name, text]) => [name.slice(VARY.length), parseValues(text)])),
  };
}

/** Only what differs from the first design. */
export function queryOf({ seeds, epochs, setting, vary }: Design, first: Design): Setting {
  return {
    ...(writeSeeds(seeds) !== writeSeeds(first.seeds) && { seeds: writeSeeds(seeds) }),
    ...(epochs !== first.epochs && { epochs }),
    ...setting,
    ...Object.fromEntries(Object.entries(vary).map(([name, values]) => [VARY + name, values.join(" ")])),
  };
}
