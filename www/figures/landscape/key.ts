import { range, rollups } from "d3-array";
import { css, html, nothing, svg, type TemplateResult } from "lit";
import { Size } from "../../kit/canvas.ts";
import { brief, fixed } from "../../kit/format.ts";
import { type BasinMap, PLACE } from "../../state/landscape/basins.ts";
import { placeName } from "../../state/landscape/words.ts";
import { bandScale, placeColour, timeScale } from "./colours.ts";
import { SceneFigure } from "./scene-figure.ts";

/** What the map's colours mean. */
export class BpLandscapeKey extends SceneFigure {
  static override styles = css`
    :host { min-height: 26px; font-size: 12px; }
    .row { justify-content: center; gap: 0 14px; }
    .entry { display: inline-flex; align-items: center; gap: 5px; white-space: nowrap; }
    .strip { display: block; }
    .strip text { fill: var(--muted); font-size: 10.5px; }
  `;
  readonly #size = new Size(this);

  /** A strip of colours, with labels at shares of its length. */
  #strip(name: string, colours: string[], ticks: [number, string][]): TemplateResult {
    const left = 6.2 * name.length + 8;
    const width = Math.max(60, Math.min(this.#size.width - left - 8, 440));
    const each = width / colours.length;
    let free = 0;
    const fitting = ticks.filter(([share, text]) => {
      const fits = share * width - 3 * text.length >= free - 8;
      if (fits) free = share * width + 3 * text.length + 16;
      return fits;
    });
    return html`<svg class="strip" width=${left + width} height="26" role="img"
      aria-label="${name}, from light to dark: ${fitting.map(([, text]) => text).join(", ")}">
      <text y="9" style="font-size: 12px">${name}</text>
      ${colours.map((colour, at) => svg`<rect x=${left + at * each} width=${each + 0.5} height="9" fill=${colour} />`)}
      ${fitting.map(
        ([share, text]) => svg`<path d="M${left + share * width},0v12" stroke="var(--axis)" />
          <text x=${left + share * width} y="23" text-anchor="middle">${text}</text>`,
      )}</svg>`;
  }

  #renderBasins(map: BasinMap, byTime: boolean): TemplateResult {
    const counts = rollups(
      map.place,
      (cells) => cells.length,
      (place) => place,
    ).sort(([a], [b]) => b - a);
    const [times, steps] = [timeScale(map.epochs), range(32)];
    const ticks = range(0, Math.log10(map.epochs + 1)).map((power): [number, string] => [
      (power * Math.LN10) / times.max,
      brief(10 ** power),
    ]);
    return html`
      ${
        byTime
          ? this.#strip(
              "epochs to arrive",
              steps.map((step) => times.colour((times.max * step) / 31)),
              ticks,
            )
          : nothing
      }
      ${counts
        .filter(([place]) => !byTime || place < PLACE.solved)
        .map(
          ([place, count]) => html`<span class="entry">
            <svg width="12" height="12" aria-hidden="true"><rect width="12" height="12" rx="2" fill=${placeColour(place)} stroke="var(--axis)" stroke-width="0.5" /></svg>
            <span>${`${placeName(place, map.landmarks, this.scene)} ${fixed((100 * count) / map.place.length, 1)}%`}</span></span>`,
        )}`;
  }

  override render(): TemplateResult | typeof nothing {
    const { scene } = this;
    if (scene.showsBasins) {
      const map = scene.basins.value;
      return html`<div class="row">${map ? this.#renderBasins(map, scene.chosen.layer.value === "time") : nothing}</div>`;
    }
    const levels = scene.ground.value?.levels;
    if (!levels) return nothing;
    if (!levels.length)
      return html`<p class="row note">The ${scene.errorName} is the same all over this view.</p>`;
    const colours = range(levels.length + 1).map(bandScale(levels.length).colour);
    const ticks = Array.from(levels, (level, at): [number, string] => [
      (at + 1) / colours.length,
      brief(level, 5),
    ]);
    return html`<div class="row">${this.#strip(scene.errorName, colours, ticks)}</div>`;
  }
}
customElements.define("bp-landscape-key", BpLandscapeKey);
