import { bisectCenter, bisectLeft, max, minIndex } from "d3-array";
import { css, html, type TemplateResult } from "lit";
import type { Run, SweepCell } from "../../api/index.ts";
import { linearScale, logScale, MARGIN, type Span } from "../../kit/axes.ts";
import { pointerAt } from "../../kit/canvas.ts";
import "../../kit/figure.ts";
import { whole } from "../../kit/format.ts";
import "../../kit/line-chart.ts";
import "../../kit/segmented.ts";
import { roundDomain, type Series, seriesTable, spanOf } from "../../kit/series.ts";
import type { Findings } from "../../state/experiment/study.ts";
import { look, OUTCOMES } from "./look.ts";
import { StudyFigure } from "./study-figure.ts";

const NAMES = ["5%", "25%", "median", "75%", "95%"];
const SCALES = [
  { value: false, label: "Linear" },
  { value: true, label: "Log" },
];
/** A curve this many pixels from the pointer is the one meant. */
const NEAR = 8;
/** A median that falls by more than this factor is drawn on a log scale. */
const STEEP = 200;

/** The spread of every run's learning curve, with the first runs drawn one by one. */
export class BpFan extends StudyFigure {
  static override properties = { ...StudyFigure.properties, log: { state: true }, near: { state: true } };
  static override styles = [look, css`bp-line-chart { min-height: var(--plot-height, 190px); }`];
  /** Until the reader chooses, the scale suits the curves. */
  declare log?: boolean;
  /** The run under the pointer. */
  declare near?: number;

  get #isLog(): boolean {
    const [least, most] = spanOf((this.study.shown as SweepCell).fan.percentiles.slice(2, 3), true) ?? [1, 1];
    return this.log ?? most > STEEP * least;
  }

  #domains({ fan, solved, count, runs }: SweepCell): [Span, Span] {
    const last = solved < count ? fan.epochs.at(-1) : max(runs, (run) => run.epoch);
    const reach = fan.epochs[bisectLeft(fan.epochs, last ?? 1)] ?? 1;
    const typical = fan.percentiles.slice(0, 4);
    // A run on its way to diverging must not flatten all the others.
    const ceiling =
      (this.#isLog ? 1e3 : 3) * (spanOf(typical.map((curve) => curve.subarray(0, 1)))?.[1] ?? 1);
    const [low, high] = spanOf(fan.percentiles, this.#isLog) ?? [0.1, 1];
    return [[0, reach], roundDomain([[Math.min(low, ceiling), Math.min(high, ceiling)]], this.#isLog)];
  }

  #nearest(event: MouseEvent, { fan, runs }: SweepCell, [across, up]: [Span, Span]): number | undefined {
    const { clientWidth, clientHeight } = event.currentTarget as Element;
    const [left, top] = pointerAt(event);
    const epoch = linearScale(across, [MARGIN.left, clientWidth - MARGIN.right]).invert(left);
    const y = (this.#isLog ? logScale : linearScale)(up, [clientHeight - MARGIN.bottom, MARGIN.top]);
    const mark = bisectCenter(fan.epochs, epoch);
    const distances = fan.samples.map((curve, run) =>
      epoch < 0 || epoch > (runs[run] as Run).epoch ? Infinity : Math.abs(y(curve[mark] as number) - top),
    );
    const run = minIndex(distances);
    return (distances[run] ?? Infinity) <= NEAR ? run : undefined;
  }

  #series({ fan, runs }: SweepCell, reach: number): Series[] {
    const upTo = (epoch: number): number[] => fan.epochs.slice(0, bisectLeft(fan.epochs, epoch) + 1);
    const x = upTo(reach);
    const [p5, p25, median = [], p75, p95] = fan.percentiles.map((curve) => curve.subarray(0, x.length));
    const colour = OUTCOMES.ecrit.colour;
    const samples = fan.samples.map((y, index) => {
      const { seed, epoch, stopped } = runs[index] as Run;
      const faint = index !== this.near;
      const plain = stopped === "ecrit" ? "var(--axis)" : OUTCOMES[stopped].colour;
      const x = upTo(epoch).map((mark) => Math.min(mark, epoch));
      return { label: `seed ${seed}`, x, y, faint, colour: faint ? plain : "var(--ink)" };
    });
    return [
      { label: "", x, y: [], low: p5, high: p95, colour, faint: true },
      ...samples,
      { label: "median", x, y: median, low: p25, high: p75, colour },
    ];
  }

  override render(): TemplateResult {
    const cell = this.study.shown as SweepCell;
    const { fan, runs } = cell;
    const domains = this.#domains(cell);
    const ecrit = this.study.present("ecrit", (this.study.findings.value as Findings).design) as number;
    const lines = fan.percentiles.map((y, order) => ({ label: NAMES[order] as string, x: fan.epochs, y }));
    // A finger reads the values instead: it cannot see which curve it would open.
    const open = (event: PointerEvent): void => {
      const run = runs[this.#nearest(event, cell, domains) ?? -1];
      if (run && event.pointerType !== "touch") this.choose(cell, run.seed);
    };
    return html`<bp-figure heading="Learning curves" .table=${() => seriesTable("epoch", lines)}
      caption="Bands hold 50% and 90% of all runs. Click one of the first ${whole(fan.samples.length)} curves to open it.">
      <bp-segmented slot="tools" label="Scale of tss" .choices=${SCALES} .value=${this.#isLog}
        @change=${(event: CustomEvent<boolean>) => (this.log = event.detail)}></bp-segmented>
      <bp-line-chart x-label="epoch" y-label="tss" ?log=${this.#isLog} .series=${this.#series(cell, domains[0][1])}
        .xDomain=${domains[0]} .yDomain=${domains[1]} .rules=${ecrit > 0 ? [{ y: ecrit, label: "ecrit" }] : []}
        @pointermove=${(event: PointerEvent) => (this.near = this.#nearest(event, cell, domains))}
        @pointerleave=${() => (this.near = undefined)} @click=${open}></bp-line-chart>
    </bp-figure>`;
  }
}
customElements.define("bp-fan", BpFan);
