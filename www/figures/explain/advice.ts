import type { Finding, UnitRef } from "../../api/index.ts";
import type { AllOptions } from "../../api/snapshot.ts";
import { brief, significant, whole } from "../../kit/format.ts";
import type { Network } from "../../state/network.ts";

export interface Advice {
  title: string;
  evidence: string;
  remedy: string;
}

const LIST = new Intl.ListFormat("en");

function tooFast({ lrate, momentum, wdecay }: AllOptions): string {
  if (wdecay >= 2) return `Lower wdecay: at ${brief(wdecay)} each step of decay overshoots zero.`;
  if (momentum >= 1) return "Set momentum below 1, so that old steps fade.";
  return `Try lrate ${brief(lrate / 2, 2)}${momentum > 0 ? ", or less momentum" : ""}.`;
}

function plateauRemedy(
  { solved, tried }: Extract<Finding, { kind: "plateau" }>,
  { lrate, wdecay }: AllOptions,
): string {
  if (lrate === 0) return "lrate is 0, so nothing is learned. Raise it.";
  if (solved > 0) return `${solved} of ${tried} other starts reach the criterion, so try New start.`;
  const others = tried > 0 ? `None of ${tried} other starts reaches the criterion either. ` : "";
  return `${others}${wdecay > 0 ? "Try less wdecay, which holds the weights back." : "Try another lrate, or a network with more units or biases."}`;
}

/** A finding in words: what was seen, and what to try. */
export function adviceOf(finding: Finding, network: Network, options: AllOptions): Advice {
  const units = (list: UnitRef[], count = list.length): string => {
    const names = list.map(({ pool, unit }) => network.unitName(pool, unit));
    return LIST.format(count > names.length ? [...names, `${whole(count - names.length)} more`] : names);
  };
  const patterns = (list: number[]): string =>
    LIST.format(list.map((at) => network.patterns("train")[at]?.name ?? ""));
  switch (finding.kind) {
    case "divergence":
      return {
        title: "The run diverges",
        evidence:
          finding.epoch === null
            ? `Each step overshoots, and tss keeps growing, to ${significant(finding.tss)} and beyond.`
            : `Each step overshoots by more than the last, until the numbers pass 1e30 after epoch ${whole(finding.epoch)}.`,
        remedy: `${tooFast(options)} Then Reset.`,
      };
    case "oscillation":
      return {
        title: "The weights oscillate",
        evidence: `They keep jumping to and fro without getting anywhere, with tss between ${significant(finding.low)} and ${significant(finding.high)}.`,
        remedy: tooFast(options),
      };
    case "saturation":
      return {
        title: "Some units are saturated",
        evidence: `The slope at ${units(finding.units, finding.count)} is ${significant(finding.slope, 2)} or less, so almost no error gets through.`,
        remedy:
          "Start again with a smaller wrange or lrate. Cross-entropy frees an output, and flatspot a hidden unit.",
      };
    case "twins":
      return {
        title: "Hidden units are identical",
        evidence: `Every pattern gives ${units(finding.units)} the same activation, so they learn alike and act as one unit.`,
        remedy: "Break the tie: edit one of their weights, or use New start with wrange above 0.",
      };
    case "contradiction":
      return {
        title: "Patterns contradict each other",
        evidence: `Patterns ${patterns(finding.patterns)} have the same input and different targets, so no weights can bring tss below ${significant(finding.floor)}.`,
        remedy: "Correct the patterns, add an input that tells them apart, or raise ecrit.",
      };
    case "inseparable":
      return {
        title: "One layer cannot separate these patterns",
        evidence: `No straight boundary splits ${patterns(finding.patterns)} as ${units([finding.output])} needs, and this network can draw no other kind.`,
        remedy: "Add a pool of non-linear hidden units.",
      };
    case "plateau":
      return {
        title: "The error has levelled off",
        evidence: `A copy trained on to epoch ${whole(finding.epoch)} still has tss ${significant(finding.tss)}. That may be the floor of a valley or a very long flat stretch.`,
        remedy: plateauRemedy(finding, options),
      };
  }
}
