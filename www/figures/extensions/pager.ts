import { html, nothing, type TemplateResult } from "lit";
import { whole } from "../../kit/format.ts";
import { icon } from "../../kit/icons.ts";

/** A figure's tool for turning pages of `things`; nothing if there is one page. */
export function pager(
  things: string,
  page: number,
  pages: number,
  turnTo: (page: number) => void,
): TemplateResult | typeof nothing {
  const turn = (name: "left" | "right", label: string, to: number): TemplateResult => {
    const exists = to >= 0 && to < pages;
    return html`<button class="quiet small" aria-label="${label} ${things}" aria-disabled=${!exists}
      @click=${() => exists && turnTo(to)}>${icon(name)}</button>`;
  };
  if (pages < 2) return nothing;
  return html`<span slot="tools" class="row note" style="gap: 2px">
    ${turn("left", "Earlier", page - 1)}${whole(page + 1)} of ${whole(pages)}${turn("right", "Later", page + 1)}</span>`;
}
