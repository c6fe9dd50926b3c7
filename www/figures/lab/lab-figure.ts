import { BpElement } from "../../kit/element.ts";
import type { Store } from "../../state/store.ts";

/** An element that draws, or controls, the store that it is given. */
export class LabFigure extends BpElement {
  static override properties = { store: { attribute: false } };
  declare store: Store;
}
