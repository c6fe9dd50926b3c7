import { html, type TemplateResult } from "lit";

export function render(): TemplateResult {
  return html`<div class="sheet prose">
    <h1>Back propagation, with every number in view</h1>
    <p>Train small networks, watch them learn, and check the arithmetic by hand.</p>
  </div>`;
}
