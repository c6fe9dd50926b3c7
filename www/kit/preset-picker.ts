import { css, html, type TemplateResult } from "lit";
import { presets } from "../api/index.ts";
import { BpElement } from "./element.ts";
import { icon } from "./icons.ts";
import "./menu.ts";

/** Names the current problem and offers the others (all, or those in `only`). Fires "change" with a preset's name. */
export class BpPresetPicker extends BpElement {
  static override properties = { value: {}, heading: {}, only: { attribute: false } };
  static override styles = css`
    :host { display: inline-flex; max-width: 100%; }
    bp-menu::part(button) { color: var(--ink); }
    .name { overflow: hidden; font: 700 22px/1.3 var(--serif); text-overflow: ellipsis; }
    [slot="button"] { display: flex; align-items: center; gap: 4px; min-width: 0; }
    .list { display: grid; grid-template-columns: repeat(auto-fill, minmax(240px, 1fr)); gap: 2px;
      width: min(820px, 100vw - 48px); }
    .list button.item { flex-direction: column; align-items: flex-start; gap: 1px; padding: 8px 10px;
      text-align: left; white-space: normal; }
    .list [aria-current="true"] { background: var(--tint); }
    b { font: 700 16px var(--serif); }
  `;
  declare value?: string;
  /** Shown in place of the preset's title, as for a project from a file. */
  declare heading?: string;
  declare only?: readonly string[];

  override render(): TemplateResult {
    const title =
      this.heading ?? presets.find(({ name }) => name === this.value)?.title ?? "Choose a problem";
    return html`<bp-menu kind="quiet" label="Problem: ${title}">
      <span slot="button"><span class="name">${title}</span>${icon("down")}</span>
      <div class="list">
        ${presets
          .filter(({ name }) => this.only?.includes(name) ?? true)
          .map(
            ({ name, title, summary }) => html`<button class="item" aria-current=${name === this.value}
              @click=${() => this.emit("change", name)}><b>${title}</b><span class="note">${summary}</span></button>`,
          )}
      </div>
    </bp-menu>`;
  }
}
customElements.define("bp-preset-picker", BpPresetPicker);
