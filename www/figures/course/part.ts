import type { Store } from "../../state/store.ts";
import { BlockElement } from "./block-element.ts";

/** One of the course's own pictures in a figure block. */
export class PartElement extends BlockElement {
  static override properties = { ...BlockElement.properties, store: { attribute: false }, shows: {} };
  declare store: Store;
  /** The name that the lesson asked for it by. */
  declare shows: string;

  /** The block's `range`, or a default. */
  protected range(min: number, max: number): [number, number] {
    const [low = NaN, high = NaN] = (this.block.settings.range ?? "").split(/\s+/).map(Number);
    return low < high && Number.isFinite(high - low) ? [low, high] : [min, max];
  }
}
