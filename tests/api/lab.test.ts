import { readFileSync } from "node:fs";
import { BpError, init, Lab, preset } from "bp-lab";
import { beforeAll, describe, expect, test } from "vitest";

const data = (name) => JSON.parse(readFileSync(new URL(`../data/${name}.json`, import.meta.url), "utf8"));
const xor = async (options = {}) => {
  const lab = new Lab(await preset("xor"));
  lab.setOptions(options);
  return lab;
};
const outputBias = { from: "bias", to: "output", receiver: 0, sender: 0 };

/** The same shape, with each number matched to 1e-9. */
function closely(expected) {
  if (typeof expected === "number") return expect.closeTo(expected, 9);
  if (Array.isArray(expected)) return expected.map(closely);
  if (expected === null || typeof expected !== "object") return expected;
  return Object.fromEntries(Object.entries(expected).map(([key, value]) => [key, closely(value)]));
}

test("a lab made before init says what to do", () => {
  expect(() => new Lab(data("cases")[0].project)).toThrow("await init() first");
});

describe("once loaded", () => {
  beforeAll(init);

  test("XOR gives the handbook's numbers", async () => {
    const lab = await xor();
    const { tss, patterns } = lab.test();
    expect(tss.toFixed(4)).toBe("1.0507");
    expect(patterns[3].pools.output.delta[0].toFixed(3)).toBe("-0.146");
    expect(lab.train({ epochs: 1000 })).toMatchObject({ epoch: 289, stopped: "ecrit" });
  });

  test.each(data("cases"))("reference case: $name", ({ project, epochs, train, weights, test }) => {
    const lab = new Lab(project);
    const found = { train: lab.train({ epochs }), weights: lab.weights(), test: lab.test() };
    expect(found).toMatchObject(closely({ train, weights, test }));
  });

  test.each(data("bits"))(
    "seed $project.seed has the bits that it has natively",
    ({ project, epochs, start, end }) => {
      const lab = new Lab(project);
      expect([...lab.weightValues()]).toEqual(start);
      const { tss, tce, gcor } = lab.train({ epochs });
      expect({ tss, tce, gcor, weights: [...lab.weightValues()] }).toEqual(end);
    },
  );

  test("a measure that was not taken is null", async () => {
    const lab = await xor({ follow: false });
    expect(lab.progress()).toMatchObject({ epoch: 0, tss: null });
    expect(lab.step("epoch")).toMatchObject({ epoch: 1, tce: null, gcor: null });
    expect(lab.test().tce).toBeGreaterThan(0);
    expect(new Lab(await preset("or")).test().tce).toBeNull();
  });

  test("a partly done epoch counts, and train without a count goes to the next multiple of nepochs", async () => {
    const lab = await xor();
    expect(lab.step("pattern")).toMatchObject({ epoch: 0, presented: 1, pattern: 0 });
    expect(lab.train({ epochs: 1 })).toMatchObject({ epoch: 1, presented: 0 });
    expect([lab.train().epoch, lab.train().epoch]).toEqual([30, 60]);
  });

  test("reset repeats a permuted run, and newstart drops the exercise's weights", async () => {
    const lab = await xor({ order: "permuted", batch: 1 });
    lab.newstart(7);
    expect(lab.project()).not.toHaveProperty("start");
    const first = [lab.train({ epochs: 30 }), lab.weights()];
    lab.reset();
    expect([lab.train({ epochs: 30 }), lab.weights()]).toEqual(first);
    const drawn = [0, 1, 2].map(() => lab.newstart() ?? lab.seed());
    expect(new Set(drawn).size).toBeGreaterThan(1);
  });

  test("a save in the middle of a permuted epoch goes on as if nothing had happened", async () => {
    const [whole, broken] = [
      await xor({ order: "permuted", batch: 3 }),
      await xor({ order: "permuted", batch: 3 }),
    ];
    broken.train({ epochs: 100 });
    broken.step("pattern");
    const loaded = Lab.load(broken.save());
    expect(loaded.train({ epochs: 100 })).toEqual(whole.train({ epochs: 200 }));
    expect(loaded.save()).toBe(whole.save());
  });

  test("seek goes back across an edit, and forward again", async () => {
    const lab = await xor();
    const early = [lab.train({ epochs: 120 }).tss, lab.weights()];
    lab.train({ epochs: 10 });
    lab.setWeight(outputBias, -1.5);
    lab.setOptions({ lrate: 0.25 });
    const late = [lab.train({ epochs: 50 }).tss, lab.weights()];
    expect([lab.seek(120).tss, lab.weights()]).toEqual(early);
    expect(lab.options().lrate).toBe(0.5);
    expect([lab.seek(180).tss, lab.weights()]).toEqual(late);
    expect(lab.seek(lab.beforeLastUpdate()).epoch).toBe(179);
  });

  test("memory stays bounded over ten million epochs", async () => {
    const lab = await xor({ ecrit: 0, follow: false });
    lab.train({ epochs: 10_000_000 });
    expect(lab.bytes()).toBeLessThan(1e6);
    const straight = await xor({ ecrit: 0, follow: false });
    expect(lab.seek(123_457).tss).toBe(straight.train({ epochs: 123_457 }).tss);
  });

  test("a diverged run shows and saves only finite numbers", async () => {
    const lab = await xor({ momentum: 0, wdecay: 3 });
    expect(lab.train({ epochs: 5000 })).toMatchObject({ stopped: "diverged", epoch: 100 });
    const { tss, pools } = { ...lab.test(), ...lab.trial({ pattern: 3 }) };
    expect(
      [tss, ...pools.hidden.delta, ...lab.weightValues(), ...lab.curve().tss].every(Number.isFinite),
    ).toBe(true);
    expect(Lab.load(lab.save()).weights()).toEqual(lab.weights());
    expect(lab.diagnose().findings).toMatchObject([{ kind: "divergence", epoch: 100 }]);
  });

  test("explanations and logs cross as plain data and typed arrays", async () => {
    const lab = await xor();
    const subject = { kind: "delta", pool: "output", unit: 0, pattern: 3 };
    const { value, term } = lab.explain({ subject });
    expect(term.parts.map((part) => part.value.toFixed(3))).toEqual(["-0.620", "0.620", "0.380"]);
    expect(lab.explain({ subject, notation: "derivative" }).value).toBe(-value);
    lab.train({ epochs: 5 });
    const log = lab.log({ subjects: [subject], by: "epoch" });
    expect(log.epoch).toEqual(Float64Array.of(0, 1, 2, 3, 4, 5));
    expect(log.values[0][0]).toBe(value);
  });

  test("typed arrays serve as patterns", async () => {
    const project = await preset("xor");
    for (const pattern of project.patterns) pattern.input = Float32Array.from(pattern.input);
    expect(new Lab(project).train({ epochs: 1000 }).epoch).toBe(289);
  });

  const circular = {};
  circular.lrate = circular;
  const withTarget = (lab, target) => ({ ...lab.project(), patterns: [{ input: [0, 0], target }] });

  test.each([
    [(lab) => lab.setOptions({ lrate: 0.1, momentun: 0 }), "momentun: unknown field `momentun`"],
    [(lab) => lab.setOptions({ lrate: Number.NaN }), 'lrate: invalid type: string "NaN"'],
    [(lab) => lab.setOptions({ lrate: 0.1, momentum: -1 }), "options.momentum: must be 0 or more"],
    [(lab) => lab.setOptions(null), "options: expected an object"],
    [(lab) => lab.setOptions(circular), "argument: it is not plain data"],
    [(lab) => lab.setWeight({ ...outputBias, receiver: 1 }, 0), 'weight.receiver: "output" has no unit 1'],
    [(lab) => lab.setWeight(outputBias, Number.POSITIVE_INFINITY), "value: invalid type"],
    [(lab) => lab.setWeight(), "weight: invalid type: null"],
    [(lab) => lab.train({ epochs: -1 }), "epochs: invalid value"],
    [(lab) => lab.train({ epochs: 1.5 }), "epochs: invalid type"],
    [(lab) => lab.train(100), "train: invalid type"],
    [(lab) => lab.step("batch"), "step: unknown variant `batch`"],
    [(lab) => lab.seek(4), "epoch: the run has only reached epoch 3"],
    [(lab) => lab.newstart("seven"), "seed: invalid type"],
    [(lab) => lab.trial({ pattern: 4 }), "pattern: there is no pattern 4"],
    [
      (lab) => lab.explain({ subject: { kind: "net", pool: "input" } }),
      'subject.kind: "input" has only activations',
    ],
    [(lab) => new Lab(withTarget(lab, [Number.NaN])), "patterns[0].target[0]: invalid type"],
    [() => new Lab(), "project: invalid type: null"],
    [(lab) => Lab.load(lab.save().slice(0, -40)), "EOF while parsing"],
    [() => Lab.load('{"title": "x", "network": {,}}'), "saved lab: key must be a string at line 1"],
    [() => Lab.load(42), "saved lab: expected the text"],
  ])("bad input %# is a BpError and changes nothing", async (misuse, message) => {
    const lab = await xor();
    lab.train({ epochs: 3 });
    const before = lab.save();
    expect(() => misuse(lab)).toThrow(BpError);
    expect(() => misuse(lab)).toThrow(message);
    expect(lab.save()).toBe(before);
  });

  test("an unknown preset and a freed lab are BpErrors too", async () => {
    await expect(preset("xorr")).rejects.toMatchObject({ name: "BpError" });
    const lab = await xor();
    lab.free();
    expect(() => lab.test()).toThrow("lab: it has been freed");
  });
});
