import { readFileSync } from "node:fs";
import { BpError, experiment, init, Lab, preset } from "bp-lab";
import { beforeAll, expect, test } from "vitest";

const cases = JSON.parse(readFileSync(new URL("../data/cases.json", import.meta.url), "utf8"));

async function trained(name, epochs = 1000) {
  const lab = new Lab(await preset(name));
  lab.train({ epochs });
  return lab;
}

beforeAll(() => init());

test("a cascade matches the reference, and changes nothing", () => {
  const { project, epochs, cascade } = cases.find(({ cascade }) => cascade);
  const lab = new Lab(project);
  lab.train({ epochs });
  const saved = lab.save();
  const cycles = lab.cascade(cascade.pattern, { crate: cascade.crate, ncycles: cascade.ncycles });
  expect(cycles.map(({ pools }) => pools.output.act[0])).toEqual(
    cascade.output.map(([act]) => expect.closeTo(act, 9)),
  );
  expect(cycles[0].pools.input.act).toEqual([1, 1]);
  const [before, now] = [cycles[6].pools.output, cycles[7].pools.output];
  expect(now.net[0]).toBe(0.05 * now.drive[0] + (1 - 0.05) * before.net[0]);
  expect(lab.save()).toBe(saved);
});

test("crate and ncycles default to the lab's", async () => {
  const lab = await trained("xor");
  expect(lab.cascade(3)).toHaveLength(51);
  lab.setOptions({ crate: 0.2, ncycles: 7 });
  expect(lab.cascade(3)).toEqual(lab.cascade(3, { crate: 0.2, ncycles: 7 }));
  expect(lab.cascade(3, { ncycles: 2 })).toEqual(lab.cascade(3).slice(0, 3));
});

test("time courses carry reaction times", async () => {
  const [{ pool, courses }] = (await trained("xor")).timeCourses({ ncycles: 100 });
  expect(pool).toBe("output");
  expect(courses[0].crossing).toBeNull();
  expect(courses[3]).toMatchObject({ crossing: 18, rising: true, peak: 26 });
  expect([courses[3].act[26], courses[3].act[100]].map((act) => act.toFixed(3))).toEqual(["0.581", "0.126"]);
});

test("bad requests are refused with their place", async () => {
  const [xor, digits] = [await trained("xor", 1), await trained("digits", 1)];
  for (const [ask, message] of [
    [() => xor.cascade(4), "there is no pattern 4"],
    [() => xor.cascade(-1), "pattern:"],
    [() => xor.cascade(0.5), "pattern:"],
    [() => xor.cascade(0, { crate: 0 }), "crate: must be above 0"],
    [() => xor.cascade(0, { crate: Number.NaN }), "crate:"],
    [() => xor.cascade(0, { ncycles: 1e9 }), "over the limit of 10,000"],
    [() => xor.cascade(0, { cycles: 3 }), "unknown field `cycles`"],
    [() => xor.cascade(0, { set: "test" }), "there are 0"],
    [() => xor.timeCourses({ units: [{ pool: "nowhere", unit: 0 }] }), 'no pool "nowhere"'],
    [() => xor.timeCourses({ units: [{ pool: "hidden", unit: 2 }] }), "has no unit 2"],
    [() => digits.timeCourses({ ncycles: 10_000 }), "over the limit of 2,000,000"],
    [() => xor.timeline({ first: 4 }), "there is no pattern 4"],
  ]) {
    expect(ask).toThrow(BpError);
    expect(ask).toThrow(message);
  }
});

test("a linked weight's wed is the sum of its copies'", async () => {
  const lab = await trained("shift-register", 5);
  const subject = { kind: "wed", from: "hidden", to: "output", receiver: 0, sender: 1 };
  const { rule, value, term } = lab.explain({ subject });
  expect(rule).toBe("linkedWed");
  expect(term.parts.map(({ subject }) => subject.from)).toEqual(["input", "hidden"]);
  expect(term.parts[0].value + term.parts[1].value).toBeCloseTo(value, 12);
});

test("a timeline shows the context decay by mu and clear at each start", async () => {
  const { pools, pss } = (await trained("jordan")).timeline();
  expect(pss).toHaveLength(8);
  pools.context.act.forEach((act, at) => {
    const carried = 0.5 * pools.context.act[at - 4] + pools.output.act[at - 4];
    expect(act).toBe(at % 16 < 4 ? 0 : carried);
  });
  expect([...pools.output.target.subarray(0, 4)]).toEqual([1, 0, 0, 0]);
});

test.each(["jordan", "elman"])("%s, saved in the middle of a sequence, goes on bit for bit", async (name) => {
  const lab = await trained(name, 2);
  lab.setOptions({ order: "permuted", batch: 1 });
  for (let step = 0; step < 3; step++) lab.step("pattern");
  const loaded = Lab.load(lab.save());
  expect(loaded.train({ epochs: 3 })).toEqual(lab.train({ epochs: 3 }));
  expect(loaded.weights()).toEqual(lab.weights());
});

test.each([
  ["shift-register", 200, 980],
  ["jordan", 1000, 630],
])(
  "of 1,000 seeds of %s, the expected share solve within %i epochs",
  async (name, epochs, expected) => {
    const seeds = Array.from({ length: 1000 }, (_, at) => at + 1);
    const { runs } = await experiment(await preset(name), { seeds, epochs, workers: 1 });
    const solved = runs.filter(({ stopped }) => stopped === "ecrit").length;
    expect(Math.abs(solved - expected)).toBeLessThanOrEqual(40);
  },
  120_000,
);
