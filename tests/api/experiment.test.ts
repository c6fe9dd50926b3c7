import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { BpError, compare, experiment, init, Lab, preset, sweep, varied } from "bp-lab";
import { beforeAll, describe, expect, test } from "vitest";

const FOREVER = { seeds: 4, epochs: 1e12 };
const xor = await preset("xor");
const endless = { ...xor, options: { ecrit: 0 } };
beforeAll(init);

function alone(project, seed, epochs) {
  const lab = new Lab(project);
  lab.newstart(seed);
  const { epoch, tss, stopped } = lab.train({ epochs });
  lab.free();
  return { seed, epoch, tss, stopped };
}

describe("experiment", () => {
  test("each run equals newstart and train, in the order of the seeds", async () => {
    const seeds = [7, 3, 2 ** 53 - 1, 0, 3];
    const { runs } = await experiment(xor, { seeds, epochs: 400 });
    expect(runs).toMatchObject(seeds.map((seed) => alone(xor, seed, 400)));
  });

  test.each([
    ["xor", 700, 1000],
    ["encoder-838", 30, 100],
    ["digits", 3, 1],
  ])("%s gives the same bits whatever the number of workers", async (name, seeds, epochs) => {
    const project = await preset(name);
    const one = await experiment(project, { seeds, epochs, workers: 1 });
    for (const workers of [2, 5]) expect(await experiment(project, { seeds, epochs, workers })).toEqual(one);
    expect(new Lab(project).runs({ seeds, epochs })).toEqual(one.runs);
    expect(one.runs.at(-1)).toMatchObject(alone(project, seeds, epochs));
  });

  test("XOR over 1,000 seeds", async () => {
    const { runs, share, epochs, kinds, solved, unsolved, diverged } = await experiment(xor, {
      seeds: 1000,
      epochs: 1000,
    });
    const times = runs
      .map(({ stopped, epoch }) => (stopped === "ecrit" ? epoch : Infinity))
      .sort((a, b) => a - b);
    expect([solved, solved + unsolved + diverged]).toEqual([times.indexOf(Infinity), 1000]);
    expect(epochs.median).toBe(times[499]);
    expect(share.value).toSatisfy((value) => value >= 0.88 && value <= 0.94);
    expect(epochs.median).toSatisfy((median) => median >= 275 && median <= 305);
    for (const { name, seed, count } of kinds) {
      const alike = runs.filter(({ kind }) => kind === name);
      expect([alike[0].seed, alike.length]).toEqual([seed, count]);
    }
  });

  test("100,000 runs stream in, each report being the experiment of the seeds so far", async () => {
    const reports = [];
    const whole = await experiment(xor, {
      seeds: 100_000,
      epochs: 150,
      onProgress: (report) => reports.push(report),
    });
    expect(whole.count).toBe(100_000);
    const { total, ...first } = reports[0];
    expect(total).toBe(100_000);
    expect(first).toEqual(await experiment(xor, { seeds: first.count, epochs: 150 }));
    expect(reports.every(({ count }, at) => count > (reports[at - 1]?.count ?? 0))).toBe(true);
  });

  test("with no epochs, nothing is measured", async () => {
    const { runs } = await experiment(xor, { seeds: [1], epochs: 0 });
    expect(runs).toMatchObject([{ ...alone(xor, 1, 0), tss: null, test: null }]);
  });

  test("aborting stops even an endless run, and the pool goes on", async () => {
    const stopped = experiment(endless, { ...FOREVER, signal: AbortSignal.timeout(300) });
    await expect(stopped).rejects.toMatchObject({ name: "TimeoutError" });
    await expect(experiment(endless, { ...FOREVER, signal: AbortSignal.abort() })).rejects.toMatchObject({
      name: "AbortError",
    });
    expect((await experiment(xor, { seeds: 50, epochs: 10 })).count).toBe(50);
  });

  test("an error in onProgress ends the experiment", async () => {
    const onProgress = () => {
      throw new Error("mine");
    };
    await expect(experiment(xor, { seeds: 100_000, epochs: 1000, onProgress })).rejects.toThrow("mine");
  });

  test("experiments side by side keep apart", async () => {
    const projects = [xor, await preset("xor-direct"), await preset("encoder-424")];
    const results = await Promise.all(
      projects.map((project) => experiment(project, { seeds: 60, epochs: 200 })),
    );
    expect(results.map(({ runs }) => runs)).toEqual(
      projects.map((project) => new Lab(project).runs({ seeds: 60, epochs: 200 })),
    );
  });

  test.each([
    [xor, { seeds: 100_001, epochs: 1e9 }, "seeds: 100,001 runs is over the limit of 100,000"],
    [xor, { seeds: { length: 1e12 }, epochs: 1 }, "over the limit of 100,000"],
    [xor, { seeds: [], epochs: 1 }, "seeds: expected a count"],
    [xor, { seeds: [1, -2], epochs: 1 }, "seeds[1]: must be a whole number"],
    [xor, { seeds: [1] }, "epochs: must be a whole number"],
    [xor, { seeds: [1], epochs: 1, workers: 0 }, "workers: must be a whole number, 1 or more"],
    [xor, { seeds: [1], epoch: 1 }, "unknown field `epoch`"],
    [xor, undefined, "experiment: expected an object"],
    [{ ...xor, patterns: [] }, { seeds: 1, epochs: 1 }, "patterns: there are none"],
    [{ ...xor, options: { lrate: -1 } }, { seeds: 1, epochs: 1 }, "options.lrate"],
    [null, { seeds: 1, epochs: 1 }, "project"],
  ])("refuses bad input %#", async (project, request, message) => {
    const error = await experiment(project, request).catch((error) => error);
    expect(error).toBeInstanceOf(BpError);
    expect(error.message).toContain(message);
  });

  test("Node exits by itself after a result, a refusal and an abort, without init", async () => {
    const script = `
      const { experiment, preset } = await import(${JSON.stringify(new URL("../../dist/bp.js", import.meta.url))});
      const xor = await preset("xor");
      await experiment({}, { seeds: 1, epochs: 1 }).catch(() => {});
      console.log((await experiment(xor, { seeds: 40, epochs: 100, onProgress() {} })).count);
      const signal = AbortSignal.timeout(200);
      await experiment({ ...xor, options: {} }, { seeds: 4, epochs: 1e12, signal }).catch(({ name }) => console.log(name));`;
    const { stdout, stderr } = await promisify(execFile)(
      process.execPath,
      ["--input-type=module", "-e", script],
      { timeout: 50_000 },
    );
    expect([stdout, stderr]).toEqual(["40\nTimeoutError\n", ""]);
  });
});

