import { html, type TemplateResult } from "lit";
import "../extensions/cascade-player.ts";
import "../extensions/time-courses.ts";
import { LabFigure } from "../lab/lab-figure.ts";

/** Each unit's time course, under the control that plays the cycles. */
export class BpLessonCascade extends LabFigure {
  override render(): TemplateResult {
    return html`<div class="stack">
      <bp-cascade-player .store=${this.store}></bp-cascade-player>
      <bp-time-courses .store=${this.store}></bp-time-courses>
    </div>`;
  }
}
customElements.define("bp-lesson-cascade", BpLessonCascade);
