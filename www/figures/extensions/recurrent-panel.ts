import { css, html, type TemplateResult } from "lit";
import { LabFigure } from "../lab/lab-figure.ts";
import "./linked-wed.ts";
import "./unfolding.ts";

export class BpRecurrentPanel extends LabFigure {
  static override styles = css`
    :host { display: flex; flex-wrap: wrap; gap: 10px; }
    bp-unfolding { flex: 100 1 780px; }
    bp-linked-wed { flex: 1 1 280px; }
  `;

  override render(): TemplateResult {
    return html`<bp-unfolding .store=${this.store}></bp-unfolding><bp-linked-wed .store=${this.store}></bp-linked-wed>`;
  }
}
customElements.define("bp-recurrent-panel", BpRecurrentPanel);
