import { range } from "d3-array";
import { css, html, type SVGTemplateResult, svg, type TemplateResult } from "lit";
import { Size } from "../../kit/canvas.ts";
import { brief } from "../../kit/format.ts";
import { BIAS } from "../../state/network.ts";
import type { Store } from "../../state/store.ts";
import { LabFigure } from "../lab/lab-figure.ts";

/** The distance between the first and last unit of a pool, and the room above and below. */
const SPAN = 124;
const PADDING = 53;
const BOW = 40;
const RADIUS = 17;

const rounded = (value: number): string => brief(Number(value.toFixed(2)));

export function weightRows({ network, snapshot }: Store): [string, string, number][] {
  return Array.from(snapshot.value.weights, (value, index) => {
    const { from, to, sender, receiver } = network.weightAt(index);
    return [network.unitName(from, sender), network.unitName(to, receiver), value];
  });
}

/** What a problem gives: inputs, weights, biases and targets. Unlike the workbench's diagram, it shows no results. */
export class BpSketch extends LabFigure {
  static override styles = css`
    svg { display: block; }
    circle { fill: var(--surface); stroke: var(--ink); stroke-width: 1.3; }
    text { font-size: 13.5px; text-anchor: middle; }
    .name { fill: var(--muted); font-size: 12px; }
    .weight { font-weight: 600; stroke-width: 8px; }
  `;
  readonly #size = new Size(this);

  get #height(): number {
    return 2 * PADDING + (this.store.network.pools.some(({ units }) => units > 1) ? SPAN : 0);
  }

  #place(name: string, unit: number): [number, number] {
    const { pools } = this.store.network;
    const column = pools.findIndex((pool) => pool.name === name);
    const units = pools[column]?.units ?? 1;
    return [
      34 + ((this.#size.width - 68) * column) / (pools.length - 1),
      this.#height / 2 + (units > 1 ? (unit / (units - 1) - 0.5) * SPAN : 0),
    ];
  }

  #renderWeight(value: number, index: number): SVGTemplateResult[] {
    const { from, to, sender, receiver } = this.store.network.weightAt(index);
    const [x, y] = this.#place(to, receiver);
    if (from === BIAS)
      return [svg``, svg`<text class="halo" x=${x} y=${y + RADIUS + 16}>bias ${rounded(value)}</text>`];
    const [x0, y0] = this.#place(from, sender);
    const { network } = this.store;
    const { senders = 1, receivers = 1 } = network.block(from, to) ?? {};
    const [first, last] = [from, to].map((name) => network.pools.findIndex((pool) => pool.name === name));
    // An edge that skips a pool bows around it, and where edges cross their labels keep clear of the middle.
    const bow = last - first > 1 ? Math.sign(y0 - y || -1) * BOW : 0;
    const share = senders > 1 && receivers > 1 && !bow ? 0.3 : 0.5;
    return [
      svg`<path d="M${x0},${y0}Q${(x0 + x) / 2},${(y0 + y) / 2 + 2 * bow} ${x},${y}" fill="none"
        stroke="var(--${value < 0 ? "negative" : value > 0 ? "positive" : "axis"})"
        stroke-width=${Math.min(3, 1 + Math.abs(value))} stroke-dasharray=${value < 0 ? "6 4" : "none"} />`,
      svg`<text class="halo weight" x=${x0 + share * (x - x0)} y=${y0 + share * (y - y0) + bow + 4}>${rounded(value)}</text>`,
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
        return { name, label: network.unitName(name, unit), at: this.#place(name, unit), given, target };
      }),
    );
    const spoken = [
      ...units
        .filter((it) => it.given || it.target)
        .map(({ label, given, target }) => `${label}: ${given}${target}`),
      ...weightRows(this.store).map(([from, to, value]) => `${from} to ${to}: ${rounded(value)}`),
    ];
    return html`<svg width="100%" height=${this.#height} role="img" aria-label="The network. ${spoken.join("; ")}.">
      ${weights.map(([line]) => line)}
      ${units.map(
        ({ name, label, at: [x, y], given, target }) => svg`<circle cx=${x} cy=${y} r=${RADIUS} />
          <text x=${x} y=${y + 5}>${given}</text><text class="name halo" x=${x} y=${y - RADIUS - 7}>${label}</text>
          <text class="halo" x=${x} y=${y + RADIUS + (network.block(BIAS, name) ? 33 : 16)}>${target}</text>`,
      )}
      ${weights.map(([, label]) => label)}
    </svg>`;
  }
}
customElements.define("bp-sketch", BpSketch);
