// T against C (Rumelhart, Hinton and Williams, 1986). Every hidden unit sees its own 3×3 patch of the retina
// through the same nine weights. The patches overhang the edges, so that no place is special.
import { pool, upTo } from "./parts.mjs";

/** @typedef {import("./parts.mjs").Json} Json */

const RETINA = 5;
const FIELD = 3;
const SHEET = RETINA + FIELD - 1;
const LETTERS = { T: ["###", ".#.", ".#."], C: ["##", "#.", "##"] };

/**
 * @param {string[]} rows
 * @param {number} quarters
 * @returns {string[]}
 */
function turned(rows, quarters) {
  if (quarters === 0) return rows;
  const clockwise = [...rows[0]].map((_, x) => rows.reduce((row, old) => old[x] + row, ""));
  return turned(clockwise, quarters - 1);
}

/**
 * Each letter in each rotation, at the places that `keep` accepts.
 * @param {(left: number, top: number) => boolean} keep
 * @returns {Json[]}
 */
function placed(keep) {
  const patterns = [];
  for (const [letter, upright] of Object.entries(LETTERS)) {
    for (const quarters of upTo(4)) {
      const rows = turned(upright, quarters);
      for (const top of upTo(RETINA - rows.length + 1)) {
        for (const left of upTo(RETINA - rows[0].length + 1).filter((left) => keep(left, top))) {
          const input = upTo(RETINA ** 2).map((at) =>
            Number(rows[Math.floor(at / RETINA) - top]?.[(at % RETINA) - left] === "#"),
          );
          const place = central(left, top) ? "" : ` at ${left},${top}`;
          patterns.push({
            name: `${letter} ${90 * quarters}°${place}`,
            input,
            target: [Number(letter === "T")],
          });
        }
      }
    }
  }
  return patterns;
}

/**
 * @param {number} left
 * @param {number} top
 * @returns {boolean}
 */
const central = (left, top) => left === 1 && top === 1;

/** For each hidden unit and pixel, the name of the weight of the field that joins them, or null. */
const link = upTo(SHEET ** 2).map((unit) =>
  upTo(RETINA ** 2).map((pixel) => {
    const y = Math.floor(pixel / RETINA) - Math.floor(unit / SHEET) + FIELD - 1;
    const x = (pixel % RETINA) - (unit % SHEET) + FIELD - 1;
    return Math.min(x, y) >= 0 && Math.max(x, y) < FIELD ? `f${y + 1}${x + 1}` : null;
  }),
);

export default {
  "t-c": {
    title: "T or C",
    network: {
      pools: [
        pool("retina", "input", RETINA ** 2, { columns: RETINA }),
        pool("hidden", "hidden", SHEET ** 2, { columns: SHEET }),
        pool("output", "output", ["T"]),
      ],
      projections: [
        // Units start nearly silent, or the many that see nothing would drown the few that see the letter.
        { from: "bias", to: "hidden", weights: -3, link: link.map(() => ["bias"]) },
        {
          from: "retina",
          to: "hidden",
          weights: link.map((row) => row.map((name) => (name ? null : 0))),
          frozen: link.map((row) => row.map((name) => !name)),
          link,
        },
        { from: "bias", to: "output" },
        { from: "hidden", to: "output", link: [link.map(() => "out")] },
      ],
    },
    patterns: placed(central),
    testPatterns: placed((left, top) => !central(left, top)),
    options: { lrate: 0.03, momentum: 0.9, wrange: 2, error: "cee", ecrit: 0.04, nepochs: 2000 },
    seed: 6,
  },
};