describe("sweep", () => {
  test("each cell is the experiment of its setting, on the same seeds", async () => {
    const request = { seeds: 20, epochs: 300 };
    const { cells, done, total } = await sweep(xor, {
      ...request,
      vary: { batch: ["epoch", 1], "hidden.units": [1, 3] },
    });
    expect([done, total]).toEqual([80, 80]);
    expect(cells.map(({ setting }) => Object.values(setting).join())).toEqual([
      "epoch,1",
      "epoch,3",
      "1,1",
      "1,3",
    ]);
    for (const { setting, ...cell } of cells) {
      expect(cell).toEqual(await experiment(varied(xor, setting), request));
      expect(cell.runs[4]).toMatchObject(alone(varied(xor, setting), 5, 300));
    }
    expect(cells[0].solved).toBe(0);
    expect(cells[1].solved).toBeGreaterThan(10);
  });

  test("a context pool keeps the size of the pool that it copies", async () => {
    const elman = varied(await preset("elman"), { "hidden.units": 3 });
    expect(new Lab(elman).project().network.pools.map(({ units }) => units)).toEqual([6, 3, 3, 6]);
  });

  test("order matters only when updates come more often than the epoch", async () => {
    const vary = { batch: ["epoch", 1], order: ["sequential", "permuted"] };
    const { cells } = await sweep(xor, { seeds: 100, epochs: 1000, vary });
    expect((await compare(cells[0], cells[1])).sooner).toEqual({ first: 0, second: 0, ties: 100, p: 1 });
    expect((await compare(cells[2], cells[3])).sooner.ties).toBeLessThan(30);
  });

  test("cross-entropy is sooner, seed by seed", async () => {
    const { cells } = await sweep(xor, { seeds: 200, epochs: 1000, vary: { error: ["sse", "cee"] } });
    const { sooner, solved, both, alike } = await compare(...cells);
    expect(sooner.second).toBeGreaterThan(3 * sooner.first);
    expect(sooner.p).toBeLessThan(0.001);
    expect([both + solved.first, both + solved.second]).toEqual(cells.map((cell) => cell.solved));
    const [a, b] = cells.map(({ runs }) => runs);
    expect(alike).toBe(a.filter((run, at) => run.stopped === "ecrit" && run.kind === b[at].kind).length);
    await expect(compare(cells[0], { runs: b.toReversed() })).rejects.toThrow("the same seeds");
  });

  test.each([
    [{ lrate: [0.1, -1] }, "vary: with lrate -1, options.lrate: must be 0 or more"],
    [{ lrat: [0.1] }, "unknown field `lrat`"],
    [{ lrate: [] }, "vary.lrate: expected a list"],
    [{ "output.units": [2] }, "output.units: there is no such hidden pool"],
    [{ "hidden.units": [1e9] }, "over the limit"],
    [{ lrate: Array(11).fill(1) }, "110,000 runs is over the limit"],
    [{ lrate: Array(21).fill(1), momentum: Array(20).fill(0) }, "420 settings is over the limit of 400"],
    [undefined, "vary: expected an object"],
  ])("refuses bad input before it trains %#", async (vary, message) => {
    await expect(sweep(endless, { seeds: 10_000, epochs: 1e12, vary })).rejects.toThrow(message);
  });
});

test("the exercise's own run is named as in the handbook", async () => {
  const lab = new Lab(xor);
  expect(lab.solution()).toMatchObject({
    logic: null,
    hidden: [{ reading: "graded" }, { reading: "graded" }],
  });
  expect(lab.portrait({ epochs: 1000, size: 2 }).solution.logic).toBe("[A OR B] AND NOT [A AND B]");
  expect(lab.progress().epoch).toBe(0);
  lab.train({ epochs: 1000 });
  expect(lab.solution().logic).toBe("[A OR B] AND NOT [A AND B]");
  expect(new Lab(await preset("circle")).solution()).toBeNull();
});
