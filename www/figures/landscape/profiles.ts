import { css, html, type TemplateResult } from "lit";
import "../../kit/figure.ts";
import "../../kit/line-chart.ts";
import { type Series, seriesTable, spanOf } from "../../kit/series.ts";
import type { Table } from "../../kit/table-data.ts";
import { seriesColour } from "../../kit/theme.ts";
import type { PointReading } from "../../state/landscape/scene.ts";
import { SceneFigure } from "./scene-figure.ts";

/** The error along each axis through the cursor, with each pattern's share where there are few. */
export class BpLandscapeProfiles extends SceneFigure {
  static override styles = css`
    :host { display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); }
    .pair { display: grid; grid-template-columns: 1fr 1fr; margin: 0 -10px; }
    bp-line-chart { min-height: 140px; }
  `;
  protected override readonly patience = 50;

  #series({ total, parts, frame }: PointReading, axis: number): Series[] {
    const [along, centre] = axis ? (["alongY", frame.y] as const) : (["alongX", frame.x] as const);
    const x = total[along].map((_, step, all) => centre + frame.radius * ((2 * step) / (all.length - 1) - 1));
    const patterns = this.scene.subject.network.patterns("train");
    return [
      ...parts.map((part, at) => ({
        label: patterns[at]?.name ?? "",
        x,
        y: part[along],
        dashed: true,
        colour: seriesColour([0, 2, 3, 5][at] as number),
      })),
      { label: parts.length ? "sum" : this.scene.totalName, x, y: total[along], colour: "var(--ink)" },
    ];
  }

  /** More than two patterns would crowd the picture, so it then keeps only the one on the map. */
  #drawn(reading: PointReading, axis: number): Series[] {
    const all = this.#series(reading, axis);
    const lines = all.filter(
      (_, at) => all.length <= 3 || at === all.length - 1 || at === this.scene.chosen.pattern.value,
    );
    const [at, [min, max]] = [reading.at[axis] as number, spanOf(lines.map(({ x }) => x)) ?? [0, 0]];
    const top = spanOf(lines.map(({ y }) => y))?.[1] ?? 1;
    const cursor = { label: "", x: [at, at], y: [0, top], dashed: true, colour: "var(--mark)" };
    return at >= min && at <= max ? [...lines, cursor] : lines;
  }

  override render(): TemplateResult {
    const { scene } = this;
    const reading = scene.reading.value;
    const { labels } = scene.slice;
    const table = (reading: PointReading) => (): Table =>
      seriesTable(
        "Weight",
        labels.flatMap((label, axis) =>
          this.#series(reading, axis).map((line) => ({ ...line, label: `${line.label}, along ${label}` })),
        ),
      );
    return html`<bp-figure heading="One axis at a time" .table=${reading && table(reading)}>
      <div class="pair">${
        reading &&
        labels.map(
          (label, axis) => html`<bp-line-chart continuous x-label=${label} y-label=${scene.totalName}
            .series=${this.#drawn(reading, axis)}></bp-line-chart>`,
        )
      }</div>
    </bp-figure>`;
  }
}
customElements.define("bp-landscape-profiles", BpLandscapeProfiles);
