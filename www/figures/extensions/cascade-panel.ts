import { css, html, type TemplateResult } from "lit";
import { LabFigure } from "../lab/lab-figure.ts";
import "./cascade-options.ts";
import "./cascade-player.ts";
import "./reaction-times.ts";
import "./time-courses.ts";

export class BpCascadePanel extends LabFigure {
  static override styles = css`
    :host { display: flex; flex-wrap: wrap; gap: 10px; }
    .side { flex: 1 1 350px; }
    .card { gap: 6px; }
    bp-time-courses { flex: 100 1 560px; }
  `;

  override render(): TemplateResult {
    const { store } = this;
    return html`<div class="stack side">
        <div class="card stack">
          <bp-cascade-player .store=${store}></bp-cascade-player>
          <bp-cascade-options .store=${store}></bp-cascade-options>
        </div>
        <bp-reaction-times .store=${store}></bp-reaction-times>
      </div>
      <bp-time-courses .store=${store}></bp-time-courses>`;
  }
}
customElements.define("bp-cascade-panel", BpCascadePanel);
