/** Projects that strain the automatic layout. Their patterns are arbitrary. */
function project(title, pools, links, count, options = {}) {
  const width = (role) =>
    pools.filter((pool) => pool.role === role).reduce((sum, pool) => sum + pool.units, 0);
  const values = (role, row) =>
    Array.from({ length: width(role) }, (_, unit) => Number((unit * unit + row * (unit + 3)) % 7 < 2));
  const biases = pools
    .filter(({ role }) => role === "hidden" || role === "output")
    .map(({ name }) => `bias>${name}`);
  const patterns = Array.from({ length: count }, (_, row) => ({
    name: `p${row}`,
    input: values("input", row),
    target: values("output", row),
  }));
  return {
    title,
    network: {
      pools,
      projections: [...biases, ...links].map((link) => ({
        from: link.split(">")[0],
        to: link.split(">")[1],
      })),
    },
    patterns,
    testPatterns: count > 100 ? patterns.slice(0, 20) : [],
    options: { lrate: 0.05, momentum: 0, batch: 1, nepochs: 5, ...options },
  };
}

const pool = (name, role, units, more = {}) => ({ name, role, units, ...more });
const labelled = (name, role, units) =>
  pool(name, role, units, {
    labels: Array.from({ length: units }, (_, unit) => `${name.slice(0, 6)} ${unit + 1}`),
  });
const layered = ["input>hidden", "hidden>output"];

export const SHAPES = [
  project(
    "Skip",
    [pool("input", "input", 2), pool("hidden", "hidden", 1), pool("output", "output", 1)],
    [...layered, "input>output"],
    4,
  ),
  project(
    "Context",
    [
      pool("input", "input", 4),
      pool("context", "context", 4, { copies: "output" }),
      pool("hidden", "hidden", 4),
      pool("output", "output", 4),
    ],
    [...layered, "context>hidden"],
    8,
  ),
  project(
    "Labelled",
    [
      labelled("item", "input", 8),
      labelled("relation", "input", 4),
      pool("representation", "hidden", 8),
      pool("hidden", "hidden", 15),
      labelled("attribute", "output", 36),
    ],
    ["item>representation", "representation>hidden", "relation>hidden", "hidden>attribute"],
    32,
  ),
  project(
    "Image",
    [
      pool("input", "input", 64, { columns: 8 }),
      pool("hidden", "hidden", 32),
      labelled("output", "output", 10),
    ],
    layered,
    1500,
  ),
  project(
    "Large",
    [
      pool("input", "input", 784, { columns: 28 }),
      pool("hidden", "hidden", 128),
      pool("output", "output", 10),
    ],
    layered,
    200,
  ),
];
