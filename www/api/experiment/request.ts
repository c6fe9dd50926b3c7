import { BpError } from "../errors.ts";

export const MOST_RUNS = 100_000;

export interface RunsRequest {
  /** The seeds, or a count n for the seeds 1 to n. */
  seeds: ArrayLike<number> | number;
  /** A run that has not reached ecrit by then is unsolved. */
  epochs: number;
}

export function checkKeys(place: string, request: object, known: string[]): void {
  if (typeof request !== "object" || request === null)
    throw new BpError(`${place}: expected an object such as { seeds: [1, 2, 3], epochs: 1000 }`);
  const unknown = Object.keys(request).find((key) => !known.includes(key));
  if (unknown !== undefined)
    throw new BpError(`${place}: unknown field \`${unknown}\`, expected one of ${known.join(", ")}`);
}

export function wholeNumber(place: string, value: unknown, least = 0): number {
  if (Number.isSafeInteger(value) && (value as number) >= least) return value as number;
  throw new BpError(`${place}: must be a whole number, ${least} or more and below 2^53`);
}

export function checkLimit(place: string, count: number, limit: number, things: string): void {
  const [asked, most] = [count, limit].map((number) => number.toLocaleString("en"));
  if (count > limit) throw new BpError(`${place}: ${asked} ${things} is over the limit of ${most}`);
}

/** A checked copy of the seeds, each of which will be run under so many settings. */
export function seedsOf(seeds: RunsRequest["seeds"], settings = 1): Float64Array {
  const isCount = typeof seeds === "number";
  const length = isCount ? wholeNumber("seeds", seeds, 1) : typeof seeds === "object" && seeds?.length;
  if (!length) throw new BpError("seeds: expected a count, or a list of at least one seed");
  checkLimit("seeds", length * settings, MOST_RUNS, "runs");
  return new Float64Array(length).map((_, index) =>
    isCount ? index + 1 : wholeNumber(`seeds[${index}]`, seeds[index]),
  );
}
