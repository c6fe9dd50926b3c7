import { readFileSync } from "node:fs";
import { init, Lab, preset } from "bp-lab";
import { beforeAll, expect, test } from "vitest";

const handwriting = JSON.parse(
  readFileSync(new URL("../data/representations-strokes.json", import.meta.url), "utf8"),
);

async function trained(name) {
  const lab = new Lab(await preset(name));
  lab.train();
  return lab;
}

let digits: Lab;
beforeAll(async () => {
  await init();
  digits = await trained("digits");
});

test("an answer can be handed back to keep the axes and the leaves", async () => {
  const lab = await trained("semantic");
  const last = lab.representation({ pool: "representation" });
  expect(last.rows[1]).toEqual({ name: "oak", patterns: Uint32Array.of(4, 5, 6, 7), class: null });
  expect(last.act).toHaveLength(64);
  lab.seek(500);
  const { directions } = last.space;
  const early = lab.representation({
    pool: "representation",
    directions,
    hold: true,
    order: last.tree.order,
  });
  expect(early.space.directions).toEqual(directions);
  expect(early.tree.order).toEqual(last.tree.order);
  expect(early.space.rows).not.toEqual(last.space.rows);
});

test("looking changes nothing about training, even in mid-epoch", async () => {
  const project = await preset("elman");
  const [watched, alone] = [new Lab(project), new Lab(project)];
  for (const lab of [watched, alone]) lab.step("pattern");
  watched.representation({ pool: "hidden", set: "test" });
  watched.accuracy();
  for (const lab of [watched, alone]) lab.train({ epochs: 2 });
  expect(watched.save()).toBe(alone.save());
});

test("digits reaches 95% on held-out patterns", () => {
  const { classes, test: score } = digits.accuracy();
  expect(classes.join("")).toBe("0123456789");
  expect(score.marked).toBe(445);
  expect(score.share).toBeGreaterThanOrEqual(0.95);
});

test("the test curve is the learning curve per pattern", () => {
  const [{ train, test: heldOut, best }, curve] = [digits.testCurve(), digits.curve()];
  expect(train.at(-1)).toBe(curve.tss.at(-1) / 1352);
  expect(heldOut.at(-1)).toBe(digits.outputs({ set: "test" }).tss / 445);
  expect(heldOut[best - 1]).toBe(Math.min(...heldOut));
});

test("a drawing's outputs are those of a pattern with its input", async () => {
  const [digit, strokes] = handwriting.digits[7];
  const { input, outputs, answer } = digits.readDrawing(strokes);
  const patterns = [{ input: [...input], target: Array(10).fill(null) }];
  const same = new Lab({ ...(await preset("digits")), patterns, start: digits.weights() });
  expect(outputs).toEqual(same.outputs().outputs);
  expect(answer).toBe(digit);
});

test.each([
  [{ pool: "image" }, 'pool: no hidden or output pool is named "image"'],
  [{ pool: "hidden", sett: "test" }, /sett: unknown field/],
  [{ pool: "hidden", hold: true }, /^directions: expected those of an earlier answer/],
  [{ pool: "hidden", directions: Array(64).fill(1e300) }, /^directions:/],
  [{ pool: "hidden", order: Array(10).fill(0) }, /^order:/],
])("the request %j is refused", (request, message) => {
  expect(() => digits.representation(request)).toThrow(message);
});

test("a bad drawing is refused, and so is one for a network without a grid", async () => {
  expect(() => digits.readDrawing([[1, 2, 3]])).toThrow("strokes[0]: expected x and y in turn");
  expect(() => digits.readDrawing([[1, Number.NaN]])).toThrow(/\[0\]\[1\]/);
  expect(() => digits.readDrawing([Array(8002).fill(1)])).toThrow("over the limit of 4,000");
  const xor = new Lab(await preset("xor"));
  expect(() => xor.readDrawing([])).toThrow("drawing: the only input must be a pool with columns");
  expect(() => xor.representation({ pool: "hidden", set: "test" })).toThrow("set: it has no patterns");
  expect(xor.accuracy().test).toBeNull();
});

test("activations that overflow are refused, and the lab goes on", async () => {
  const project = await preset("or");
  project.network.projections[0].weights = 1e30;
  const lab = new Lab(project);
  expect(() => lab.representation({ pool: "output" })).toThrow("beyond ±1e30");
  expect(lab.progress().epoch).toBe(0);
});
