import { css, html, nothing, type TemplateResult } from "lit";
import type { Diagnosis } from "../../api/index.ts";
import "../../kit/announcer.ts";
import { counted, significant } from "../../kit/format.ts";
import { icon } from "../../kit/icons.ts";
import { Query } from "../../state/query.ts";
import { LabFigure } from "../lab/lab-figure.ts";
import { adviceOf } from "./advice.ts";

/** Why the run that has just ended fell short, and what to try. A healthy run shows nothing. */
export class BpDiagnosis extends LabFigure {
  static override properties = { ...LabFigure.properties, dismissed: { state: true } };
  static override styles = css`
    section { position: relative; gap: 6px; margin-bottom: 6px; padding: 8px 34px 8px 12px; border-radius: 8px;
      background: var(--glow); font-size: 13px; }
    h3 { font-size: 15px; }
    .close { position: absolute; top: 4px; right: 4px; }
    .row { gap: 4px; }
  `;
  declare dismissed?: Diagnosis;
  readonly #query = new Query(this, (lab) => lab.diagnose());

  #renderFailing({ failing, failingCount }: Diagnosis): TemplateResult | typeof nothing {
    const { store } = this;
    if (failingCount === 0) return nothing;
    const show = (pattern: number): void => {
      store.focus.value = { set: "train", pattern };
      store.selection.value = { kind: "pss" };
    };
    return html`<div class="row" role="group" aria-label="Failing patterns">
      <span>${counted(failingCount, "pattern")} failing${failingCount > failing.length ? ", worst first" : ""}, with pss:</span>
      ${failing.map(
        ({ pattern, pss }) => html`<button class="small" @click=${() => show(pattern)}>
          <b>${store.network.patterns("train")[pattern]?.name}</b> ${significant(pss, 2)}</button>`,
      )}
    </div>`;
  }

  override render(): TemplateResult {
    const { network, snapshot } = this.store;
    const { options } = snapshot.value;
    const diagnosis = this.#query.value === this.dismissed ? undefined : this.#query.value;
    const advice = diagnosis?.findings.map((finding) => adviceOf(finding, network, options)) ?? [];
    return html`<bp-announcer .message=${advice.map(({ title }) => `${title}.`).join(" ")}></bp-announcer>${
      diagnosis && advice.length > 0
        ? html`<section class="stack" aria-label="Diagnosis">
            ${advice.map(({ title, evidence, remedy }) => html`<div><h3>${title}</h3><p>${evidence} <b>${remedy}</b></p></div>`)}
            ${this.#renderFailing(diagnosis)}
            <button class="quiet small close" aria-label="Dismiss the diagnosis" @click=${() => (this.dismissed = diagnosis)}>${icon("close")}</button>
          </section>`
        : nothing
    }`;
  }
}
customElements.define("bp-diagnosis", BpDiagnosis);
