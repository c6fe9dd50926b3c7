// Networks that work in time.
import { generator, into, oneHot, pool, truthTable, upTo } from "./parts.mjs";

/** @typedef {import("./parts.mjs").Json} Json */

/**
 * @param {number} step
 * @returns {string[]}
 */
const cells = (step) => [..."ABC"].map((cell) => `${cell}${step}`);

/**
 * The weights of one step of the register, which every step shares.
 * @param {string} from
 * @param {string} to
 * @returns {Json[]}
 */
const shift = (from, to) => [
  { from: "bias", to, link: "biases", sign: "negative" },
  { from, to, link: "shift" },
];

/**
 * @param {string} name
 * @param {number[]} input
 * @param {number[]} order The output to light at each step.
 * @returns {Json[]}
 */
const plan = (name, input, order) =>
  order.map((on, step) => ({
    name: `${name} ${step + 1}`,
    input,
    target: oneHot(on, order.length),
    ...(step === 0 && { start: true }),
  }));

const WORDS = ["ba", "dii", "guuu"];
const SYMBOLS = [..."bdgaiu"];
const random = generator(1990);

/**
 * Sequences of nine random words. Each letter's target is the next letter.
 * @param {number} count
 * @returns {Json[]}
 */
const babble = (count) =>
  upTo(count).flatMap(() => {
    const words = upTo(10).map(() => WORDS[Math.floor(random() * WORDS.length)]);
    const heard = words.flatMap((word) => [...word].map((_, at) => word.slice(0, at + 1)));
    const code = (/** @type {string} */ soFar) => oneHot(SYMBOLS.indexOf(soFar.at(-1)), SYMBOLS.length);
    return heard.slice(0, -words.at(-1).length).map((name, step) => ({
      name,
      input: code(name),
      target: code(heard[step + 1]),
      ...(step === 0 && { start: true }),
    }));
  });

export default {
  "shift-register": {
    title: "Shift register",
    network: {
      pools: [
        pool("input", "input", cells(0)),
        pool("hidden", "hidden", cells(1)),
        pool("output", "output", cells(2)),
      ],
      projections: [...shift("input", "hidden"), ...shift("hidden", "output")],
    },
    patterns: truthTable(3, ([a, b, c]) => [b, c, a]),
    options: { lrate: 0.25, momentum: 0.9, ecrit: 0.04, nepochs: 200 },
    seed: 1,
  },
  jordan: {
    title: "Jordan network",
    network: {
      pools: [
        pool("plan", "input", 4),
        pool("context", "context", 4, { copies: "output", mu: 0.5 }),
        pool("hidden", "hidden", 4),
        pool("output", "output", ["first", "second", "third", "fourth"]),
      ],
      projections: [...into("hidden", "plan", "context"), ...into("output", "hidden")],
    },
    patterns: [...plan("up", [1, 0, 1, 0], [0, 1, 2, 3]), ...plan("down", [0, 1, 0, 1], [3, 2, 1, 0])],
    options: { lrate: 0.5, momentum: 0.9, ecrit: 0.04, nepochs: 1000 },
    seed: 1,
  },
  // After Elman (1990).
  elman: {
    title: "Elman network",
    network: {
      pools: [
        pool("letter", "input", SYMBOLS),
        pool("context", "context", 6, { copies: "hidden" }),
        pool("hidden", "hidden", 6),
        pool("next", "output", SYMBOLS, { activation: "softmax" }),
      ],
      projections: [...into("hidden", "letter", "context"), ...into("next", "hidden")],
    },
    patterns: babble(10),
    testPatterns: babble(4),
    options: {
      lrate: 0.05,
      momentum: 0,
      wrange: 2,
      batch: 1,
      order: "permuted",
      error: "cee",
      ecrit: 0.04,
      nepochs: 200,
    },
    seed: 6,
  },
};
