import type { Project } from "../api/index.ts";
import type { Pattern } from "./network.ts";

/** Whether the order of patterns matters, because a context pool carries values from one to the next. */
export function isSequential({ network }: Project): boolean {
  return network.pools.some(({ role }) => role === "context");
}

export function startsSequence(patterns: Pattern[], index: number): boolean {
  return index === 0 || Boolean(patterns[index]?.start);
}
