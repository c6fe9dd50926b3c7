import type { Activation, Rule } from "../../api/index.ts";
import type { Notation } from "../../state/notation.ts";

/** In delta notation, then in derivative notation, written for `math`. */
type Both = readonly [string, string];

const DX = "∂~E/∂~x_i";
const BACK: Both = ["Σ_k δ_k w_ki", "Σ_k ∂~E/∂~x_k w_ki"];
const MISS: Both = ["t_i − a_i", "y_i − O_i"];
const DELTA: Both = ["δ_i", DX];
const ERROR: Both = ["error_i", "∂~E/∂~y_i"];

const FLAT: Both = ["1", "1"];
const SLOPES: Record<Activation, Both> = {
  logistic: ["a_i ( 1 − a_i )", "y_i ( 1 − y_i )"],
  tanh: ["( 1 − a_i^2 )", "( 1 − y_i^2 )"],
  relu: ["[ net_i > 0 ]", "[ x_i > 0 ]"],
  linear: FLAT,
  threshold: FLAT,
  softmax: FLAT,
};

const FIXED: Partial<Record<Rule, Both>> = {
  context: ["a_i = mu · a_i^before + a_copied^before", "y_i = mu · y_i^before + y_copied^before"],
  net: ["net_i = Σ_j w_ij a_j + bias_i", "x_i = Σ_j w_ij y_j − θ_i"],
  logistic: ["a_i = 1/1~+~e^−;net_i", "y_i = 1/1~+~e^−;x_i"],
  linear: ["a_i = net_i", "y_i = x_i"],
  tanh: ["a_i = tanh ( net_i )", "y_i = tanh ( x_i )"],
  relu: ["a_i = max ( 0 , net_i )", "y_i = max ( 0 , x_i )"],
  threshold: ['a_i = 1 "if net_i > 0 , "else 0', 'y_i = 1 "if x_i > 0 , "else 0'],
  softmax: ["a_i = e^net_i/Σ_k~e^net_k", "y_i = e^x_i/Σ_k~e^x_k"],
  softmaxDelta: ["δ_i = t_i − a_i Σ_k t_k", `${DX} = y_i Σ_k O_k − O_i`],
  pss: ["pss = Σ_i ( t_i − a_i )^2", "pss = 2 E = Σ_i ( y_i − O_i )^2"],
  tss: ["tss = Σ_patterns pss", "tss = Σ_patterns pss"],
};

/** What decides the form of a formula. For a weight, the unit is its receiver. */
export interface Situation {
  activation: Activation;
  /** Whether error comes back to it from later pools. */
  sends: boolean;
  flatspot: boolean;
  /** Whether it is an output under cross-entropy, where f′ cancels. */
  cancels: boolean;
  isBias: boolean;
}

/** The general formula of a rule, or null where a number is simply given. */
export function formulaOf(
  rule: Rule,
  notation: Notation,
  { activation, sends, flatspot, cancels, isBias }: Situation,
): string | null {
  const pick = (both: Both): string => both[notation === "delta" ? 0 : 1];
  const [delta, miss, back, slope] = [DELTA, MISS, BACK, SLOPES[activation]].map(pick);
  const outputError = sends ? `${miss} + ${back}` : miss;
  const w = isBias ? pick(["bias_i", "θ_i"]) : "w_ij";
  const sent = isBias ? pick(["1", "( − 1 )"]) : pick(["a_j", "y_j"]);
  const wed = pick(["wed", `∂~E/∂~${w}`]);
  switch (rule) {
    case "hiddenError":
      return `${pick(ERROR)} = ${back}`;
    case "outputError":
      return `${pick(ERROR)} = ${outputError}`;
    case "hiddenDelta":
      return `${delta} = ( ${back} ) · ${flatspot ? `( ${slope} + flatspot )` : slope}`;
    case "outputDelta":
      return `${delta} = ( ${outputError} ) · ${slope}`;
    case "crossEntropyDelta":
      return `${delta} = ${miss}${sends ? ` + ( ${back} ) · ${slope}` : ""}`;
    case "share": {
      const toNet = cancels ? delta : pick(["error_i · f′ ( net_i )", "∂~E/∂~y_i · ∂~y_i/∂~x_i"]);
      return pick([`− ∂~E/∂~${w} = ${toNet} · ${sent}`, `${wed} = ${toNet} · ∂~x_i/∂~${w}`]);
    }
    case "wed":
      return `${wed} = Σ_patterns ${delta} · ${sent}`;
    case "linkedWed":
      return `${wed} = Σ_copies Σ_patterns ${delta} · ${sent}`;
    case "change":
      return `Δ${w} = ${pick(["lrate", "− C"])} · ${wed} − wdecay · ${w} + momentum · Δ${w}^last`;
    default: {
      const both = FIXED[rule];
      return both ? pick(both) : null;
    }
  }
}
