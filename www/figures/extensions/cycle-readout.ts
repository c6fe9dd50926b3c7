import { css, html, type TemplateResult } from "lit";
import { brief, significant } from "../../kit/format.ts";
import { math } from "../../kit/math.ts";
import { cascadeOf } from "../../state/cascade.ts";
import { computes, type Pool } from "../../state/network.ts";
import { TERMS } from "../../state/notation.ts";
import { isUnit, type UnitSelection } from "../../state/selection.ts";
import { LabFigure } from "../lab/lab-figure.ts";
import "./cascade-options.ts";
import "./time-course.ts";

function factor(value: number | undefined): string {
  const text = significant(value, 4);
  return (value ?? 0) < 0 ? `(${text})` : text;
}

/** The arithmetic of the selected value at the cycle on show, beside its unit's time course. */
export class BpCycleReadout extends LabFigure {
  static override styles = css`
    :host { display: flex; flex-wrap: wrap; gap: 4px 20px; }
    .stack { flex: 1 1 250px; gap: 4px; }
    bp-time-course { flex: 1.2 1 280px; }
    math { justify-self: start; font: 16px var(--serif); }
    .line { font: 16px/1.4 var(--serif); font-variant-numeric: tabular-nums lining-nums; }
    .line span { white-space: nowrap; }
  `;

  #renderArithmetic({ pool, unit }: UnitSelection): TemplateResult {
    const { network, notation, snapshot } = this.store;
    const cascade = cascadeOf(this.store);
    const cycle = cascade.cycle.value ?? 0;
    const owner = network.pool(pool) as Pool;
    if (!computes(owner))
      return html`<p class="note">This unit is clamped, and holds its value through the cascade.</p>`;
    if (cycle === 0) {
      return html`<p class="note">The pattern has only just been clamped, so this unit is still where it rests
        when every input is 0.</p>`;
    }
    const [now, before] = [cycle, cycle - 1].map((at) => cascade.cycles.value[at]?.pools[pool]);
    const { net, act } = TERMS[notation.value];
    const rate = brief(snapshot.value.options.crate);
    const sum = notation.value === "delta" ? "Σ w a" : "( Σ w y − θ )";
    return html`${math(`${net.symbol} = crate · ${sum} + ( 1 − crate ) · ${net.symbol}_before`)}
      <p class="line"><span>= ${rate} × ${factor(now?.drive[unit])}</span>
        <span>+ (1 − ${rate}) × ${factor(before?.net[unit])}</span><br />= <b>${significant(now?.net[unit], 4)}</b></p>
      <p class="line"><var>${act.symbol}</var> = ${owner.activation ?? "logistic"}(${significant(now?.net[unit], 4)})
        <span>= <b>${significant(now?.act[unit], 4)}</b></span></p>`;
  }

  #renderText(): TemplateResult {
    const { store } = this;
    const selection = store.selection.value;
    if (!selection) {
      return html`<bp-cascade-options .store=${store}></bp-cascade-options>
        <p class="note">Net inputs build up over the cycles. Select a unit to see its arithmetic and its time course.</p>`;
    }
    if (isUnit(selection) && (selection.kind === "net" || selection.kind === "act"))
      return this.#renderArithmetic(selection);
    return html`<p class="note">Weights and targets stay the same through a cascade. Errors, deltas and weds belong to the
        settled network, so a cycle has none.</p>
      <p><button class="small" @click=${() => cascadeOf(store).show(null)}>Show the settled network</button></p>`;
  }

  override render(): TemplateResult {
    return html`<div class="stack">${this.#renderText()}</div><bp-time-course .store=${this.store}></bp-time-course>`;
  }
}
customElements.define("bp-cycle-readout", BpCycleReadout);
