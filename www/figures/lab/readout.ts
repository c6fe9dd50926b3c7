import { css, html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { exact, significant } from "../../kit/format.ts";
import "../../kit/number.ts";
import "../../kit/segmented.ts";
import type { Pool } from "../../state/network.ts";
import { capitalised, inWords, type Notation, termOf } from "../../state/notation.ts";
import {
  isUnit,
  isWeight,
  quantitiesOf,
  type Selection,
  type UnitSelection,
  type WeightSelection,
} from "../../state/selection.ts";
import { LabFigure } from "./lab-figure.ts";
import { Values } from "./values.ts";

const NOTATIONS = [
  { value: "delta", label: "δ", title: "Delta notation, as in the handbook" },
  { value: "derivative", label: "∂E/∂x", title: "Derivative notation, with thresholds for biases" },
];

/** The selected value, in full. It follows the lab as it changes, and edits a weight. */
export class BpReadout extends LabFigure {
  static override styles = css`
    :host { display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); }
    section { min-height: 112px; gap: 6px; overflow: auto; }
    .head { flex-wrap: nowrap; align-items: flex-start; justify-content: space-between; }
    h2 { padding-top: 4px; font-size: 16px; }
    bp-segmented { flex: none; }
    .body { justify-content: space-between; gap: 6px 20px; }
    .result { font: 26px/1.2 var(--serif); font-variant-numeric: tabular-nums lining-nums; white-space: nowrap; }
    .quantities { gap: 4px; }
    .quantities button { flex-direction: column; gap: 0; min-width: 56px; padding: 2px 6px; font-size: 12.5px; line-height: 1.35; }
    .quantities button[aria-pressed="true"] { border-color: var(--mark); background: var(--glow); color: inherit; }
    bp-number { flex: 0 1 270px; --field: 92px; }
    .hint { max-width: 40em; color: var(--muted); font: 16px/1.4 var(--serif); }
  `;

  /** Moves the keyboard to the selected weight's field. */
  async edit(): Promise<void> {
    await this.updateComplete;
    this.find("bp-number")?.shadowRoot?.querySelector("input")?.select();
  }

  #renderWeight(selection: WeightSelection, values: Values): TemplateResult {
    const { store } = this;
    const { name, sign } = termOf(selection, store.notation.value);
    const reach = Math.max(5, Math.min(20, values.scale("weight").max));
    return html`${keyed(
      selection,
      html`<bp-number label="Set this ${name}" .value=${values.value(selection)} digits="6"
        .slider=${{ min: -reach, max: reach, step: 0.05 }}
        @change=${(event: CustomEvent<number>) => store.setWeight(selection, sign * event.detail)}></bp-number>`,
    )}`;
  }

  #renderUnit(selection: UnitSelection, values: Values): TemplateResult | typeof nothing {
    const kinds = quantitiesOf(values.network.pool(selection.pool) as Pool);
    if (kinds.length < 2) return nothing;
    return html`<div class="row quantities" role="group" aria-label="This unit's values">
      ${kinds.map((kind) => {
        const other = { ...selection, kind };
        return html`<button aria-pressed=${kind === selection.kind} title=${capitalised(values.terms[kind].name)}
          @click=${() => (this.store.selection.value = other)}>
          <var>${values.terms[kind].symbol}</var> ${significant(values.value(other))}</button>`;
      })}
    </div>`;
  }

  #remark(selection: Selection): string {
    const { network } = this.store;
    if (selection.kind === "tss")
      return "Training tss is summed while an epoch runs, so it lags one update behind.";
    if (!isWeight(selection)) return "";
    const index = network.weightIndex(selection);
    const linked = network.linkedCount(index);
    const frozen = network.isFrozen(index) ? "Frozen: learning leaves it alone. " : "";
    return frozen + (linked > 1 ? `Linked: ${linked} weights share this value.` : "");
  }

  #renderSelection(selection: Selection): TemplateResult {
    const values = new Values(this.store);
    const value = values.value(selection);
    const remark = this.#remark(selection);
    return html`<div class="row body">
      <div>
        <p class="result" title=${exact(value)}>
          <var>${termOf(selection, this.store.notation.value).symbol}</var> = ${significant(value, 6)}
        </p>
        ${remark ? html`<p class="note">${remark}</p>` : nothing}
      </div>
      ${isWeight(selection) ? this.#renderWeight(selection, values) : nothing}
      ${isUnit(selection) ? this.#renderUnit(selection, values) : nothing}
    </div>`;
  }

  override render(): TemplateResult {
    const { store } = this;
    const selection = store.selection.value;
    const notation = store.notation.value;
    return html`<section class="card stack" aria-label="Selected value">
      <div class="row head">
        <h2>${selection ? inWords(selection, store.network, notation, store.patternName) : "Look closer"}</h2>
        <bp-segmented label="Notation" .choices=${NOTATIONS} .value=${notation}
          @change=${(event: CustomEvent<Notation>) => (store.notation.value = event.detail)}></bp-segmented>
      </div>
      ${
        selection
          ? this.#renderSelection(selection)
          : html`<p class="hint">Select any unit or weight of the network, by pointer or with the arrow keys,
              to read its value here. Weights can be edited.</p>`
      }
    </section>`;
  }
}
customElements.define("bp-readout", BpReadout);
