import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { importFiles, init, Lab, preset } from "bp-lab";
import { beforeAll, describe, expect, test } from "vitest";
import { python, pythonWithNumpy } from "../files/numpy.ts";
import { birds, file, fixture } from "../files/samples.ts";

const cases = JSON.parse(readFileSync(new URL("../data/cases.json", import.meta.url), "utf8"));
let numpy: string;

/** Each epoch's number and tss, as the script prints them. Any warning is an error. */
function runScript(lab) {
  const printed = execFileSync(numpy, ["-W", "error", "-"], {
    input: lab.exportAs("numpy"),
    encoding: "utf8",
  });
  return [...printed.matchAll(/^epoch (\d+) tss (\S+)/gm)].map(([, epoch, tss]) => [
    Number(epoch),
    Number(tss),
  ]);
}

/** Trains a little first, so that the script has momentum to carry on. */
function expectSameTraining(project, epochs = 12) {
  const lab = new Lab(project);
  lab.setOptions({ order: "sequential", ecrit: 0, nepochs: epochs });
  lab.train({ epochs: 3 });
  const printed = runScript(lab);
  expect(printed).toHaveLength(epochs);
  for (const [epoch, tss] of printed) {
    const report = lab.step("epoch");
    expect(epoch).toBe(report.epoch);
    expect(Math.abs(tss - report.tss)).toBeLessThan(1e-9);
  }
}

describe.skipIf(!python && !process.env.CI)("the exported script, run with NumPy", () => {
  beforeAll(async () => {
    await init();
    numpy = pythonWithNumpy();
  }, 600_000);

  test("stops XOR at epoch 289 with the lab's tss", async () => {
    const lab = new Lab(await preset("xor"));
    lab.setOptions({ nepochs: 1000 });
    const [epoch, tss] = runScript(lab).at(-1);
    expect(epoch).toBe(289);
    expect(Math.abs(tss - lab.train().tss)).toBeLessThan(1e-9);
  });

  test.for(cases)("matches the lab on the reference case $name", ({ project }) =>
    expectSameTraining(project),
  );

  test("matches the lab with scaled inputs, and with a 1988 sequential network", async () => {
    for (const files of [[file("birds.csv", birds())], [fixture("counter.net"), fixture("counter.pat")]])
      expectSameTraining((await importFiles(files)).project);
  });

  test("keeps typed names as text", async () => {
    const name = '"""\n\\ \'); raise SystemExit(3) # {é} @ \u0000\u2028';
    const text = JSON.stringify({ ...(await preset("xor")), title: name });
    expectSameTraining(
      JSON.parse(text.replaceAll(/(name|from|to)":"hidden"/g, (_, key) => `${key}":${JSON.stringify(name)}`)),
    );
  });

  test("learns in permuted order too, sequences included", async () => {
    for (const name of ["or", "jordan"]) {
      const lab = new Lab(await preset(name));
      lab.setOptions({ order: "permuted", batch: 1, ecrit: 0, nepochs: 100 });
      const printed = runScript(lab);
      expect(printed.at(-1)[1]).toBeLessThan(0.8 * printed[0][1]);
    }
  });
});
