import { max, sum } from "d3-array";
import { clamp } from "../../kit/axes.ts";
import { BIAS, type Block, computes, type Network, type Pool } from "../../state/network.ts";
import { isUnit, isWeight, quantitiesOf, type Selection, type UnitQuantity } from "../../state/selection.ts";
import type { Grid } from "./heat.ts";
import type { Extent } from "./network-picture.ts";

const GAP = 8;
/** A larger pool is squeezed into the length of this many units. */
const MAX_CELLS = 40;
const STATISTICS = ["bias", "net", "act", "target", "delta"] as const;
export type Statistic = (typeof STATISTICS)[number];

/** The rows or the columns that belong to one pool. */
export interface Band {
  pool: Pool;
  start: number;
  length: number;
  /** How many rows or columns come before it. */
  first: number;
}

/** A rectangle of cells: a projection's weights, or one quantity of a pool. */
export interface Patch extends Grid {
  shows: { block: Block } | { pool: Pool; kind: UnitQuantity };
  /** Its top left cell, counted over the whole matrix. */
  row: number;
  column: number;
}

export interface Matrix extends Extent {
  senders: Band[];
  receivers: Band[];
  statistics: { name: Statistic; x: number; width: number }[];
  patches: Patch[];
  /** The row of the senders' activations. */
  top: { y: number; height: number };
  left: number;
  nameWidth: number;
}

export function isNamed(pool: Pool): boolean {
  return Boolean(pool.labels?.length) && pool.units <= MAX_CELLS;
}

function cellsOf(pool: Pool): number {
  return Math.min(pool.units, MAX_CELLS);
}

/** Shares out a length, keeping named units far enough apart to read. */
function bandsOf(pools: Pool[], start: number, room: number, largest: number, gap: number): Band[] {
  const free = room - gap * pools.length;
  const even = Math.min(largest, free / sum(pools, cellsOf));
  const named = Math.max(even, 10);
  const unnamed = pools.filter((pool) => !isNamed(pool));
  const rest = clamp(
    (free - named * sum(pools.filter(isNamed), cellsOf)) / sum(unnamed, cellsOf),
    3,
    Math.max(3, even),
  );
  let [at, first] = [start, 0];
  return pools.map((pool) => {
    const band = {
      pool,
      start: at,
      length: Math.floor(cellsOf(pool) * (isNamed(pool) ? named : rest)),
      first,
    };
    at += band.length + gap;
    first += pool.units;
    return band;
  });
}

function endOf(bands: Band[], otherwise: number): number {
  return max(bands, (band) => band.start + band.length) ?? otherwise;
}

/** As in the handbook: a column for each sender and a row for each receiver, with the receivers' values beside. */
export function layOutMatrix(network: Network, room: Extent): Matrix {
  const sending = network.pools.filter(
    (pool) => !computes(pool) || network.blocks.some(({ from }) => from === pool.name),
  );
  const receiving = network.pools.filter(computes);
  const names = STATISTICS.filter(
    (name) => name !== "bias" || network.blocks.some(({ from }) => from === BIAS),
  );
  const longest = (pools: Pool[]): number =>
    max(pools, (pool) => (isNamed(pool) ? max(pool.labels ?? [], (label) => label.length) : 0)) ?? 0;

  const nameWidth = clamp(5.6 * longest(receiving), 12, room.width * 0.2);
  const left = 26 + nameWidth;
  const across = room.width - left - GAP * (sending.length + 1) - 3 * names.length;
  const statistic = Math.floor(clamp(across / (sum(sending, cellsOf) + names.length), 24, 64));
  const senders = bandsOf(sending, left, room.width - left - names.length * (statistic + 3) - GAP, 64, GAP);
  const statisticsLeft = endOf(senders, left) + 2 * GAP;
  const statistics = names.map((name, order) => ({
    name,
    x: statisticsLeft + order * (statistic + 3),
    width: statistic,
  }));

  const header = 22 + (longest(sending) > 2 ? Math.min(52, 5.6 * longest(sending)) : 14);
  const topHeight = Math.floor(clamp((room.height - header) / (sum(receiving, cellsOf) + 2), 14, 52));
  const slack = Math.max(
    0,
    (room.height - header - 2 * GAP - (52 + GAP / 2) * (sum(receiving, cellsOf) + 1)) / 2,
  );
  const top = { y: Math.round(header + slack), height: topHeight };
  const below = top.y + top.height + 2 * GAP;
  const receivers = bandsOf(receiving, below, room.height - below + GAP - 3, 52, GAP);

  const senderCount = sum(sending, (pool) => pool.units);
  const columnsOf = ({
    start,
    length,
    first,
    pool,
  }: Band): Pick<Patch, "x" | "width" | "columns" | "column"> => ({
    x: start,
    width: length,
    columns: pool.units,
    column: first,
  });
  const patches: Patch[] = senders.map((band) => ({
    ...columnsOf(band),
    ...top,
    rows: 1,
    row: 0,
    shows: { pool: band.pool, kind: "act" },
  }));
  for (const { pool, start, length, first } of receivers) {
    const rows = { y: start, height: length, rows: pool.units, row: first + 1 };
    for (const sender of senders) {
      const block = network.block(sender.pool.name, pool.name);
      if (block) patches.push({ ...columnsOf(sender), ...rows, shows: { block } });
    }
    statistics.forEach(({ name, x, width }, order) => {
      const block = network.block(BIAS, pool.name);
      const shows =
        name === "bias" ? block && { block } : quantitiesOf(pool).includes(name) && { pool, kind: name };
      if (shows) patches.push({ x, width, columns: 1, column: senderCount + order, ...rows, shows });
    });
  }
  const width = Math.max(room.width, Math.floor(statisticsLeft + names.length * (statistic + 3)));
  const height = Math.max(room.height, endOf(receivers, below) + 3);
  return { width, height, senders, receivers, statistics, patches, top, left, nameWidth };
}

export function selectionAt({ shows, columns }: Patch, index: number): Selection {
  if ("pool" in shows) return { kind: shows.kind, pool: shows.pool.name, unit: index };
  const { from, to } = shows.block;
  return { kind: "weight", from, to, receiver: Math.floor(index / columns), sender: index % columns };
}

/** The cell of a patch that shows a value, or −1. A unit's error stands at its delta. */
export function indexIn({ shows, columns }: Patch, selection: Selection): number {
  if ("pool" in shows) {
    const kind = selection.kind === "error" ? "delta" : selection.kind;
    return isUnit(selection) && selection.pool === shows.pool.name && kind === shows.kind
      ? selection.unit
      : -1;
  }
  const { from, to } = shows.block;
  return isWeight(selection) && selection.from === from && selection.to === to
    ? selection.receiver * columns + selection.sender
    : -1;
}
