import { BpElement } from "../../kit/element.ts";
import type { Scene } from "../../state/landscape/scene.ts";
import { pause } from "../../state/latest.ts";

/** An element that draws, or controls, the scene that it is given. */
export class SceneFigure extends BpElement {
  static override properties = { scene: { attribute: false } };
  declare scene: Scene;
  /** Milliseconds to wait before an update, for a figure that should leave most frames of a drag to the map. */
  protected readonly patience: number = 0;

  /** Several answers can arrive within a frame, and are drawn together. */
  protected override async scheduleUpdate(): Promise<void> {
    if (this.hasUpdated) await (this.patience ? pause(this.patience) : new Promise(requestAnimationFrame));
    super.scheduleUpdate();
  }
}
