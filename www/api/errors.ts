/** Bad input. The message names the place and the cause, and the lab is unchanged. */
export class BpError extends Error {
  override name = "BpError";
}

/** Calls into the engine, which throws its errors as text. */
export function checked<Result>(call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    throw typeof error === "string" ? new BpError(error) : error;
  }
}

/**
 * An argument as JSON for the engine, which checks it. Plain JSON would turn NaN into `null`, which is
 * a legal target, so it crosses as text and is refused with its place.
 */
export function json(argument: unknown): string {
  try {
    return (
      JSON.stringify(argument ?? null, (_, value: unknown) => {
        if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
        return ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
      }) ?? "null"
    );
  } catch (error) {
    throw new BpError(`argument: it is not plain data (${(error as Error).message})`);
  }
}
