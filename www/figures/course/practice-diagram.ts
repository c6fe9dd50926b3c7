import { range } from "d3-array";
import { css, html, type SVGTemplateResult, svg, type TemplateResult } from "lit";
import { Size } from "../../kit/canvas.ts";
import { brief } from "../../kit/format.ts";
import { BIAS } from "../../state/network.ts";
import { LabFigure } from "../lab/lab-figure.ts";

const HEIGHT = 230;
const RADIUS = 17;

/** What a practice problem gives: inputs, weights, biases and targets. Unlike the workbench's diagram, it shows no results. */
export class BpPracticeDiagram extends LabFigure {
  static override styles = css`
    svg { display: block; }
    circle { fill: var(--surface); stroke: var(--ink); stroke-width: 1.3; }
    text { font-size: 13.5px; text-anchor: middle; }
    .name { fill: var(--muted); font-size: 12px; }
    .weight { font-weight: 600; stroke-width: 6px; }
  `;
  readonly #size = new Size(this);

  #place(name: string, unit: number): [number, number] {
    const { pools } = this.store.network;
    const column = pools.findIndex((pool) => pool.name === name);
    const units = pools[column]?.units ?? 1;
    return [
      34 + ((this.#size.width - 68) * column) / (pools.length - 1),
      HEIGHT / 2 + (units > 1 ? (unit / (units - 1) - 0.5) * 124 : 0),
    ];
  }

  #renderWeight(value: number, index: number): SVGTemplateResult[] {
    const { from, to, sender, receiver } = this.store.network.weightAt(index);
    const [x, y] = this.#place(to, receiver);
    if (from === BIAS)
      return [svg``, svg`<text class="halo" x=${x} y=${y + RADIUS + 16}>bias ${brief(value)}</text>`];
    const [x0, y0] = this.#place(from, sender);
    const share = x - x0 > this.#size.width * 0.6 ? 0.4 : 0.32;
    return [
      svg`<line x1=${x0} y1=${y0} x2=${x} y2=${y} stroke="var(--${value < 0 ? "negative" : "positive"})"
        stroke-width=${1 + Math.abs(value)} stroke-dasharray=${value < 0 ? "6 4" : "none"} />`,
      svg`<text class="halo weight" x=${x0 + share * (x - x0)} y=${y0 + share * (y - y0) + 4}>${brief(value)}</text>`,
    ];
  }

  override render(): TemplateResult {
    const { network, snapshot } = this.store;
    const values = [...snapshot.value.weights];
    const weights = values.map((value, index) => this.#renderWeight(value, index));
    const units = network.pools.flatMap(({ name, units, role }) =>
      range(units).map((unit) => {
        const pool = snapshot.value.trial?.pools[name];
        const given = role === "input" ? brief(pool?.act[unit]) : "";
        const target = role === "output" ? `target ${brief(pool?.target[unit])}` : "";
        return { label: network.unitName(name, unit), at: this.#place(name, unit), given, target };
      }),
    );
    const spoken = [
      ...units
        .filter((it) => it.given || it.target)
        .map(({ label, given, target }) => `${label}: ${given}${target}`),
      ...values.map((value, index) => {
        const { from, to, sender, receiver } = network.weightAt(index);
        return `${network.unitName(from, sender)} to ${network.unitName(to, receiver)}: ${brief(value)}`;
      }),
    ];
    return html`<svg width="100%" height=${HEIGHT} role="img" aria-label="The network. ${spoken.join("; ")}.">
      ${weights.map(([line]) => line)}
      ${units.map(
        ({ label, at: [x, y], given, target }) => svg`<circle cx=${x} cy=${y} r=${RADIUS} />
          <text x=${x} y=${y + 5}>${given}</text><text class="name halo" x=${x} y=${y - RADIUS - 7}>${label}</text>
          <text class="halo" x=${x} y=${y + RADIUS + 33}>${target}</text>`,
      )}
      ${weights.map(([, label]) => label)}
    </svg>`;
  }
}
customElements.define("bp-practice-diagram", BpPracticeDiagram);
