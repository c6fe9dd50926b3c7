// Cuts the engine down to the core that a first screen needs. docs/architecture.md says why.
import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageScript, run } from "./run.mjs";

/** The methods of the engine's `Lab` that the workbench and the home page call before anything is selected. */
const CORE_METHODS = `new load save duplicate bytes project options seed progress milestone train step advance seek
  outputs trial responses curve weightValues layout setOptions setWeight reset newstart restart surface`.split(/\s+/);

/**
 * Joins wasm-bindgen's glue, whose private names it uses. Both modules come from one binary, so they agree on
 * every address, and the whole can take over the core's memory between two calls, with every lab in it.
 */
const GLUE = `
export function upgradeOnDemand(loadWhole) {
    const core = wasm;
    const upgrade = (_, name) => {
        __wbg_finalize_init(new WebAssembly.Instance(loadWhole(), __wbg_get_imports()));
        const [old, refs] = [core.__wbindgen_externrefs, wasm.__wbindgen_externrefs];
        wasm.memory.grow((core.memory.buffer.byteLength - wasm.memory.buffer.byteLength) / 65536);
        new Uint8Array(wasm.memory.buffer).set(new Uint8Array(core.memory.buffer));
        refs.grow(old.length - refs.length);
        for (let index = 0; index < old.length; index++) refs.set(index, old.get(index));
        return wasm[name];
    };
    wasm = Object.setPrototypeOf({ ...core }, new Proxy({}, { get: upgrade }));
}
`;

const GLUE_TYPES = `
/** On the first call that the core cannot answer, moves its memory into the whole engine. */
export function upgradeOnDemand(loadWhole: () => WebAssembly.Module): void;
`;

/**
 * Writes core.wasm beside wasm-bindgen's output.
 * @param {string} folder
 * @returns {void}
 */
export function writeCore(folder) {
  const [whole, core, graph] = ["bp_bg.wasm", "core.wasm", "roots.json"].map((name) => join(folder, name));
  const exported = WebAssembly.Module.exports(new WebAssembly.Module(readFileSync(whole))).map(({ name }) => name);
  const kept = [...exported.filter((name) => /^(__|memory$)/.test(name)), ...CORE_METHODS.map((name) => `lab_${name}`)];
  writeFileSync(graph, JSON.stringify(kept.map((name) => ({ name: `root ${name}`, export: name, root: true }))));
  run(process.execPath, [packageScript("binaryen/bin/wasm-metadce"), whole, "-f", graph, "-o", core], { stdio: ["ignore", "ignore", "inherit"] });
  rmSync(graph);
  appendFileSync(join(folder, "bp.js"), GLUE);
  appendFileSync(join(folder, "bp.d.ts"), GLUE_TYPES);
}
