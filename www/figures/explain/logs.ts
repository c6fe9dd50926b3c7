import { css, html, nothing, type TemplateResult } from "lit";
import type { Log, LogRequest, Subject } from "../../api/index.ts";
import "../../kit/figure.ts";
import { counted } from "../../kit/format.ts";
import { icon } from "../../kit/icons.ts";
import "../../kit/line-chart.ts";
import "../../kit/number.ts";
import "../../kit/segmented.ts";
import type { Table } from "../../kit/table-data.ts";
import { seriesColour } from "../../kit/theme.ts";
import { BIAS } from "../../state/network.ts";
import { inWords, termOf } from "../../state/notation.ts";
import { Query } from "../../state/query.ts";
import { isUnit, isWeight, selectionOf } from "../../state/selection.ts";
import { type Logging, MOST_LOGGED } from "../../state/view.ts";
import { LabFigure } from "../lab/lab-figure.ts";

const STRIDES = [
  { value: "epoch", label: "By epoch" },
  { value: "pattern", label: "By pattern" },
];

type Range = Pick<LogRequest, "from" | "to" | "every">;

/** Chosen weights and values over the whole run, as a chart and as CSV. Nothing needs choosing before the run. */
export class BpLogs extends LabFigure {
  static override properties = { ...LabFigure.properties, range: { state: true } };
  static override styles = css`
    .panel { display: grid; gap: 10px; grid-template-columns: minmax(0, 1fr); }
    @container (min-width: 800px) { .panel { grid-template-columns: 294px minmax(0, 1fr); } }
    bp-line-chart { min-height: 300px; }
    ul { display: grid; gap: 2px; margin: 0; padding: 0; list-style: none; }
    li { flex-wrap: nowrap; font-size: 13px; }
    li span { flex: 1; }
    li i { flex: none; width: 14px; height: 3px; border-radius: 2px; }
    .add { white-space: normal; }
  `;
  declare range?: Range;

