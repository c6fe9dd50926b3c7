import { group } from "d3-array";
import type { Project, Projection } from "../api/index.ts";
import { BIAS, type Pool } from "./network.ts";

/** One pool of a recurrent network, as its copies in the order of time. */
export type Steps = [Pool, ...Pool[]];

/** One projection of a recurrent network. `from` is null for biases. */
export interface FoldedProjection {
  from: Steps | null;
  to: Steps;
  copies: [Projection, ...Projection[]];
  /** Whether it closes a loop, and so arrives a step later. */
  recurrent: boolean;
}

export interface Folding {
  pools: Steps[];
  projections: FoldedProjection[];
}

/** Figures ask on every frame, and matrices of link names can be large. */
const foldings = new WeakMap<Project, Folding | null>();

/** The same for projections that share a whole matrix, and for no others. */
function matrixOf({ link }: Projection, index: number): string | number {
  return link && !(Array.isArray(link) && link.flat().includes(null)) ? JSON.stringify(link) : index;
}

/**
 * The recurrent network of which a project is an unfolding in time, or null if there is none.
 * Projections that share a matrix are one projection, so their senders are one pool, and so are their receivers.
 */
export function fold(project: Project): Folding | null {
  if (!foldings.has(project)) foldings.set(project, findFolding(project));
  return foldings.get(project) ?? null;
}

function findFolding({ network }: Project): Folding | null {
  const shared = [...group(network.projections, matrixOf).values()] as FoldedProjection["copies"][];
  const identity = new Map(network.pools.map(({ name }) => [name, name]));
  for (const [first, ...others] of shared) {
    for (const other of others) {
      if ((first.from === BIAS) !== (other.from === BIAS)) return null;
      for (const end of ["from", "to"] as const) {
        const [kept, merged] = [identity.get(first[end]), identity.get(other[end])];
        for (const [name, known] of identity) if (kept && known === merged) identity.set(name, kept);
      }
    }
  }
  const pools = [...group(network.pools, ({ name }) => identity.get(name)).values()] as Steps[];
  const stepsOf = (name: string): Steps | null =>
    pools.find((steps) => steps.some((pool) => pool.name === name)) ?? null;
  const ends = shared.map((copies) => ({
    from: stepsOf(copies[0].from),
    to: stepsOf(copies[0].to) as Steps,
    copies,
  }));
  const reaches = (start: Steps, goal: Steps): boolean => {
    const seen = new Set([start]);
    for (const pool of seen) for (const { from, to } of ends) if (from === pool) seen.add(to);
    return seen.has(goal);
  };
  const projections = ends.map(({ from, to, copies }) => {
    const recurrent = from !== null && pools.indexOf(from) >= pools.indexOf(to) && reaches(to, from);
    return { from, to, copies, recurrent };
  });
  // Two matrices between the same pools would mean that the weights differ from step to step.
  const differ = ends.some((a) => ends.some((b) => a !== b && a.from === b.from && a.to === b.to));
  const loops = projections.some(({ recurrent, copies }) => recurrent && copies[0].link);
  return loops && !differ ? { pools, projections } : null;
}
