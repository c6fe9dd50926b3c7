import { css, html, type TemplateResult } from "lit";
import "../../kit/option.ts";
import { LabFigure } from "../lab/lab-figure.ts";

/** The controls for crate and ncycles. */
export class BpCascadeOptions extends LabFigure {
  static override styles = css`:host { display: grid; align-content: start; gap: 4px; }`;

  override render(): TemplateResult[] {
    const { options } = this.store.snapshot.value;
    return (["crate", "ncycles"] as const).map(
      (name) => html`<bp-option name=${name} .value=${options[name]}
        @change=${(event: CustomEvent) => this.store.setOptions(event.detail)}></bp-option>`,
    );
  }
}
customElements.define("bp-cascade-options", BpCascadeOptions);