  readonly #query = new Query(
    this,
    async (lab): Promise<Log & Logging> => {
      const logging = this.store.logging.peek();
      return {
        ...logging,
        ...(await lab.log({ ...logging, ...this.range, notation: this.store.notation.peek() })),
      };
    },
    () => [this.store.logging.value, this.store.notation.value, this.range],
  );

  #change(changes: Partial<Logging>): void {
    this.store.logging.value = { ...this.store.logging.value, ...changes };
  }

  /** The selection, with the focused pattern, if it can be added. */
  #candidate(): Subject | null {
    const { selection, focus, logging } = this.store;
    const chosen = selection.value;
    if (!chosen || chosen.kind === "tss" || logging.value.subjects.length >= MOST_LOGGED) return null;
    const subject: Subject = isWeight(chosen) ? { ...chosen, kind: "weight" } : { ...chosen, ...focus.value };
    return logging.value.subjects.some((other) => this.#name(other, "epoch") === this.#name(subject, "epoch"))
      ? null
      : subject;
  }

  #patternName({ kind, set = "train", pattern = 0 }: Subject, by: Logging["by"]): string {
    return by === "pattern" || kind === "weight"
      ? ""
      : (this.store.network.patterns(set)[pattern]?.name ?? "");
  }

  #name(subject: Subject, by: Logging["by"]): string {
    return inWords(
      selectionOf(subject),
      this.store.network,
      this.store.notation.value,
      this.#patternName(subject, by),
    );
  }

  /** "w A → hidden 1", "δ output p11" */
  #label(subject: Subject, by: Logging["by"]): string {
    const { network, notation } = this.store;
    const selection = selectionOf(subject);
    const sender =
      isWeight(selection) && selection.from !== BIAS
        ? `${network.unitName(selection.from, selection.sender)} →`
        : "";
    const unit = isWeight(selection)
      ? network.unitName(selection.to, selection.receiver)
      : isUnit(selection)
        ? network.unitName(selection.pool, selection.unit)
        : "";
    return [termOf(selection, notation.value).symbol, sender, unit, this.#patternName(subject, by)]
      .filter(Boolean)
      .join(" ");
  }

  #table({ epoch, pattern, values, subjects, by }: Log & Logging): Table {
    const patterns = this.store.network.patterns("train");
    const at = (row: number): (string | number | undefined)[] => [
      epoch[row],
      ...(by === "pattern" ? [patterns[pattern[row] as number]?.name] : []),
      ...values.map((column) => column[row]),
    ];
    const columns = [
      "epoch",
      ...(by === "pattern" ? ["pattern"] : []),
      ...subjects.map((subject) => this.#name(subject, by)),
    ];
    return { columns, rows: { length: epoch.length, at } };
  }

  #renderChoices(log?: Log): TemplateResult {
    const { subjects, by } = this.store.logging.value;
    const candidate = this.#candidate();
    const field = (key: keyof Range, label: string, shown?: number): TemplateResult =>
      html`<bp-number label=${label} whole min=${key === "every" ? 1 : 0} .value=${this.range?.[key] ?? shown ?? 0}
        @change=${(event: CustomEvent<number>) => (this.range = { ...this.range, [key]: event.detail })}></bp-number>`;
    return html`<section class="card stack" aria-label="What to log">
      <h2>What to log</h2>
      <ul>${subjects.map(
        (
          subject,
          at,
        ) => html`<li class="row"><i style="background: ${seriesColour(at)}"></i><span>${this.#name(subject, by)}</span>
          <button class="quiet small" aria-label="Remove ${this.#name(subject, by)}"
            @click=${() => this.#change({ subjects: subjects.filter((other) => other !== subject) })}>${icon("close")}</button></li>`,
      )}</ul>
      <button class="add" aria-disabled=${!candidate} @click=${() => candidate && this.#change({ subjects: [...subjects, candidate] })}>
        ${candidate ? `Add: ${this.#name(candidate, by)}` : "Add the selected value"}</button>
      <p class="note">${subjects.length < MOST_LOGGED ? "Select a weight or a unit's value in the network above, then add it." : "Remove one to add another."}</p>
      ${field("from", "From epoch", log?.epoch[0])}
      ${field("to", "To epoch", log && Math.ceil(log.epoch.at(-1) as number))}
      ${field("every", by === "epoch" ? "Epochs per row" : "Patterns per row", log?.every)}
      <button class="small" ?hidden=${!this.range} @click=${() => (this.range = undefined)}>Follow the run again</button>
    </section>`;
  }

  override render(): TemplateResult {
    const { store } = this;
    const { value: log, problem } = this.#query;
    const { epoch, reached } = store.snapshot.value.progress;
    const series = log?.subjects.map((subject, at) => ({
      label: this.#label(subject, log.by),
      x: log.epoch,
      y: log.values[at] as Float64Array,
    }));
    const choose = ({ detail }: CustomEvent<Logging["by"]>): void => {
      this.range = undefined;
      this.#change({ by: detail });
    };
    const byEpoch = log?.by === "epoch";
    const meaning = byEpoch
      ? "Each value is tested with its own pattern after the epoch."
      : "Each value is that of the pattern about to be learned from.";
    return html`<div class="panel">
      ${this.#renderChoices(log)}
      <bp-figure heading="Logs" .table=${log && (() => this.#table(log))}
        .caption=${log ? `${meaning} ${counted(log.epoch.length, "row")}.${reached ? "" : " Run the network to fill the log."}` : ""}>
        <bp-segmented slot="tools" label="Rows of the log" .choices=${STRIDES} .value=${store.logging.value.by} @change=${choose}></bp-segmented>
        ${problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing}
        ${
          series
            ? html`<bp-line-chart x-label="epoch" y-label="value" .series=${series} ?continuous=${!byEpoch} ?seekable=${byEpoch}
                .marker=${byEpoch && reached ? epoch : undefined} @seek=${(event: CustomEvent<number>) => store.seek(event.detail)}></bp-line-chart>`
            : nothing
        }
      </bp-figure>
    </div>`;
  }
}
customElements.define("bp-logs", BpLogs);
