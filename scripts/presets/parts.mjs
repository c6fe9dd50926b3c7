// What the presets are put together from.

/** @typedef {Record<string, any>} Json */

/**
 * @param {number} count
 * @returns {number[]}
 */
export const upTo = (count) => [...Array(count).keys()];

/**
 * @param {number} on
 * @param {number} count
 * @returns {number[]}
 */
export const oneHot = (on, count) => upTo(count).map((unit) => Number(unit === on));

/**
 * A number in binary, highest bit first.
 * @param {number} value
 * @param {number} count
 * @returns {number[]}
 */
export const bits = (value, count) => upTo(count).map((place) => (value >> (count - 1 - place)) & 1);

/**
 * A pattern for every input of so many bits, named after them.
 * @param {number} count
 * @param {(input: number[]) => (number | boolean)[]} answer
 * @returns {Json[]}
 */
export const truthTable = (count, answer) =>
  upTo(2 ** count).map((value) => {
    const input = bits(value, count);
    return { name: `p${input.join("")}`, input, target: answer(input).map(Number) };
  });

/**
 * @param {string} name
 * @param {string} role
 * @param {number | string[]} units A count, or a label for each.
 * @param {Json} [more]
 * @returns {Json}
 */
export const pool = (name, role, units, more = {}) =>
  typeof units === "number"
    ? { name, role, units, ...more }
    : { name, role, units: units.length, labels: units, ...more };

/**
 * The projections into a pool: its biases, then one from each sender.
 * @param {string} to
 * @param {string[]} senders
 * @returns {Json[]}
 */
export const into = (to, ...senders) => ["bias", ...senders].map((from) => ({ from, to }));

/**
 * A network in which each pool feeds the next.
 * @param {Json[]} pools
 * @returns {Json}
 */
export const layered = (...pools) => ({
  pools,
  projections: pools.slice(1).flatMap(({ name }, before) => into(name, pools[before].name)),
});

/**
 * Numbers between 0 and 1, from Park and Miller's minimal standard generator.
 * @param {number} seed
 * @returns {() => number}
 */
export function generator(seed) {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return () => {
    state = (state * 48_271) % modulus;
    return state / modulus;
  };
}
