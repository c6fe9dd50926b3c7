import { BIAS, type Network } from "./network.ts";
import { isUnit, isWeight, type Selection } from "./selection.ts";

export type Notation = "delta" | "derivative";
export type Quantity = Selection["kind"] | (typeof OF_BIAS)[keyof typeof OF_BIAS];

const OF_BIAS = { weight: "bias", wed: "biasWed", change: "biasChange" } as const;

export interface Term {
  symbol: string;
  name: string;
  /** The engine's value times this is the value shown. */
  sign: 1 | -1;
}

const term = (symbol: string, name: string, sign: 1 | -1 = 1): Term => ({ symbol, name, sign });

const common = {
  weight: term("w", "weight"),
  change: term("Δw", "next change of the weight"),
  pss: term("pss", "sum of squared errors"),
  tss: term("test tss", "total sum of squares"),
};

/** What each quantity is called in the handbook's notation and in the lecture note's. */
export const TERMS: Record<Notation, Record<Quantity, Term>> = {
  delta: {
    ...common,
    net: term("net", "net input"),
    act: term("a", "activation"),
    target: term("t", "target"),
    error: term("error", "error"),
    delta: term("δ", "delta"),
    wed: term("wed", "wed of the weight"),
    bias: term("bias", "bias"),
    biasWed: term("wed", "wed of the bias"),
    biasChange: term("Δbias", "next change of the bias"),
  },
  derivative: {
    ...common,
    net: term("x", "summed input"),
    act: term("y", "output"),
    target: term("O", "correct output"),
    error: term("∂E/∂y", "∂E/∂y", -1),
    delta: term("∂E/∂x", "∂E/∂x", -1),
    wed: term("∂E/∂w", "∂E/∂w of the weight", -1),
    bias: term("θ", "threshold", -1),
    biasWed: term("∂E/∂θ", "∂E/∂θ of the threshold"),
    biasChange: term("Δθ", "next change of the threshold", -1),
  },
};

export function termOf(selection: Selection, notation: Notation): Term {
  return TERMS[notation][
    isWeight(selection) && selection.from === BIAS ? OF_BIAS[selection.kind] : selection.kind
  ];
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A selection in words: "Weight from A to hidden 1", "Delta of output for p11". */
export function inWords(selection: Selection, network: Network, notation: Notation, pattern: string): string {
  const name = capitalised(termOf(selection, notation).name);
  if (isWeight(selection)) {
    const receiver = network.unitName(selection.to, selection.receiver);
    if (selection.from === BIAS) return `${name} of ${receiver}`;
    return `${name} from ${network.unitName(selection.from, selection.sender)} to ${receiver}`;
  }
  if (selection.kind === "tss") return `${name}, with every pattern tested now`;
  const unit = isUnit(selection) ? ` of ${network.unitName(selection.pool, selection.unit)}` : "";
  return `${name}${unit}${pattern && ` for ${pattern}`}`;
}
