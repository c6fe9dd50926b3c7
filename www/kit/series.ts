import { bisectCenter, nice } from "d3-array";
import type { Scale, Span } from "./axes.ts";
import type { Table } from "./table-data.ts";

/** One line. `x` ascends; NaN in `y` leaves a gap. */
export interface Series {
  label: string;
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  /** A band around the line. */
  low?: ArrayLike<number>;
  high?: ArrayLike<number>;
  colour?: string;
  dashed?: boolean;
  /** Thin and unlabelled, as one of a crowd. */
  faint?: boolean;
}

/** The index of the sample nearest to `x`, or −1 if the series does not reach there. */
export function sampleAt(series: Series, x: number): number {
  const { length } = series.x;
  const within = length > 0 && x >= (series.x[0] as number) && x <= (series.x[length - 1] as number);
  return within ? bisectCenter(series.x, x) : -1;
}

/** The least and greatest finite values (positive ones, for a log scale), or null if there are none. */
export function spanOf(lists: ArrayLike<number>[], log = false): Span | null {
  let [min, max] = [Infinity, -Infinity];
  for (const list of lists) {
    for (let index = 0; index < list.length; index++) {
      const value = list[index] as number;
      if (!Number.isFinite(value) || (log && value <= 0)) continue;
      min = Math.min(min, value);
      max = Math.max(max, value);
    }
  }
  return min <= max ? [min, max] : null;
}

/** Round limits that cover the values, and zero too on a linear scale. */
export function roundDomain(lists: ArrayLike<number>[], log: boolean): Span {
  const [min, max] = spanOf(lists, log) ?? [log ? 0.1 : 0, 1];
  if (!log) return nice(Math.min(0, min), Math.max(0, max) || (min < 0 ? 0 : 1), 5);
  const low = Math.floor(Math.log10(Math.max(min, 1e-300)));
  return [10 ** low, Math.max(10 ** (low + 1), max * 1.3)];
}

function point(x: number, y: number): string {
  return `${x.toFixed(1)},${y.toFixed(1)}`;
}

/** SVG path data for the part of a line between two values of x. */
export function linePath(series: Series, x: Scale, y: Scale, from = -Infinity, to = Infinity): string {
  let path = "";
  let drawing = false;
  for (let index = 0; index < series.x.length; index++) {
    const [at, value] = [series.x[index] as number, series.y[index] as number];
    const shown = at >= from && at <= to && Number.isFinite(value);
    if (shown) path += drawing ? `L${point(x(at), y(value))}` : `M${point(x(at), y(value))}h0`;
    drawing = shown;
  }
  return path;
}

export function bandPath({ x: at, low, high }: Series, x: Scale, y: Scale): string {
  if (!low || !high) return "";
  const edge = (values: ArrayLike<number>): string[] =>
    Array.from(values).flatMap((value, index) =>
      Number.isFinite(value) ? point(x(at[index] as number), y(value)) : [],
    );
  const points = [...edge(high), ...edge(low).reverse()];
  return points.length ? `M${points.join("L")}Z` : "";
}

/** The numbers behind a chart, for its figure's table. */
export function seriesTable(xLabel: string, series: Series[]): Table {
  const xs = [...new Set(series.flatMap((line) => Array.from(line.x)))].sort((a, b) => a - b);
  const at = (row: number): (number | null)[] => {
    const x = xs[row] as number;
    const values = series.map((line) => {
      const index = sampleAt(line, x);
      return line.x[index] === x ? (line.y[index] as number) : null;
    });
    return [x, ...values];
  };
  return { columns: [xLabel, ...series.map((line) => line.label)], rows: { length: xs.length, at } };
}
