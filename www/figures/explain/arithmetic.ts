import { css, html, nothing, type TemplateResult } from "lit";
import type { Operation, Subject, Term } from "../../api/index.ts";
import { brief, counted, significant, whole } from "../../kit/format.ts";
import { inWords, TERMS, termOf } from "../../state/notation.ts";
import { isUnit, isWeight, type Selection, selectionOf } from "../../state/selection.ts";
import type { Store } from "../../state/store.ts";

/** Enough that the numbers on screen multiply out to the result's first three. */
const DIGITS = 4;

const NAMED: Partial<Record<Operation, string>> = {
  top: "largest",
  targetSum: "targets' sum",
  lrate: "lrate",
  momentum: "momentum",
  wdecay: "wdecay",
  flatspot: "flatspot",
  mu: "mu",
};

const CALLED: Partial<Record<Operation, [string, string]>> = {
  exp: ["exp(", ")"],
  tanh: ["tanh(", ")"],
  rectify: ["max(0, ", ")"],
  step: ["[", " > 0]"],
};

export const arithmeticStyles = css`
  .line { display: flex; flex-wrap: wrap; align-items: baseline; gap: 2px 3px; font: 17px/26px var(--serif);
    font-variant-numeric: tabular-nums lining-nums; }
  .summand { display: inline-flex; align-items: baseline; gap: 3px; }
  .sign { white-space: pre; }
  .number { display: inline-flex; flex-direction: column; align-items: center; gap: 0; min-width: 24px; min-height: 0; padding: 0 4px 2px;
    border: 0; border-radius: 6px; line-height: 22px; white-space: nowrap; }
  button.number { background: var(--sunken); }
  button.number:is(:hover, :focus-visible) { background: var(--glow); }
  .number small { max-width: 9em; overflow: hidden; text-overflow: ellipsis; color: var(--muted); font: 11.5px/13px var(--sans); }
  .number var { font-size: 13px; }
`;

/** Draws the terms of one explanation. Each that names a number of the lab is a button that lights it and opens it. */
export class Arithmetic {
  readonly #store: Store;
  readonly #subject: Subject;
  readonly #open: (subject: Subject) => void;
  readonly #openLastChange: () => void;

  constructor(store: Store, subject: Subject, open: (subject: Subject) => void, openLastChange: () => void) {
    this.#store = store;
    this.#subject = subject;
    this.#open = open;
    this.#openLastChange = openLastChange;
  }

  /** The formula with the network's numbers. */
  full(term: Term): unknown {
    const part = (at: number, tight = true): unknown => this.#operand(term.parts[at] as Term, tight);
    const called = CALLED[term.op];
    if (called) return [sign(called[0]), part(0, false), sign(called[1])];
    switch (term.op) {
      case "sum":
        return term.parts.map((summand, at) => this.#summand(summand, at));
      case "product":
        return term.parts.map((_, at) => [at ? sign("×") : nothing, part(at)]);
      case "difference":
        return [part(0, false), sign("−"), part(1)];
      case "quotient":
        return [part(0), sign("÷"), part(1)];
      case "negative":
        return [sign("−"), part(0)];
      case "square":
        return [part(0), sign("²")];
      default:
        return this.#number(term);
    }
  }

  /** The same with each summand or factor worked out; null if that would only repeat it. */
  halfway({ op, parts }: Term): string | null {
    const worked = parts.some((part) => part.parts.length > 0 && part.op !== "negative");
    const joint = { product: " × ", quotient: " ÷ ", sum: " + " }[op as string];
    if (!worked || !joint) return null;
    return parts
      .map(({ value }) => shown(value))
      .join(joint)
      .replaceAll("+ −", "− ");
  }

  #summand(term: Term, at: number): unknown {
    const negative = term.op === "negative";
    const inner = negative ? (term.parts[0] as Term) : term;
    const body = [
      negative ? sign("−") : at ? sign("+") : nothing,
      this.#operand(inner, negative && inner.op !== "product"),
    ];
    // A line breaks between short summands, not within them.
    return inner.parts.length <= 2 && inner.parts.every((part) => part.op !== "sum")
      ? html`<span class="summand">${body}</span>`
      : body;
  }

  #operand(term: Term, tight: boolean): unknown {
    const loose = term.op === "sum" || term.op === "difference" || term.op === "negative";
    return tight && loose ? [sign("("), this.full(term), sign(")")] : this.full(term);
  }

  #number(term: Term): TemplateResult {
    const { op, value, subject } = term;
    const content = html`${shown(value)}<small>${this.#caption(term)}</small>`;
    if (op === "lastChange" && this.#store.snapshot.value.progress.pattern !== null) {
      return html`<button class="number" title="Go back to just before the last update, to see its arithmetic"
        @click=${this.#openLastChange}>${content}</button>`;
    }
    if (!subject) return html`<span class="number">${content}</span>`;
    const { network, notation, highlight } = this.#store;
    const selection = selectionOf(subject);
    const name = inWords(selection, network, notation.value, this.#patternName(subject));
    const light = (): void => {
      highlight.value = [selection];
    };
    const dim = (): void => {
      highlight.value = [];
    };
    return html`<button class="number" title=${name} @click=${() => this.#open(subject)}
      @pointerenter=${light} @focus=${light} @pointerleave=${dim} @blur=${dim}>${content}</button>`;
  }

  #patternName({ set = "train", pattern = 0 }: Subject): string {
    return this.#store.network.patterns(set)[pattern]?.name ?? "";
  }

  #caption({ op, subject, count = 0 }: Term): unknown {
    const notation = this.#store.notation.value;
    if (op === "rest") return `${whole(count)} smaller`;
    if (op === "soFar") return `${counted(count, "pattern")} so far`;
    if (op === "lastChange")
      return html`last <var>${termOf(selectionOf(this.#subject), notation).symbol}</var>`;
    if (op === "lrate" && notation === "derivative") return html`<var>C</var>`;
    if (op === "complement") return html`1 − <var>${TERMS[notation].act.symbol}</var>`;
    if (!subject) return NAMED[op] ?? nothing;
    const selection = selectionOf(subject);
    const ofOtherPattern =
      !isWeight(selection) && (["wed", "tss"].includes(this.#subject.kind) || op === "earlier");
    const place =
      op === "copy" && isWeight(selection)
        ? `${selection.from} → ${selection.to}`
        : this.#unitName(selection);
    return html`<var>${termOf(selection, notation).symbol}</var> ${place} ${ofOtherPattern ? this.#patternName(subject) : ""}`;
  }

  /** Nothing for the unit that is being explained, or for the two ends of a wed. */
  #unitName(selection: Selection): string {
    const { kind, pool, unit, to, receiver } = this.#subject;
    if (!isUnit(selection) || kind === "wed") return "";
    const own = selection.pool === (pool ?? to) && selection.unit === (pool === undefined ? receiver : unit);
    return own ? "" : this.#store.network.unitName(selection.pool, selection.unit);
  }
}

function sign(text: string): TemplateResult {
  return html`<span class="sign">${text}</span>`;
}

/** Round numbers as they were typed, and others to a steady width. */
export function shown(value: number): string {
  return Number(value.toPrecision(DIGITS)) === value ? brief(value) : significant(value, DIGITS);
}
