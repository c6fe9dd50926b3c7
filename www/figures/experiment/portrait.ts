import { css, html, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { Responses, Solution, UnitLogic } from "../../api/index.ts";
import type { Portrait } from "../../api/lab/experiments.ts";
import { computeOrStop } from "../../api/workers.ts";
import { linearScale } from "../../kit/axes.ts";
import { heatImage, sharpContext } from "../../kit/canvas.ts";
import { paleScale, signedScale } from "../../kit/colour.ts";
import { BpElement } from "../../kit/element.ts";
import { icon } from "../../kit/icons.ts";
import { palette } from "../../kit/theme.ts";
import { unitDescription } from "./look.ts";

const SIDE = 44;
const STRIP = 168;
const MOST_TILES = 4;

/**
 * Trains one seed of the project in `source` and pictures its units: over the plane of the inputs if there
 * are two, or else as a row for each unit and a column for each pattern.
 */
export class BpPortrait extends BpElement {
  static override properties = {
    source: {},
    seed: { type: Number },
    epochs: { type: Number },
    portrait: { state: true },
  };
  static override styles = css`
    div { display: flex; align-items: center; gap: 4px; height: ${SIDE}px; color: var(--muted); }
    canvas { min-width: 0; max-width: ${SIDE}px; border-radius: 4px; box-shadow: 0 0 0 1px var(--line); }
    canvas.strip { width: 100%; max-width: ${STRIP}px; height: 100%; }
  `;
  declare source: string;
  declare seed: number;
  declare epochs: number;
  declare portrait?: Portrait;
  #stop?: AbortController;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stop?.abort();
    this.#stop = undefined;
  }

  override willUpdate(changed: PropertyValues): void {
    const asked = changed.has("source") || changed.has("seed") || changed.has("epochs");
    if (!this.isConnected || (this.#stop && !asked)) return;
    this.#stop?.abort();
    this.#stop = new AbortController();
    const { source, seed, epochs } = this;
    // The run has been done once already, so it can only fail by being aborted.
    computeOrStop(source, "portrait", [{ seed, epochs, size: 24 }], this.#stop.signal).then(
      (portrait) => (this.portrait = portrait),
      () => {},
    );
  }

  /** In the order in which the solution mentions them, which also decides who is shown if there is no room for all. */
  #tiles({ logic, hidden, outputs }: Solution): UnitLogic[] {
    const place = (unit: UnitLogic): number => (logic ?? "").indexOf(`[${unit.logic}]`) + 1 || Infinity;
    const firsts = hidden.filter((unit) => unit === hidden.find((other) => place(other) === place(unit)));
    const mentioned = firsts.filter((unit) => place(unit) < Infinity).sort((a, b) => place(a) - place(b));
    const ordered = new Set([...mentioned, ...hidden.filter((unit) => unit.logic), ...hidden]);
    return [...[...ordered].slice(0, MOST_TILES - 1), ...outputs.slice(0, 1)];
  }

  #drawTile(canvas: HTMLCanvasElement, { pool, unit }: UnitLogic, { size, pools, x, y }: Responses): void {
    const map = pools[pool]?.act.subarray(unit * size * size, (unit + 1) * size * size) ?? [];
    const context = sharpContext(canvas, SIDE, SIDE);
    context.drawImage(heatImage(map, size, paleScale(0, 1), true), 0, 0, SIDE, SIDE);
    const [across, up] = [linearScale(x, [0, SIDE]), linearScale(y, [SIDE, 0])];
    context.fillStyle = palette.value.ink;
    for (const a of [0, 1])
      for (const b of [0, 1]) context.fillRect(across(a) - 1.25, up(b) - 1.25, 2.5, 2.5);
  }

  #drawStrip(canvas: HTMLCanvasElement, { hidden, outputs }: Solution): void {
    const rows = (hidden.length > 0 ? hidden : outputs).map(({ act }) => [...act]);
    const context = sharpContext(canvas, STRIP, SIDE);
    context.imageSmoothingEnabled = false;
    context.drawImage(heatImage(rows.flat(), rows[0]?.length ?? 1, signedScale(1)), 0, 0, STRIP, SIDE);
  }

  override updated(): void {
    const { solution, responses } = this.portrait ?? {};
    if (!solution) return;
    this.renderRoot.querySelectorAll("canvas").forEach((canvas, order) => {
      if (responses) this.#drawTile(canvas, this.#tiles(solution)[order] as UnitLogic, responses);
      else this.#drawStrip(canvas, solution);
    });
  }

  override render(): TemplateResult {
    const { solution, responses } = this.portrait ?? {};
    if (!solution) return html`<div></div>`;
    const describe = (unit: UnitLogic): string => `${unit.pool} ${unit.unit + 1}: ${unitDescription(unit)}`;
    const label = [...solution.hidden, ...solution.outputs].map(describe).join("\n");
    const tile = (unit: UnitLogic, order: number): TemplateResult => html`
      ${order > 0 && unit === solution.outputs[0] ? icon("right") : nothing}<canvas title=${describe(unit)}></canvas>`;
    return html`<div role="img" aria-label=${label}>
      ${responses ? this.#tiles(solution).map(tile) : html`<canvas class="strip" title=${label}></canvas>`}
    </div>`;
  }
}
customElements.define("bp-portrait", BpPortrait);
