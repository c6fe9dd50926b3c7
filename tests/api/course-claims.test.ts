// Claims in lessons about kinds of solution, which a lesson's own formulas cannot count.
import { readFileSync } from "node:fs";
import { experiment, init, Lab, preset } from "bp-lab";
import { beforeAll, expect, test } from "vitest";
import { parseLesson } from "../../www/state/course/format.ts";

const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
const solvedKinds = ({ kinds }) => kinds.filter(({ stopped }) => stopped === "ecrit");

beforeAll(() => init());

test("xor-solutions: there are eight kinds, and fewer than a quarter of runs are OR with AND", async () => {
  const kinds = solvedKinds(await experiment(await preset("xor"), { seeds: upTo(200), epochs: 1000 }));
  expect(kinds).toHaveLength(8);
  expect(kinds.find(({ name }) => name === "[A OR B] AND NOT [A AND B]").count).toBeLessThan(50);
});

test("own-problem: with a small range and rate, nearly all runs are of one kind", async () => {
  const { blocks } = parseLesson(
    readFileSync(new URL("../../www/lessons/own-problem.md", import.meta.url), "utf8"),
  );
  const project = JSON.parse(blocks.find(({ kind, name }) => kind === "network" && name === "many").body);
  Object.assign(project.options, { wrange: 0.1, lrate: 0.1 });
  const [commonest] = solvedKinds(await experiment(project, { seeds: upTo(50), epochs: 5000 }));
  expect(commonest.count).toBeGreaterThanOrEqual(45);
});

test("recurrent: about half of all starts find the plain shift", async () => {
  const lab = new Lab(await preset("shift-register"));
  const plain = upTo(200).filter((seed) => {
    lab.newstart(seed);
    const { stopped } = lab.train({ epochs: 200 });
    const { weights } = lab.weights().find(({ from }) => from === "input");
    return stopped === "ecrit" && weights.every((row, unit) => row[(unit + 2) % 3] === Math.max(...row));
  });
  expect(Math.abs(plain.length / 200 - 0.5)).toBeLessThan(0.1);
});
