import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { LabFigure } from "../../figures/lab/lab-figure.ts";
import { messageOf } from "../../kit/format.ts";
import { Scene } from "../../state/landscape/scene.ts";
import { opening } from "../../state/landscape/settings.ts";
import { subjectOf } from "../../state/landscape/subject.ts";
import type { Store } from "../../state/store.ts";
import "./explorer.ts";

/** Closing the panel and opening it again finds it as it was. */
const scenes = new WeakMap<Store, Scene>();

/** The landscape through the workbench's present weights, with its run drawn on it. */
export class BpLandscapePanel extends LabFigure {
  static override properties = { ...LabFigure.properties, problem: { state: true } };
  declare problem?: string;

  override willUpdate(changed: PropertyValues): void {
    if (changed.has("store") && !scenes.has(this.store)) void this.#open(this.store);
  }

  async #open(store: Store): Promise<void> {
    try {
      const subject = await subjectOf(store);
      scenes.set(store, new Scene(subject, opening(subject)));
      this.requestUpdate();
    } catch (error) {
      this.problem = messageOf(error);
    }
  }

  override render(): TemplateResult {
    const scene = scenes.get(this.store);
    if (!scene) return html`<p class="note">${this.problem ?? nothing}</p>`;
    return html`${keyed(
      scene,
      html`<bp-landscape-explorer .scene=${scene}>
        <p class="note">The map goes through the network’s present weights and follows its training. Nothing here changes the network.</p>
      </bp-landscape-explorer>`,
    )}`;
  }
}
customElements.define("bp-landscape-panel", BpLandscapePanel);
