import { nice } from "d3-array";
import { css, html, type TemplateResult } from "lit";
import "../../kit/figure.ts";
import { whole } from "../../kit/format.ts";
import "../../kit/line-chart.ts";
import { seriesTable } from "../../kit/series.ts";
import { Query } from "../../state/query.ts";
import { LabFigure } from "../lab/lab-figure.ts";

/** Error per pattern on the training and the held-out patterns. Dragging along it takes the lab to that epoch. */
export class BpTestCurve extends LabFigure {
  static override styles = css`
    :host { display: grid; }
    bp-line-chart { min-height: 240px; }
  `;
  readonly #curve = new Query(this, (lab) => lab.testCurve());

  override render(): TemplateResult {
    const { store } = this;
    const { progress, options } = store.snapshot.value;
    const { epoch = [], train = [], test = [], best = null } = this.#curve.value ?? {};
    const series = [
      { label: "training", x: epoch, y: train },
      { label: "held out", x: epoch, y: test },
    ];
    const verdict = best === null ? "" : `Their error was least at epoch ${whole(best)}.`;
    return html`<bp-figure heading="Test curve" .table=${() => seriesTable("epoch", series)}
      caption="The held-out patterns are never trained on. ${verdict}">
      <button slot="tools" class="quiet small" title="Logarithmic scale" aria-pressed=${store.log.value}
        @click=${() => (store.log.value = !store.log.value)}>log</button>
      <bp-line-chart seekable .log=${store.log.value} x-label="epoch" y-label="tss per pattern" .series=${series}
        .xDomain=${nice(0, Math.max(progress.reached, Math.min(options.nepochs, 100)), 5)}
        .marker=${progress.reached ? progress.epoch : undefined} .reach=${progress.reached}
        @seek=${(event: CustomEvent<number>) => store.seek(event.detail)}></bp-line-chart>
    </bp-figure>`;
  }
}
customElements.define("bp-test-curve", BpTestCurve);
