import type { Block } from "../../state/course/format.ts";

/** A figure and the text that it stays beside. */
export interface Spread {
  before: Block[];
  figure?: Block;
  after: Block[];
}

/** A figure lasts until the next. The first in a section stands beside that section from its heading on. */
export function spreadsOf(blocks: Block[]): Spread[] {
  const spreads: Spread[] = [{ before: [], after: [] }];
  for (const block of blocks.filter(({ kind }) => kind !== "network" && kind !== "check")) {
    const { after, figure } = spreads.at(-1) as Spread;
    if (block.kind !== "figure") after.push(block);
    else {
      const heading = after.findLastIndex(({ kind, body }) => kind === "prose" && body.startsWith("## "));
      const from = !figure && heading <= 1 ? 0 : heading < 0 ? after.length : heading;
      spreads.push({ before: after.splice(from), figure: block, after: [] });
    }
  }
  return spreads.length > 1 && !spreads[0]?.after.length ? spreads.slice(1) : spreads;
}
