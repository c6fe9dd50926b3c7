import type { Quantiles, SweepCell } from "../../api/index.ts";
import { significant, whole } from "../../kit/format.ts";
import { percent } from "./look.ts";

/** A value with the ends of its bar. Null is beyond the top: unsolved, or diverged. */
export type Reading = readonly [low: number | null, value: number | null, high: number | null];

/** Something to plot for each setting of a sweep. */
export interface Measure {
  heading: string;
  /** Its name among the choices. */
  label: string;
  axis: string;
  bars: string;
  /** What a missing value means. */
  beyond: string;
  read(cell: SweepCell): Reading;
  format(value: number): string;
}

function quartiles(of: Quantiles | null): Reading {
  return of ? [of.p25, of.median, of.p75] : [null, null, null];
}

const error = {
  bars: "quartiles",
  beyond: "diverged",
  format: (value: number): string => significant(value, 2),
};

export const MEASURES = {
  share: {
    heading: "Share solved",
    label: "Solved",
    axis: "% solved",
    bars: "95% intervals",
    beyond: "",
    read: ({ share }) => [100 * share.low, 100 * share.value, 100 * share.high],
    format: (value) => percent(value / 100, 0),
  },
  epochs: {
    heading: "Speed",
    label: "Epochs",
    axis: "median epochs",
    bars: "quartiles",
    beyond: "most unsolved",
    read: ({ epochs }) => quartiles(epochs),
    format: whole,
  },
  tss: {
    ...error,
    heading: "Error",
    label: "tss",
    axis: "median final tss",
    read: ({ tss }) => quartiles(tss),
  },
  test: {
    ...error,
    heading: "Error",
    label: "Test",
    axis: "median test tss",
    read: ({ test }) => quartiles(test),
  },
} satisfies Record<string, Measure>;

export type MeasureName = keyof typeof MEASURES;
