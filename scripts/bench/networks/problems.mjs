// Seeded training problems, so that every contestant gets the same patterns and starting weights.

/**
 * @typedef {{ input: number[], target: number[] }} Pattern
 * @typedef {(sizes: number[], random: () => number) => Pattern[]} PatternMaker
 * @typedef {object} Recipe
 * @property {number[]} sizes units in each layer
 * @property {PatternMaker} patterns
 * @property {number | "epoch"} batch patterns per update
 * @property {number} lrate for gradients summed over the batch
 * @typedef {object} Problem
 * @property {number[]} sizes
 * @property {Pattern[]} patterns
 * @property {{ weights: number[][], biases: number[] }[]} layers after the input; a row per receiver
 * @property {number} batch
 * @property {number} lrate
 * @property {number} momentum
 */

/**
 * @template T
 * @param {number} length
 * @param {(index: number) => T} make
 * @returns {T[]}
 */
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/**
 * @param {number} length
 * @param {number} hot
 * @returns {number[]}
 */
const oneHot = (length, hot) => times(length, (index) => Number(index === hot));

/**
 * A Lehmer generator of numbers in 0…1.
 * @param {number} seed a positive integer
 * @returns {() => number}
 */
export function seededRandom(seed) {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return () => {
    state = (state * 48271) % modulus;
    return state / modulus;
  };
}

/**
 * Every binary input, with its parity. For two inputs that is XOR.
 * @type {PatternMaker}
 */
export const parity = ([inputs]) =>
  times(2 ** inputs, (pattern) => {
    const input = times(inputs, (bit) => (pattern >> bit) & 1);
    return { input, target: [input.reduce((a, b) => a ^ b)] };
  });

/** @type {PatternMaker} */
export const encoder = ([units]) =>
  times(units, (i) => ({ input: oneHot(units, i), target: oneHot(units, i) }));

/**
 * Every pair of a one-hot item and a one-hot relation, each with a few random attributes.
 * @param {number} items
 * @param {number} relations
 * @returns {PatternMaker}
 */
export const facts = (items, relations) => (sizes, random) =>
  times(items * relations, (i) => ({
    input: [...oneHot(items, i % items), ...oneHot(relations, Math.floor(i / items))],
    target: times(sizes.at(-1), () => Number(random() < 0.1)),
  }));

/**
 * Dense inputs in 0…1, scattered about one prototype for each output unit.
 * @param {number} count
 * @returns {PatternMaker}
 */
export const clusters = (count) => (sizes, random) => {
  const classes = sizes.at(-1);
  const prototypes = times(classes, () => times(sizes[0], random));
  return times(count, (i) => ({
    input: prototypes[i % classes].map((value) => (value + random()) / 2),
    target: oneHot(classes, i % classes),
  }));
};

/**
 * @param {Recipe} recipe
 * @returns {Problem}
 */
export function makeProblem({ sizes, patterns: makePatterns, batch, lrate }) {
  const random = seededRandom(1986);
  const patterns = makePatterns(sizes, random);
  const layers = sizes.slice(1).map((receivers, layer) => {
    const senders = sizes[layer];
    const draw = () => (2 * random() - 1) / Math.sqrt(senders);
    return { weights: times(receivers, () => times(senders, draw)), biases: times(receivers, draw) };
  });
  return {
    sizes,
    patterns,
    layers,
    batch: batch === "epoch" ? patterns.length : batch,
    lrate,
    momentum: 0.9,
  };
}
