import type { Subject } from "../api/index.ts";
import type { Snapshot } from "../api/snapshot.ts";
import { computes, isIndex, type Network, type Pool, type WeightPlace } from "./network.ts";

export type UnitQuantity = "net" | "act" | "target" | "error" | "delta";

/** A weight, its wed at the next update, and that update's Δw. */
export const WEIGHT_QUANTITIES = ["weight", "wed", "change"] as const;

export type WeightSelection = { kind: (typeof WEIGHT_QUANTITIES)[number] } & WeightPlace;
export type UnitSelection = { kind: UnitQuantity; pool: string; unit: number };

/** One number on the screen. A unit's values and pss are those of the store's focused pattern. */
export type Selection = WeightSelection | UnitSelection | { kind: "pss" } | { kind: "tss" };

/** A stage of one trial; `pool` is the one being computed. */
export interface Phase {
  kind: "clamp" | "forward" | "error" | "backward" | "weds" | "update";
  pool?: string;
}

export function isWeight(selection: Selection | null): selection is WeightSelection {
  return selection !== null && "from" in selection;
}

export function isUnit(selection: Selection | null): selection is UnitSelection {
  return selection !== null && "pool" in selection;
}

/** The engine's name for a number, without its pattern. */
export function selectionOf({
  kind,
  pool = "",
  unit = 0,
  from = "",
  to = "",
  receiver = 0,
  sender = 0,
}: Subject): Selection {
  if (kind === "pss" || kind === "tss") return { kind };
  if (kind === "weight" || kind === "wed" || kind === "change") return { kind, from, to, receiver, sender };
  return kind === "share" ? { kind: "weight", from, to, receiver, sender } : { kind, pool, unit };
}

/** What each unit of a pool has, in the order of computing. */
export function quantitiesOf(pool: Pool): UnitQuantity[] {
  if (!computes(pool)) return ["act"];
  return pool.role === "output"
    ? ["net", "act", "target", "error", "delta"]
    : ["net", "act", "error", "delta"];
}

/** Whether a selection, perhaps from a stranger's link, names something in this network. */
export function exists(selection: Selection, network: Network): boolean {
  if (isWeight(selection))
    return WEIGHT_QUANTITIES.includes(selection.kind) && network.weightIndex(selection) >= 0;
  if (!isUnit(selection)) return selection.kind === "pss" || selection.kind === "tss";
  const pool = network.pool(selection.pool);
  return (
    pool !== undefined && quantitiesOf(pool).includes(selection.kind) && isIndex(selection.unit, pool.units)
  );
}

/** One quantity for every unit of a pool; empty without patterns. A "don't care" target is null. */
export function poolValues(snapshot: Snapshot, pool: string, kind: UnitQuantity): readonly (number | null)[] {
  return snapshot.trial?.pools[pool]?.[kind] ?? [];
}

/** The engine's value, in delta notation. A snapshot holds no weds or changes. */
export function selectedValue(selection: Selection, network: Network, snapshot: Snapshot): number | null {
  if (isWeight(selection))
    return selection.kind === "weight" ? (snapshot.weights[network.weightIndex(selection)] ?? null) : null;
  if (isUnit(selection)) return poolValues(snapshot, selection.pool, selection.kind)[selection.unit] ?? null;
  return (selection.kind === "pss" ? snapshot.trial?.pss : snapshot.outputs?.tss) ?? null;
}

/** Whether a trial that has come as far as `phase` has yet to compute this quantity of a pool. */
export function isPending(phase: Phase | null, network: Network, pool: Pool, kind: UnitQuantity): boolean {
  if (!phase || phase.kind === "weds" || phase.kind === "update") return false;
  if (!computes(pool) || kind === "target") return false;
  const order = network.pools.indexOf(pool);
  const current = network.pools.findIndex(({ name }) => name === phase.pool);
  if (kind === "net" || kind === "act") {
    return phase.kind === "clamp" || (phase.kind === "forward" && current >= 0 && order > current);
  }
  if (phase.kind === "error")
    return network.blocks.some(({ from }) => from === pool.name) || pool.role !== "output";
  return phase.kind !== "backward" || order < current;
}
