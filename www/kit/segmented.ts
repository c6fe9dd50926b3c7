import { css, html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { BpElement } from "./element.ts";

export interface Choice<Value = string> {
  value: Value;
  label: string;
  title?: string;
}

/** One of a few choices, side by side. Fires "change" with the value. */
export class BpSegmented extends BpElement {
  static override properties = { label: {}, choices: { attribute: false }, value: {} };
  static override styles = css`
    :host { display: inline-block; max-width: 100%; }
    div { display: flex; flex-wrap: wrap; padding: 2px; border-radius: 7px; background: var(--sunken); }
    label { position: relative; flex: auto; padding: 0 9px; border-radius: 5px; color: var(--muted);
      font-size: 12.5px; line-height: 24px; text-align: center; white-space: nowrap; }
    label:hover { color: var(--ink); }
    label:has(:checked) { background: var(--surface); color: var(--ink); box-shadow: 0 0 0 1px var(--line), 0 1px 2px #0002; }
    label:has(:focus-visible) { outline: 2px solid var(--accent); }
    input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; opacity: 0; cursor: pointer; }
    @media (forced-colors: active) { label:has(:checked) { text-decoration: underline; } }
  `;
  declare label: string;
  declare choices: readonly Choice<unknown>[];
  declare value: unknown;

  /** Shows `value` again afterwards, in case the owner refuses the change. */
  #choose(value: unknown): void {
    this.emit("change", value);
    this.requestUpdate();
  }

  override render(): TemplateResult {
    return html`<div role="radiogroup" aria-label=${this.label}>
      ${this.choices.map(
        ({ value, label, title }) => html`<label title=${title ?? nothing}>
          <input type="radio" name="choice" .checked=${live(value === this.value)}
            @change=${() => this.#choose(value)} />${label}</label>`,
      )}
    </div>`;
  }
}
customElements.define("bp-segmented", BpSegmented);
