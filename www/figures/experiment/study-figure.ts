import { html, type TemplateResult } from "lit";
import type { SweepCell } from "../../api/index.ts";
import { BpElement } from "../../kit/element.ts";
import type { Study } from "../../state/experiment/study.ts";
import { pause } from "../../state/latest.ts";

export interface RunChoice {
  cell: SweepCell;
  seed: number;
}

/** An element that draws, or controls, the study that it is given. */
export class StudyFigure extends BpElement {
  static override properties = { study: { attribute: false } };
  declare study: Study;

  /** Each figure takes in new findings in a task of its own. The one being operated answers at once. */
  protected override async scheduleUpdate(): Promise<void> {
    if (!this.matches(":focus-within")) await pause(0);
    super.scheduleUpdate();
  }

  /** Meanwhile the page may have dropped it, because the findings hold nothing for it. */
  protected override shouldUpdate(): boolean {
    return this.isConnected;
  }

  /** Asks the enclosing `<bp-experiment>` to open a run. */
  protected choose(cell: SweepCell, seed: number): void {
    this.dispatchEvent(new CustomEvent<RunChoice>("run-choice", { detail: { cell, seed }, bubbles: true }));
  }

  /** A real link where the run has a short address, so that it can be copied or opened in a new tab. */
  protected runLink(cell: SweepCell, seed: number, text: string): TemplateResult {
    const href = this.study.shortAddress(cell, seed);
    const label = `Open seed ${seed} in the workbench`;
    const open = (event: MouseEvent): void => {
      if (href && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
      event.preventDefault();
      this.choose(cell, seed);
    };
    return href
      ? html`<a class="run" href=${href} title=${label} aria-label=${label} @click=${open}>${text}</a>`
      : html`<button class="run" title=${label} aria-label=${label} @click=${open}>${text}</button>`;
  }
}
