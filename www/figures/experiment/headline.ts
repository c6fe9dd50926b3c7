import { css, html, nothing, type TemplateResult } from "lit";
import type { Stopped, SweepCell } from "../../api/index.ts";
import { brief, counted, significant, whole } from "../../kit/format.ts";
import { settingLabel } from "../../state/experiment/factors.ts";
import type { Findings } from "../../state/experiment/study.ts";
import { OUTCOMES, percent } from "./look.ts";
import { StudyFigure } from "./study-figure.ts";

/** The result in a sentence, for a screen reader. */
export function verdict({ solved, count, share, epochs }: SweepCell): string {
  const median = epochs.median === null ? "" : ` The median is ${counted(epochs.median, "epoch")}.`;
  return `${whole(solved)} of ${counted(count, "run")} solved, ${percent(share.value)}.${median}`;
}

/** The few numbers that sum up the setting on show. */
export class BpHeadline extends StudyFigure {
  static override styles = css`
    .card { display: grid; gap: 8px; }
    .facts { display: grid; grid-template-columns: repeat(auto-fit, minmax(200px, 1fr)); gap: 8px 24px; }
    b { font: 700 30px/1.15 var(--serif); font-variant-numeric: lining-nums tabular-nums; }
    .bar { display: flex; gap: 2px; height: 8px; }
    .bar i { min-width: 3px; border-radius: 3px; }
    .key { gap: 0 16px; }
    .key i { display: inline-block; width: 9px; height: 9px; margin-right: 5px; border-radius: 2px; }
  `;

  #epochsNote({ epochs, medianIfSolved, solved, count }: SweepCell): string {
    if (solved === 0) return "No run reached the criterion.";
    const among = solved < count ? `median of the solved alone, ${whole(medianIfSolved)}.` : "";
    if (epochs.median === null) return `Fewer than half were solved; ${among}`;
    const upper = epochs.p75 === null ? "unsolved" : whole(epochs.p75);
    return `Quartiles ${whole(epochs.p25)} and ${upper}${among ? `; ${among}` : "."}`;
  }

  override render(): TemplateResult {
    const cell = this.study.shown as SweepCell;
    const { design } = this.study.findings.value as Findings;
    const { share, epochs, tss, test, setting } = cell;
    const counts: [Stopped, number][] = [
      ["ecrit", cell.solved],
      ["epochs", cell.unsolved],
      ["diverged", cell.diverged],
    ];
    const ecrit = this.study.present("ecrit", design) as number;
    const meanings = {
      ecrit: `: tss below ${brief(ecrit)}`,
      epochs: ` after ${counted(design.epochs, "epoch")}`,
      diverged: "",
    };
    const error = (value: number | null): string => (value === null ? "diverged" : significant(value));
    const fact = (value: string, name: string, note: string): TemplateResult =>
      html`<div><p><b>${value}</b> ${name}</p><p class="note">${note}</p></div>`;
    const errors = test ?? tss;
    return html`<section class="card" role="group" aria-label="Summary">
      ${Object.keys(setting).length > 0 ? html`<h2>With ${settingLabel(setting)}</h2>` : nothing}
      <div class="facts">
        ${fact(percent(share.value), "solved", `95% interval ${percent(share.low)} to ${percent(share.high)}, from ${counted(cell.count, "run")}.`)}
        ${fact(epochs.median === null ? `>${whole(design.epochs)}` : whole(epochs.median), "epochs, median", this.#epochsNote(cell))}
        ${test ? fact(error(tss.median), "final tss, median", "Of the training patterns.") : nothing}
        ${fact(error(errors.median), test ? "test tss, median" : "final tss, median", `5th to 95th percentile: ${error(errors.p5)} to ${error(errors.p95)}.`)}
      </div>
      <div class="bar">
        ${counts.map(([how, count]) => (count ? html`<i style="flex: ${count}; background: ${OUTCOMES[how].colour}"></i>` : nothing))}
      </div>
      <p class="row key note">${counts.map(
        ([how, count]) =>
          html`<span><i style="background: ${OUTCOMES[how].colour}"></i>${whole(count)} ${OUTCOMES[how].word}${meanings[how]}</span>`,
      )}</p>
    </section>`;
  }
}
customElements.define("bp-headline", BpHeadline);
