import { css, html, type TemplateResult } from "lit";
import { BpElement } from "./element.ts";
import type { Choice } from "./segmented.ts";

/** Tabs over one panel (the default slot), which the owner fills for `value`. Fires "change" with the value. */
export class BpTabs extends BpElement {
  static override properties = { label: {}, tabs: { attribute: false }, value: {} };
  static override styles = css`
    [role="tablist"] { display: flex; flex-wrap: wrap; gap: 0 22px; padding: 0 4px; border-bottom: 1px solid var(--line); }
    button, button:hover { margin-bottom: -1px; padding: 0; border: 0; border-bottom: 2px solid transparent;
      border-radius: 0; background: none; color: var(--muted); font: 700 16px var(--serif); }
    button:hover, button[aria-selected="true"] { color: var(--ink); }
    button[aria-selected="true"] { border-color: var(--accent); }
    [role="tabpanel"] { padding-top: 10px; }
  `;
  declare label: string;
  declare tabs: readonly Choice[];
  declare value: string | null;

  #onKey(event: KeyboardEvent, from: number): void {
    const to = { ArrowLeft: from - 1, ArrowRight: (from + 1) % this.tabs.length, Home: 0, End: -1 }[
      event.key
    ];
    if (to === undefined) return;
    event.preventDefault();
    const button = [...this.renderRoot.querySelectorAll("button")].at(to);
    button?.focus();
    button?.click();
  }

  override render(): TemplateResult {
    const current = this.tabs.findIndex((tab) => tab.value === this.value);
    return html`
      <div role="tablist" aria-label=${this.label}>
        ${this.tabs.map(
          (
            { value, label },
            index,
          ) => html`<button role="tab" id="tab${index}" aria-selected=${index === current}
            tabindex=${index === Math.max(0, current) ? 0 : -1} @click=${() => this.emit("change", value)}
            @keydown=${(event: KeyboardEvent) => this.#onKey(event, index)}>${label}</button>`,
        )}
      </div>
      <div role="tabpanel" aria-labelledby="tab${Math.max(0, current)}" ?hidden=${current < 0}><slot></slot></div>`;
  }
}
customElements.define("bp-tabs", BpTabs);
