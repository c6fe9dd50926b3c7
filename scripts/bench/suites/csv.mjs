// Reading a 20 MB CSV file, from bytes to JavaScript numbers. bp lab also checks every value and proposes a network.
import { loadLab, loadPeer } from "../load.mjs";

export const title = "Reading CSV";
export const unit = "20 MB files";

const BYTES = 20e6;

export const workloads = [
  { name: "12 measurements and a class", columns: 12, digits: 3, target: 1 },
  { name: "784 pixels and a class", columns: 784, digits: 0, target: 1 },
  { name: "4 numbers of 15 digits and a class", columns: 4, digits: 13, target: 1 },
];

/**
 * @param {{ columns: number, digits: number }} workload
 * @returns {{ bytes: Uint8Array, rows: number, sum: number }} with the sum of the first column
 */
function makeFile({ columns, digits }) {
  let [state, size, sum] = [1, 0, 0];
  const value = () => {
    state = (state * 48271) % 2147483647;
    return ((255 * state) / 2147483647).toFixed(digits);
  };
  const lines = [[...Array.from({ length: columns }, (_, column) => `x${column}`), "kind"].join(",")];
  while (size < BYTES) {
    const values = Array.from({ length: columns }, value);
    sum += Number(values[0]);
    lines.push([...values, ["gull", "heron", "tern"][state % 3]].join(","));
    size += lines.at(-1).length + 1;
  }
  return { bytes: new TextEncoder().encode(lines.join("\n")), rows: lines.length - 1, sum };
}

/**
 * Makes a contestant of a reader that gives a list of numbers for each row.
 * @param {() => Promise<(bytes: Uint8Array) => number[][] | Promise<number[][]>>} load
 * @returns {(workload: { columns: number, digits: number }) => Promise<import("../timer.mjs").Job>}
 */
const reading = (load) => async (workload) => {
  const [read, file] = [await load(), makeFile(workload)];
  let rows = [];
  return {
    async run(count) {
      for (let time = 0; time < count; time++) rows = await read(file.bytes);
    },
    check() {
      const sum = rows.reduce((sum, row) => sum + row[0], 0);
      if (rows.length !== file.rows || sum !== file.sum)
        throw new Error("It did not read the file's numbers");
    },
  };
};

export const contestants = {
  "bp lab": reading(async () => {
    const { importFiles } = await loadLab();
    return async (bytes) =>
      (await importFiles([{ name: "data.csv", bytes }])).project.patterns.map(({ input }) => input);
  }),
  "Papa Parse": reading(async () => {
    await loadPeer("papaparse/papaparse.min.js");
    return (bytes) =>
      Papa.parse(new TextDecoder().decode(bytes), { dynamicTyping: true, delimiter: "," }).data.slice(1);
  }),
};
