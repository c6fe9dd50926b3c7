import { bisectCenter, range } from "d3-array";
import { css, html, nothing, type TemplateResult } from "lit";
import type { Project } from "../../api/index.ts";
import { compute } from "../../api/workers.ts";
import "../../kit/figure.ts";
import { fixed } from "../../kit/format.ts";
import { PartElement } from "./part.ts";
import "./slope-plot.ts";

const NETS = range(-70, 71).map((tenths) => tenths / 10);

/** One logistic unit whose net input is its input. */
const UNIT: Project = {
  network: {
    pools: [
      { name: "net", role: "input", units: 1 },
      { name: "unit", role: "output", units: 1 },
    ],
    projections: [{ from: "net", to: "unit", weights: 1 }],
  },
  patterns: NETS.map((net) => ({ input: [net], target: [null] })),
};

/** The logistic function, its slope, and the tangent at a point that the reader moves. */
export class BpLogistic extends PartElement {
  static override properties = { ...PartElement.properties, net: { state: true }, curves: { state: true } };
  static override styles = css`
    bp-slope-plot { height: 280px; }
    p { color: var(--ink); font: 16px/1.4 var(--serif); font-variant-numeric: tabular-nums lining-nums; }
  `;
  declare net?: number;
  declare curves?: { acts: number[]; slopes: number[] };

  override firstUpdated(): void {
    void this.attempt(async () => {
      const { patterns } = await compute(JSON.stringify(UNIT), "test", []);
      const read = (kind: "act" | "slope"): number[] =>
        patterns.map(({ pools }) => pools.unit?.[kind][0] ?? NaN);
      this.curves = { acts: read("act"), slopes: read("slope") };
    });
  }

  override render(): TemplateResult | typeof nothing {
    if (!this.curves) return nothing;
    const { acts, slopes } = this.curves;
    const at = bisectCenter(NETS, this.net ?? 1.5);
    const point = { x: NETS[at], y: acts[at], slope: slopes[at] };
    const rows = NETS.map((net, row) => [net, acts[row], slopes[row]]);
    return html`<bp-figure heading="The logistic function" .table=${() => ({ columns: ["net", "a", "f′"], rows })}>
      <bp-slope-plot .picture=${{ xs: NETS, ys: acts, slopes, yDomain: [0, 1], xLabel: "net input", yLabel: "activation", point }}
        @change=${(event: CustomEvent<number>) => (this.net = event.detail)}></bp-slope-plot>
      <p slot="caption">At net = ${fixed(point.x, 1)}, <var>a</var> = <b>${fixed(point.y, 3)}</b> and the slope is <b>${fixed(point.slope, 3)}</b>.</p>
    </bp-figure>`;
  }
}
customElements.define("bp-logistic", BpLogistic);
