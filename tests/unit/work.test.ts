import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { MAX_FILE_BYTES } from "../../www/api/files/packing.ts";
import { parseRoute } from "../../www/state/address.ts";
import { Latest } from "../../www/state/latest.ts";
import { linkTo, readLink } from "../../www/state/link.ts";
import { readWork, readWorkFile, writeWork } from "../../www/state/work.ts";

const work = { lab: '{"weights":[-0.0,"δ"]}', preset: "xor", view: { picture: "matrix" } };
const parameterOf = (hash) => parseRoute(hash).query.get("work");

test("a link gives back the work that it was made from", async () => {
  const hash = await linkTo(work);
  expect(hash).toMatch(/^#\/lab\/xor\?work=[\w-]+$/);
  expect(await readLink(parameterOf(hash))).toEqual(work);
});

test("a link that was cut short or altered is called damaged", async () => {
  const parameter = parameterOf(await linkTo(work));
  const altered = parameter.slice(0, 30) + (parameter[30] === "A" ? "B" : "A") + parameter.slice(31);
  for (const damaged of [parameter.slice(0, -8), altered, "", "not base64!"]) {
    await expect(readLink(damaged)).rejects.toThrow(/damaged/);
  }
});

test("work past 1 MB is neither put in a link nor inflated from one", async () => {
  const large = { lab: "0".repeat(2 ** 20) };
  await expect(linkTo(large)).rejects.toThrow(/1 MB/);
  // The damage at the end would be reported if the whole stream were inflated first.
  const packed = deflateSync(Buffer.alloc(2 ** 26)).subarray(0, -10);
  await expect(readLink(packed.toString("base64url"))).rejects.toThrow(/1 MB/);
});

test("newer, damaged and oversized work is refused by name", async () => {
  expect(() => readWork(writeWork(work).replace('"format":1', '"format":2'))).toThrow(
    /newer bp lab \(format 2\)/,
  );
  expect(() => readWork(writeWork(work).slice(0, -5))).toThrow(/damaged/);
  expect(() => readWork(writeWork({ ...work, lab: 7 }))).toThrow(/damaged/);
  expect(() => readWork("[]")).toThrow(/not bp lab work/);
  await expect(readWorkFile({ size: MAX_FILE_BYTES + 1 })).rejects.toThrow(/128 MB/);
});

test("of the tasks that arrive while one runs, only the last is run", async () => {
  const latest = new Latest();
  const ran = [];
  await Promise.all([1, 2, 3, 4].map((task) => latest.run(async () => ran.push(task))));
  expect(ran).toEqual([1, 4]);
});
