// Two classes of noisy points in the plane.
import { generator, layered, pool, upTo } from "./parts.mjs";

/** @typedef {import("./parts.mjs").Json} Json */

/**
 * 200 points to train on and 100 to test with, the classes in turn.
 * @param {[string, string]} classes
 * @param {number} noise How far a point may stray along each axis.
 * @param {(target: number, random: () => number) => [number, number]} polar A radius and an angle.
 * @returns {Json}
 */
function scatter(classes, noise, polar) {
  const random = generator(1986);
  const points = upTo(300).map((index) => {
    const target = index % 2;
    const [radius, angle] = polar(target, random);
    const input = [Math.cos(angle), Math.sin(angle)].map((along) =>
      Number((radius * along + noise * (random() - random())).toFixed(2)),
    );
    return { name: `${classes[target]} ${(index >> 1) + 1}`, input, target: [target] };
  });
  return { patterns: points.slice(0, 200), testPatterns: points.slice(200) };
}

const input = pool("input", "input", ["x", "y"]);
const tanh = { activation: "tanh" };
const shuffled = { order: "permuted", error: "cee" };

export default {
  circle: {
    title: "Circle",
    network: layered(input, pool("hidden", "hidden", 4, tanh), pool("output", "output", ["inside"])),
    ...scatter(["ring", "disc"], 0.3, (inside, random) => [
      inside ? 0.9 * Math.sqrt(random()) : 1.3 + 0.5 * random(),
      2 * Math.PI * random(),
    ]),
    options: { lrate: 0.002, momentum: 0.9, batch: 10, ...shuffled, ecrit: 0.04, nepochs: 200 },
    seed: 1,
  },
  spirals: {
    title: "Two spirals",
    network: layered(
      input,
      pool("first", "hidden", 12, tanh),
      pool("second", "hidden", 8, tanh),
      pool("output", "output", ["arm B"]),
    ),
    ...scatter(["A", "B"], 0.12, (arm, random) => {
      const along = random() ** 0.7;
      return [0.2 + 1.8 * along, Math.PI * (3 * along + arm)];
    }),
    options: { lrate: 0.002, momentum: 0.9, wrange: 2, batch: 10, ...shuffled, ecrit: 0.04, nepochs: 1000 },
    seed: 1,
  },
};
