import { BpElement } from "../../kit/element.ts";
import type { Scene } from "../../state/landscape/scene.ts";

/** An element that draws, or controls, the scene that it is given. */
export class SceneFigure extends BpElement {
  static override properties = { scene: { attribute: false } };
  declare scene: Scene;
}
