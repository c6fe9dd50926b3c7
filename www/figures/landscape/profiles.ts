import { css, html, type TemplateResult } from "lit";
import "../../kit/figure.ts";
import "../../kit/line-chart.ts";
import { type Series, seriesTable } from "../../kit/series.ts";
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
      { label: "sum", x, y: total[along], colour: "var(--ink)" },
    ];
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
            .series=${this.#series(reading, axis)} .marker=${Math.abs((reading.at[axis] as number) - (axis ? reading.frame.y : reading.frame.x)) <= reading.frame.radius ? reading.at[axis] : undefined}></bp-line-chart>`,
        )
      }</div>
    </bp-figure>`;
  }
}
customElements.define("bp-landscape-profiles", BpLandscapeProfiles);
