import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { paginate } from "../../www/figures/extensions/timeline-layout.ts";
import { fold } from "../../www/state/folding.ts";

const preset = (name) => JSON.parse(readFileSync(`crate/presets/${name}.json`, "utf8"));
const names = (folding) => folding?.pools.map((steps) => steps.map(({ name }) => name).join(" "));

/** A network from projections written as "from to link". */
function network(...lines) {
  const projections = lines.map((line) => line.split(" ")).map(([from, to, link]) => ({ from, to, link }));
  const pools = [...new Set(projections.flatMap(({ from, to }) => [from, to]))].filter(
    (name) => name !== "bias",
  );
  return { network: { pools: pools.map((name) => ({ name, units: 2 })), projections } };
}

test("the shift register folds into one pool that feeds itself", () => {
  const folding = fold(preset("shift-register"));
  expect(names(folding)).toEqual(["input hidden output"]);
  expect(folding.projections.map(({ recurrent }) => recurrent)).toEqual([false, true]);
});

test("inputs at each step, a single recurrent step and a loop through two pools all fold", () => {
  expect(names(fold(network("x1 h1 in", "x2 h2 in", "h1 h2 loop", "h2 out")))).toEqual([
    "x1 x2",
    "h1 h2",
    "out",
  ]);
  expect(names(fold(network("x h1", "bias h1 b", "bias h2 b", "h1 h2 loop")))).toEqual(["x", "h1 h2"]);
  expect(names(fold(network("a1 b1 up", "b1 a2 down", "a2 b2 up")))).toEqual(["a1 a2", "b1 b2"]);
});

test("links that are not an unfolding do not fold", () => {
  for (const name of ["xor", "t-c", "jordan"]) expect(fold(preset(name))).toBeNull();
  expect(fold(network("left a twin", "right b twin", "a out", "b out"))).toBeNull();
  expect(fold(network("a b loop", "b c loop", "bias b", "bias c"))).toBeNull();
});

test("pages hold whole sequences where they fit, and every pattern once", () => {
  const patterns = [3, 2, 25, 4].flatMap((length) =>
    Array.from({ length }, (_, step) => ({ start: step === 0 })),
  );
  const pages = paginate(patterns, 330).map((page) =>
    page.map(({ first, count }) => `${first}+${count}`).join(" "),
  );
  expect(pages).toEqual(["0+3 3+2", "5+10", "15+10", "25+5 30+4"]);
});
