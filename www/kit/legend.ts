import { range } from "d3-array";
import { css, html, svg, type TemplateResult } from "lit";
import type { ColourScale } from "./colour.ts";
import { BpElement } from "./element.ts";
import { brief } from "./format.ts";

const SWATCHES = 9;

/** Shows what a colour scale's ends mean. */
export class BpLegend extends BpElement {
  static override properties = { label: {}, scale: { attribute: false } };
  static override styles = css`
    :host { display: inline-flex; align-items: center; gap: 4px; color: var(--muted); font-size: 11.5px; white-space: nowrap; }
    .label { margin-right: 2px; color: var(--ink); }
  `;
  declare label: string;
  declare scale: ColourScale;

  override render(): TemplateResult {
    const { min, max, colour } = this.scale;
    return html`<span class="label">${this.label}</span><span>${brief(min, 3)}</span>
      <svg width=${5 * SWATCHES} height="9" role="img" aria-label="to" shape-rendering="crispEdges">
        ${range(SWATCHES).map(
          (step) =>
            svg`<rect x=${5 * step} width="5" height="9" fill=${colour(min + ((max - min) * step) / (SWATCHES - 1))} />`,
        )}
      </svg>
      <span>${min < 0 && max > 0 ? "+" : ""}${brief(max, 3)}</span>`;
  }
}
customElements.define("bp-legend", BpLegend);
