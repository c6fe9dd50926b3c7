// Writes the generated presets into crate/presets/. To write `digits` too, give the path of scikit-learn's
// sklearn/datasets/data/digits.csv.gz.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { root } from "../lib/run.mjs";
import { digits } from "./digits.mjs";
import { projects, toText } from "./documents.mjs";

const [csv] = process.argv.slice(2);
const all = { ...projects, ...(csv && { digits: digits(gunzipSync(readFileSync(csv)).toString()) }) };
for (const [name, project] of Object.entries(all)) {
  writeFileSync(join(root, "crate", "presets", `${name}.json`), toText(project));
}
