import { expect, test } from "vitest";
import {
  brief,
  exact,
  fixed,
  MISSING,
  parseNumber,
  parseWhole,
  signed,
  significant,
  whole,
} from "../../www/kit/format.ts";
import { optionsInQuery } from "../../www/kit/options.ts";
import { toCsv } from "../../www/kit/table-data.ts";
import { parseRoute, routeHash } from "../../www/state/address.ts";

test("numbers have a real minus, and zero has no sign", () => {
  expect(fixed(-0.14604)).toBe("−0.1460");
  expect(fixed(-0.00001)).toBe("0.0000");
  expect(fixed(3.14e12)).toBe("3.1e12");
  expect(signed(0.432)).toBe("+0.43");
  expect(significant(-0.009081)).toBe("−0.00908");
  expect(significant(2.312e-7)).toBe("2.31e−7");
  expect(significant(999.7)).toBe("1000");
  expect(brief(0.1 + 0.2)).toBe("0.3");
  expect(whole(1e6)).toBe("1,000,000");
});

test("what is not a finite number is shown as a dash", () => {
  for (const format of [fixed, signed, significant, brief, exact, whole]) {
    for (const value of [NaN, Infinity, -Infinity, null, undefined]) expect(format(value)).toBe(MISSING);
  }
});

test("typed numbers may have a decimal comma, a Unicode minus or an exponent", () => {
  expect(["0,25", " −1.5 ", "1e−3", ".5", "+2."].map(parseNumber)).toEqual([0.25, -1.5, 0.001, 0.5, 2]);
  for (const text of ["", "abc", "1,2,3", "0x10", "1e999", "Infinity"]) expect(parseNumber(text)).toBeNull();
  for (const value of [0.1 + 0.2, -1e-300, 1e21]) expect(parseNumber(exact(value))).toBe(value);
});

test("typed counts may group their thousands", () => {
  expect(["1,000,000", "1 000", "1e6", "30"].map(parseWhole)).toEqual([1e6, 1000, 1e6, 30]);
  for (const text of ["2.5", "0.500", "1e30"]) expect(parseWhole(text)).toBeNull();
});

test("CSV keeps text as text and leaves missing numbers empty", () => {
  const table = {
    columns: ["name", "a,b"],
    rows: [
      ["=SUM(A1)", -0.5],
      ['say "hi"', NaN],
    ],
  };
  expect(toCsv(table)).toBe('name,"a,b"\r\n\'=SUM(A1),-0.5\r\n"say ""hi""",\r\n');
});

test("an address carries a page, a preset and typed options", () => {
  const { page, rest, query } = parseRoute(
    routeHash("lab", "1-1-1", { lrate: 0.25, order: "permuted", follow: true, other: 1 }),
  );
  expect([page, rest]).toEqual(["lab", "1-1-1"]);
  expect(optionsInQuery(query)).toEqual({ lrate: 0.25, order: "permuted", follow: true });
  expect(parseRoute("#/lesson/xor/5.1.4").rest).toBe("xor/5.1.4");
  expect(parseRoute("").page).toBe("");
});
