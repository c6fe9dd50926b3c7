import { max, range, sum } from "d3-array";
import type { FoldedProjection, Folding, Steps } from "../../state/folding.ts";
import type { Block, Network } from "../../state/network.ts";
import type { Point } from "../lab/diagram-layout.ts";
import type { Grid } from "../lab/heat.ts";
import type { Extent } from "../lab/network-picture.ts";

/** Past these, the folded network is drawn as matrices. */
const MOST = { units: 8, pools: 4, wires: 64 };

export interface Node extends Point {
  steps: Steps;
  unit: number;
  /** Away from the middle of its ring. */
  outward: number;
}

/** One weight, as a cubic curve. */
export type Wire = [Point, Point, Point, Point];

/** A projection, with the weights of its first copy: as wires, in its units if it holds biases, or as a matrix. */
export interface Part extends FoldedProjection {
  block: Block;
  wires: Wire[];
  grid?: Grid;
}

export interface Folded extends Extent {
  radius: number;
  nodes: Node[];
  columns: { steps: Steps; x: number }[];
  parts: Part[];
}

/** What a pool's copies have in common: "A" for A0, A1 and A2, or "hidden" for "hidden t1" and "hidden". */
function commonName(names: string[]): string {
  const [first = ""] = names;
  let length = 0;
  while (length < first.length && names.every((name) => name[length] === first[length])) length++;
  const shared = first.slice(0, length);
  const endsInWord = names.every((name) => /^\S/.test(name.slice(length)));
  return (endsInWord ? shared.replace(/ \S*$/, "") : shared).trim();
}

export function poolName(steps: Steps): string {
  return commonName(steps.map(({ name }) => name)) || "state";
}

export function nodeName({ steps, unit }: Pick<Node, "steps" | "unit">): string {
  return commonName(steps.map(({ labels }) => labels?.[unit] ?? "")) || String(unit + 1);
}

export function towards({ x, y }: Point, angle: number, distance: number): Point {
  return { x: x + distance * Math.cos(angle), y: y + distance * Math.sin(angle) };
}

export function bearing(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

export function alongWire([a, b, c, d]: Wire, t: number): Point {
  const mix = (axis: "x" | "y"): number =>
    (1 - t) ** 3 * a[axis] + 3 * t * (1 - t) * ((1 - t) * b[axis] + t * c[axis]) + t ** 3 * d[axis];
  return { x: mix("x"), y: mix("y") };
}

/** It ends short of the receiver, for the arrowhead. One that `bows` keeps clear of the wire that comes back. */
function wireOf(from: Node, to: Node, radius: number, bows: boolean): Wire {
  const tip = radius * 1.4;
  if (from === to) {
    const [out, back] = [from.outward - 0.55, from.outward + 0.55];
    return [
      towards(from, out, radius),
      towards(from, out, 3 * radius),
      towards(to, back, 3.2 * radius),
      towards(to, back, tip),
    ];
  }
  const turn = bows ? 0.36 : 0;
  const [out, back] = [bearing(from, to) - turn, bearing(to, from) + turn];
  const reach = Math.max(tip + 1, Math.hypot(to.x - from.x, to.y - from.y) * 0.38);
  return [
    towards(from, out, radius),
    towards(from, out, reach),
    towards(to, back, reach),
    towards(to, back, tip),
  ];
}

/** A pool that feeds itself is a ring of units, and any other a column. */
function asGraph({ pools }: Folding, parts: Part[], { width, height }: Extent): Folded {
  const isRing = (steps: Steps): boolean => parts.some(({ from, to }) => from === steps && to === steps);
  const share = (steps: Steps): number => (isRing(steps) ? 4.5 : 1);
  const span = width / sum(pools, share);
  const room = height - 24;
  const radius = Math.min(24, span * 0.33, (0.4 * room) / (max(pools, ([{ units }]) => units) as number));
  const columns = pools.map((steps, order) => ({
    steps,
    x: span * (sum(pools.slice(0, order), share) + share(steps) / 2),
  }));
  const nodes = columns.flatMap(({ steps, x }) => {
    const [{ units }] = steps;
    const ring = units > 1 ? Math.min(span * share(steps), room) / 2 - 2.4 * radius : 0;
    // Turned a little, no unit hides behind another on the way to the next pool.
    const twist = pools.length > 1 ? 0.25 : 0;
    // An odd ring reaches further up than down.
    const lift =
      units % 2 && units > 1 && !twist ? ((1 - Math.cos(Math.PI / units)) * (ring + 2 * radius)) / 2 : 0;
    return range(units).map((unit): Node => {
      const outward = 2 * Math.PI * ((unit + twist) / units - 0.25);
      const place = isRing(steps)
        ? towards({ x, y: 24 + room / 2 + lift }, outward, ring)
        : { x, y: 24 + room / 2 + (unit - (units - 1) / 2) * Math.min(70, room / units) };
      return { ...place, steps, unit, outward };
    });
  });
  for (const part of parts) {
    const [senders, receivers] = [part.from, part.to].map((end) =>
      nodes.filter(({ steps }) => steps === end),
    ) as [Node[], Node[]];
    part.wires = receivers.flatMap((to) => senders.map((from) => wireOf(from, to, radius, part.recurrent)));
  }
  return { width, height, radius, nodes, columns, parts };
}

function asMatrices(parts: Part[], room: Extent): Folded {
  const across = Math.max(1, Math.min(Math.floor(room.width / 150), Math.ceil(Math.sqrt(parts.length))));
  const down = Math.ceil(parts.length / across);
  const [width, height] = [room.width / across, Math.max(110, room.height / down)];
  parts.forEach((part, order) => {
    const { receivers: rows, senders: columns } = part.block;
    const tall = Math.min(28 * rows, height - 34);
    part.grid = {
      x: (order % across) * width + 3,
      y: Math.floor(order / across) * height + 24,
      width: Math.min(columns * Math.max(tall / rows, 12 / columns), width - 16),
      height: tall,
      rows,
      columns,
    };
  });
  return { width: room.width, height: Math.floor(down * height), radius: 0, nodes: [], columns: [], parts };
}

export function layOutFolded(network: Network, folding: Folding, room: Extent): Folded {
  const parts = folding.projections.map((projection): Part => {
    const [{ from, to }] = projection.copies;
    return { ...projection, block: network.block(from, to) as Block, wires: [] };
  });
  const isSmall =
    folding.pools.length <= MOST.pools &&
    folding.pools.every(([{ units }]) => units <= MOST.units) &&
    sum(parts, ({ from, block }) => (from ? block.senders * block.receivers : 0)) <= MOST.wires;
  return isSmall ? asGraph(folding, parts, room) : asMatrices(parts, room);
}
