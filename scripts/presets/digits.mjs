// Optical Recognition of Handwritten Digits, by E. Alpaydin and C. Kaynak (UCI Machine Learning Repository,
// CC BY 4.0). Pixels are divided by 16, and every fourth example of each digit is held out.
import { layered, oneHot, pool, upTo } from "./parts.mjs";

/**
 * @param {string} csv A row per example: 64 pixels from 0 to 16, then the digit.
 * @returns {import("./parts.mjs").Json}
 */
export function digits(csv) {
  const [patterns, testPatterns] = [[], []];
  const seen = Array(10).fill(0);
  for (const line of csv.trim().split("\n")) {
    const pixels = line.split(",").map(Number);
    const digit = pixels.pop();
    const count = ++seen[digit];
    (count % 4 ? patterns : testPatterns).push({
      name: `${digit} #${count}`,
      input: pixels.map((pixel) => pixel / 16),
      target: oneHot(digit, 10),
    });
  }
  return {
    title: "Handwritten digits",
    network: layered(
      pool("image", "input", 64, { columns: 8 }),
      pool("hidden", "hidden", 32, { activation: "relu" }),
      pool("digit", "output", upTo(10).map(String), { activation: "softmax" }),
    ),
    patterns,
    testPatterns,
    options: {
      lrate: 0.003,
      momentum: 0.9,
      wrange: 0.2,
      batch: 10,
      order: "permuted",
      error: "cee",
      // Softer targets make it less sure of its own writers' habits, and better at a stranger's hand.
      tmax: 0.9,
      ecrit: 0.04,
      nepochs: 30,
    },
    seed: 2,
  };
}
