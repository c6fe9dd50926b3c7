import { init, Lab, preset } from "bp-lab";
import { beforeAll, expect, test } from "vitest";

const first = { from: "input", to: "hidden", receiver: 0, sender: 0 };
const second = { from: "hidden", to: "output", receiver: 0, sender: 0 };
const [x, y] = [first, second].map((weight) => ({ ...weight, min: -8, max: 8 }));

beforeAll(() => init());

test.each(["1-1-1", "xor", "encoder-424"])(
  "surface and basins agree with test and train on %s",
  async (name) => {
    const lab = new Lab(await preset(name));
    const saved = lab.save();
    const surface = lab.surface({ x, y, size: 5 });
    const { tss } = lab.basins({ x, y, size: 5, epochs: 300 });
    expect([surface, tss]).toEqual([expect.any(Float64Array), expect.any(Float64Array)]);
    expect(lab.save()).toBe(saved);
    for (let cell = 0; cell < 25; cell++) {
      const there = lab.clone();
      there.setWeight(first, -8 + 4 * (cell % 5));
      there.setWeight(second, -8 + 4 * Math.floor(cell / 5));
      expect(surface[cell]).toBe(there.test().tss);
      expect(tss[cell]).toBe(there.train({ epochs: 300 }).tss);
    }
  },
);

test("a path names the landmark that it reaches, with the lab's options for those not given", async () => {
  const lab = new Lab(await preset("1-1-1"));
  const landmarks = lab.landmarks({ x, y, size: 96 });
  expect(landmarks.map(({ kind }) => kind)).toEqual(["valley", "valley", "saddle"]);
  const path = lab.descent({ x, y, at: [1, 1], epochs: 200_000, landmarks, options: { lrate: 0.5 } });
  expect(path.trail.y.at(-1)).toBeCloseTo(0.73, 3);
  expect(landmarks[path.place - 3].error).toBeCloseTo(0.454, 3);
  expect(path.tss).toBe(lab.descent({ x, y, at: [1, 1], epochs: 200_000 }).tss);
});

test("moving the biases turns the local minimum into a solution", async () => {
  const lab = new Lab(await preset("1-1-1-bias"));
  const positive = (weights) =>
    lab.landmarks({ x, y, size: 96, weights }).find((mark) => mark.kind !== "saddle" && mark.y > 0).error;
  expect(positive([0, 0, 0, 0])).toBeCloseTo(0.454, 3);
  expect(positive([-4, 0, -4, 0])).toBeLessThan(0.01);
});

test.each([
  ["surface", { x, y }, /size: is missing/],
  ["surface", { x, y, size: 1e6 }, /size: .* over the limit/],
  ["surface", { x, y: x, size: 4 }, /y: must be another weight/],
  ["surface", { x: { ...x, sender: 3 }, y, size: 4 }, /x\.sender/],
  ["surface", { x: { ...x, max: Number.NaN }, y, size: 4 }, /x\.max/],
  ["surface", { x, y, size: 4, weights: [1] }, /weights: expected 2 numbers/],
  ["surface", { x, y, size: 4, pattern: 2 }, /no pattern 2/],
  ["surface", { x, y, size: 4, first: 16 }, /first: the grid has 16/],
  ["surface", { x, y, size: 4, colour: 1 }, /colour/],
  ["surface", null, /surface: /],
  ["basins", { x, y, size: 4 }, /epochs: is missing/],
  ["basins", { x, y, size: 4, epochs: 5, options: { lrate: -1 } }, /lrate: must be 0 or more/],
  ["descent", { x, y, epochs: 5, at: [1] }, /at: expected 2 numbers/],
  ["descent", { x, y, epochs: 5, at: [1, 1], landmarks: [{}] }, /landmarks/],
])("%s refuses bad input, case %#", async (method, request, message) => {
  const lab = new Lab(await preset("1-1-1"));
  expect(() => lab[method](request)).toThrow(
    expect.objectContaining({ name: "BpError", message: expect.stringMatching(message) }),
  );
});
