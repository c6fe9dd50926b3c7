import type { ReadonlySignal } from "@preact/signals-core";
import { css, html, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { BpElement } from "../../kit/element.ts";
import "../../kit/segmented.ts";
import { Editor } from "../../state/editor/editor.ts";
import type { Store } from "../../state/store.ts";
import "../lab/network-figure.ts";
import "./connections.ts";
import "./document.ts";
import { formStyles } from "./part.ts";
import "./pattern-editor.ts";
import "./pools.ts";
import "./unfold.ts";

const VIEWS = [
  { value: "form", label: "Form" },
  { value: "json", label: "JSON" },
];

/** The patterns, the pools and the connections of a store's project, beside its picture. Fires "files" and "choose-files". */
export class BpEditor extends BpElement {
  static override properties = { latest: { attribute: false }, view: { state: true } };
  static override styles = [
    formStyles,
    css`
      :host { display: grid; gap: 10px; grid-template-columns: minmax(0, 1fr); }
      section, .side { display: flex; flex-direction: column; gap: 10px; min-height: 0; }
      section { overflow: hidden auto; scrollbar-width: thin; }
      bp-pattern-editor { min-height: 480px; }
      bp-network { --picture-height: 240px; }
      bp-document { flex: 1; min-height: 360px; }
      @container (min-width: 700px) and (max-width: 1079px) {
        :host { grid-template-columns: repeat(2, minmax(0, 1fr)); }
        bp-pattern-editor { grid-column: 1 / -1; }
      }
      @container (min-width: 1080px) {
        :host { grid-template: minmax(0, 1fr) / minmax(0, 1.1fr) 380px minmax(0, 1.1fr); }
        :host([json]) { grid-template-columns: minmax(0, 1fr) minmax(0, 1.6fr) minmax(0, 1fr); }
        bp-pattern-editor { min-height: 0; }
        bp-network { flex: 1 1 0; min-height: 260px; --picture-height: 120px; }
        .side > section { flex: 0 1 auto; }
      }
    `,
  ];
  declare latest: ReadonlySignal<Store>;
  declare view?: string;
  #editor?: Editor;

  override render(): TemplateResult {
    this.#editor ??= new Editor(this.latest);
    const editor = this.#editor;
    const view = this.view ?? "form";
    this.toggleAttribute("json", view === "json");
    const passOn = ({ type, detail }: CustomEvent): void => this.emit(type, detail);
    return html`
      <bp-pattern-editor .editor=${editor} @files=${passOn} @choose-files=${passOn}></bp-pattern-editor>
      <section class="card" aria-labelledby="pools">
        <div class="heading"><h2 id="pools">${view === "json" ? "Document" : "Pools"}</h2>
          <bp-segmented label="Edit as" .choices=${VIEWS} .value=${view} @change=${(event: CustomEvent) => (this.view = event.detail)}></bp-segmented>
        </div>
        ${
          view === "json"
            ? html`<bp-document .editor=${editor}></bp-document>`
            : html`<bp-pools .editor=${editor}></bp-pools><bp-unfold .editor=${editor}></bp-unfold>`
        }
      </section>
      <div class="side">
        ${keyed(editor.store, html`<bp-network .store=${editor.store}></bp-network>`)}
        <section class="card" aria-labelledby="connections">
          <h2 id="connections">Connections</h2><bp-connections .editor=${editor}></bp-connections>
        </section>
      </div>`;
  }
}
customElements.define("bp-editor", BpEditor);
