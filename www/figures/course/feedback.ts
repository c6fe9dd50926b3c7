/** What a reader is told about a number: the mistake behind a wrong one, and the working of the right one. */

import { css, html, nothing, type TemplateResult } from "lit";
import type { Mark, Measured, Slip } from "../../api/index.ts";
import type { Store } from "../../state/store.ts";
import { Arithmetic, arithmeticStyles, shown } from "../explain/arithmetic.ts";

const SLIPS: Record<Slip, string> = {
  sign: "The size is right, but the sign is wrong.",
  notation: "The size is right, but that is its sign in the other notation.",
  slope: "You have left out f′, the slope of the activation function. For the logistic it is a(1 − a).",
  bias: "You have left out the bias. It is added to the net input like any other term.",
  double:
    "That is twice the right size. Squaring gives a factor of 2 in the slope of tss, but δ and wed leave it out.",
  half: "That is half the right size. Check for a factor of ½ that does not belong.",
  unsquashed: "That is the net input. Put it through the activation function.",
  close: "That is close. Keep more digits as you work.",
};

export const feedbackStyles = [
  arithmeticStyles,
  css`
    .verdict { font-size: 14.5px; }
    .verdict b { margin-right: 4px; }
    .right b, .given b { color: var(--accent); }
    .wrong b { color: var(--danger); }
    .working { display: grid; gap: 4px; }
    input[type="text"] { min-height: 32px; padding: 0 9px; font-size: 16px; }
  `,
];

export function adviceOn({ slip, remark, measured }: Mark): string {
  if (!slip) return remark ?? "";
  const { subject, derivative } = measured as Measured;
  if (slip === "bias" && derivative)
    return "You have left out the threshold. It is subtracted from the summed input.";
  if (slip === "double" && !["delta", "share", "wed", "change", "error"].includes(subject?.kind ?? ""))
    return "That is twice the right size.";
  if (slip !== "notation") return SLIPS[slip];
  if (subject?.kind === "weight") return `${SLIPS.notation} A threshold is minus the bias.`;
  if (subject?.kind === "change") return SLIPS.sign;
  return `${SLIPS.notation} δ starts from target − output, and the derivatives of E from output − target.`;
}

/** The right number, worked out from the network's own. */
export function working(store: Store, { value, subject, explanation }: Measured): TemplateResult {
  const result = html`<b class="model">${shown(value)}</b>`;
  if (!subject || !explanation?.term.parts.length) return html`<p class="line">The answer is ${result}</p>`;
  const arithmetic = new Arithmetic(
    store,
    subject,
    () => {},
    () => {},
  );
  const halfway = arithmetic.halfway(explanation.term);
  return html`<div class="working">
    <p class="line">${arithmetic.full(explanation.term)}</p>
    <p class="line">${halfway ? html`<span>= ${halfway}</span>` : nothing}<span>= ${result}</span></p>
  </div>`;
}
