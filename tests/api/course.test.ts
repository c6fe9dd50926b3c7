import { init, Lab, preset } from "bp-lab";
import { beforeAll, expect, test } from "vitest";

beforeAll(() => init());

test("the course's methods answer from a lab and leave it as it was", async () => {
  const lab = new Lab(await preset("xor"));
  const before = lab.save();
  expect(lab.measure({ formula: "epoch", after: "run 1000" }).value).toBe(289);
  const paused = lab.rehearse({ script: "lrate 0.25; run 180", pause: 60 });
  expect(Lab.load(paused.saved).progress().epoch).toBe(60);
  const question = { kind: "number", answer: "delta(output, p11)" } as const;
  expect(lab.mark({ question, answer: "-0,62" })).toMatchObject({ verdict: "wrong", slip: "slope" });
  expect(lab.practice(7)).toEqual(lab.practice(7));
  expect(lab.errorProfile({ weight: "bias(output)", min: -5, max: 5 }).tss).toBe(lab.test().tss);
  expect(() => lab.measure({ formula: "act(output)" })).toThrow('no quantity "act"');
  expect(lab.save()).toBe(before);
});
