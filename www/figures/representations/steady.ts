import type { Remote } from "comlink";
import { max } from "d3-array";
import type { Lab, Representation } from "../../api/index.ts";
import type { PatternSet, Progress } from "../../api/snapshot.ts";

/** A representation, with scales that hold still from frame to frame. */
export interface Frame extends Representation {
  pool: string;
  set: PatternSet;
  /** The earlier or later epoch whose axes it is drawn on, if it has none of its own. */
  heldFrom: number | null;
  /** The greatest activation, coordinate and merge height seen in this run. */
  most: { act: number; place: number; height: number };
}

function grown(most: number | undefined, values: ArrayLike<number>): number {
  return Math.max(most ?? 0, max(Array.from(values), Math.abs) ?? 0);
}

/**
 * Asks for frames that do not jump. In training each frame is made to resemble the one before. Behind the
 * run's latest epoch, all are drawn on the axes and in the leaf order of the last frame from there.
 */
export class Steady {
  #anchor?: Frame & { epoch: number };

  async ask(lab: Remote<Lab>, pool: string, set: PatternSet, { epoch, reached }: Progress): Promise<Frame> {
    const same = this.#anchor?.pool === pool && this.#anchor.set === set;
    const earlier = same ? this.#anchor : undefined;
    // A new run starts with fresh scales and its leaves in the patterns' order.
    const anchor = reached > 0 ? earlier : undefined;
    const hold = anchor !== undefined && epoch < reached && anchor.epoch <= reached;
    const found = await lab.representation({
      pool,
      set,
      hold,
      directions: earlier?.space.directions,
      order: anchor?.tree.order,
    });
    const most = {
      act: grown(anchor?.most.act, found.act),
      place: grown(anchor?.most.place, found.space.points),
      height: grown(anchor?.most.height, [found.tree.merges.at(-1)?.height ?? 0]),
    };
    const frame = { ...found, pool, set, most, heldFrom: hold ? anchor.epoch : null };
    this.#anchor = hold ? { ...anchor, most } : { ...frame, epoch };
    return frame;
  }
}
