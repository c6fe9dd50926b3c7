import { html, type TemplateResult } from "lit";
import { BpElement } from "./element.ts";

const SETTLE_MS = 250;

/** Tells a screen reader `message` once it has stopped changing. */
export class BpAnnouncer extends BpElement {
  static override properties = { message: {} };
  declare message?: string;
  #timer?: ReturnType<typeof setTimeout>;

  override connectedCallback(): void {
    super.connectedCallback();
    this.style.display = "contents";
  }

  override updated(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.find("p")?.replaceChildren(this.message ?? ""), SETTLE_MS);
  }

  override render(): TemplateResult {
    return html`<p class="unseen" role="status"></p>`;
  }
}
customElements.define("bp-announcer", BpAnnouncer);
