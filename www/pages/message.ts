import { html, type TemplateResult } from "lit";

/** A page that only says something went wrong. */
export function messagePage(heading: string, text: string): TemplateResult {
  return html`<div class="sheet prose">
    <h1>${heading}</h1>
    <p>${text}</p>
    <p><a href="#/">Go to the first page</a></p>
  </div>`;
}
