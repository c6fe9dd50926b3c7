import { css, html, type TemplateResult } from "lit";
import { computes } from "../../state/network.ts";
import { Query } from "../../state/query.ts";
import "../representations/activations.ts";
import "../representations/dendrogram.ts";
import "../representations/hidden-space.ts";
import { Steady } from "../representations/steady.ts";
import { PartElement } from "./part.ts";

/** How the block's `pool` represents each pattern: as a grid, as points, or as a tree. */
export class BpLessonCodes extends PartElement {
  static override styles = css`
    :host { display: grid; grid-template-columns: minmax(0, 1fr); }
  `;
  readonly #steady = new Steady();
  readonly #frame = new Query(this, (lab) => {
    const pool = this.block.settings.pool ?? this.store.network.pools.find(computes)?.name ?? "";
    return this.#steady.ask(lab, pool, "train", this.store.snapshot.value.progress);
  });

  override render(): TemplateResult {
    const { store } = this;
    const { value: frame, problem } = this.#frame;
    if (!frame) return html`<p class="problem">${problem}</p>`;
    if (this.shows === "tree") return html`<bp-dendrogram .store=${store} .frame=${frame}></bp-dendrogram>`;
    if (this.shows === "space")
      return html`<bp-hidden-space .store=${store} .frame=${frame}></bp-hidden-space>`;
    return html`<bp-activations .store=${store} .frame=${frame}></bp-activations>`;
  }
}
customElements.define("bp-lesson-codes", BpLessonCodes);
