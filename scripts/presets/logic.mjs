// Small binary problems. Most are from Rumelhart, Hinton and Williams (1986).
import { bits, into, layered, oneHot, pool, truthTable, upTo } from "./parts.mjs";

/** @typedef {import("./parts.mjs").Json} Json */

/**
 * @param {number} count
 * @returns {string[]}
 */
const letters = (count) => [..."ABCDEFGH".slice(0, count)];

/**
 * @param {string} name
 * @param {(input: number[]) => number[]} answer
 * @returns {Json}
 */
const perceptron = (name, answer) => ({
  title: `Perceptron: ${name}`,
  network: {
    pools: [pool("input", "input", letters(2)), pool("output", "output", 1, { activation: "threshold" })],
    projections: into("output", "input").map((projection) => ({ ...projection, weights: 0 })),
  },
  patterns: truthTable(2, answer),
  options: { lrate: 1, momentum: 0, batch: 1, ecrit: 0.04, nepochs: 20 },
  seed: 1,
});

/**
 * @param {number} count
 * @param {number} hidden
 * @returns {Json}
 */
const encoder = (count, hidden) => ({
  title: `Encoder ${count}-${hidden}-${count}`,
  network: layered(
    pool("input", "input", letters(count)),
    pool("hidden", "hidden", hidden),
    pool(
      "output",
      "output",
      letters(count).map((letter) => `${letter}′`),
    ),
  ),
  patterns: letters(count).map((name, on) => ({ name, input: oneHot(on, count), target: oneHot(on, count) })),
});

export default {
  "perceptron-and": perceptron("AND", ([a, b]) => [a & b]),
  "perceptron-or": perceptron("OR", ([a, b]) => [a | b]),
  "perceptron-xor": perceptron("XOR", ([a, b]) => [a ^ b]),
  "xor-direct": {
    title: "XOR with a shortcut",
    network: {
      pools: [pool("input", "input", letters(2)), pool("hidden", "hidden", 1), pool("output", "output", 1)],
      projections: [...into("hidden", "input"), ...into("output", "input", "hidden")],
    },
    patterns: truthTable(2, ([a, b]) => [a ^ b]),
    options: { lrate: 0.5, momentum: 0.9, ecrit: 0.04, nepochs: 2000 },
    seed: 1,
  },
  "encoder-424": {
    ...encoder(4, 2),
    options: { lrate: 0.5, momentum: 0.9, batch: 1, ecrit: 0.04, nepochs: 1000 },
    seed: 1,
  },
  "encoder-838": {
    ...encoder(8, 3),
    options: { lrate: 0.1, momentum: 0.9, batch: 1, error: "cee", ecrit: 0.04, nepochs: 1000 },
    seed: 1,
  },
  parity: {
    title: "Parity",
    network: layered(
      pool("input", "input", letters(4)),
      pool("hidden", "hidden", 4),
      pool("output", "output", ["odd"]),
    ),
    patterns: truthTable(4, (input) => [input.reduce((odd, bit) => odd ^ bit)]),
    options: { lrate: 0.5, momentum: 0.9, batch: 1, ecrit: 0.04, nepochs: 5000 },
    seed: 14,
  },
  symmetry: {
    title: "Symmetry",
    network: layered(
      pool("input", "input", letters(6)),
      pool("hidden", "hidden", 2),
      pool("output", "output", ["mirror"]),
    ),
    patterns: truthTable(6, (input) => [input.join() === input.toReversed().join()]),
    options: { lrate: 0.1, momentum: 0.9, wrange: 0.6, ecrit: 0.04, nepochs: 4000 },
    seed: 1,
  },
  addition: {
    title: "Addition",
    network: layered(
      pool("input", "input", ["A2", "A1", "B2", "B1"]),
      pool("hidden", "hidden", 5),
      pool("output", "output", ["sum 4", "sum 2", "sum 1"]),
    ),
    patterns: upTo(16).map((both) => {
      const [a, b] = [both >> 2, both & 3];
      return { name: `${a}+${b}`, input: bits(both, 4), target: bits(a + b, 3) };
    }),
    options: { lrate: 0.05, momentum: 0.9, batch: 1, error: "cee", ecrit: 0.04, nepochs: 2000 },
    seed: 1,
  },
  negation: {
    title: "Negation",
    network: {
      pools: [
        pool("input", "input", ["flip", ...letters(3)]),
        pool("hidden", "hidden", 3),
        pool("output", "output", ["A′", "B′", "C′"]),
      ],
      projections: [...into("hidden", "input"), ...into("output", "input", "hidden")],
    },
    patterns: truthTable(4, ([flip, ...rest]) => rest.map((bit) => bit ^ flip)),
    options: { lrate: 0.25, momentum: 0.9, ecrit: 0.04, nepochs: 2000 },
    seed: 1,
  },
};
