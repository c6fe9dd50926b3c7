// Finds Rust and wasm-bindgen, installs what is missing into the user's cache, and puts them on PATH.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fail, prependPath, root, run, which } from "./run.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";

const CONDA_RUST = "1.96";
const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "bp-lab");

/**
 * Puts a tool from the cache on PATH, installing it first if need be. A conda environment cannot be moved
 * into place once built, so a marker beside the folder flags an install that has not finished.
 * @param {string} name
 * @param {(folder: string) => void} install
 * @returns {void}
 */
function useCached(name, install) {
  const folder = join(cache, name);
  const unfinished = `${folder}.unfinished`;
  if (!existsSync(folder) || existsSync(unfinished)) {
    console.log(`Installing ${name} into ${cache}. This happens once.`);
    mkdirSync(cache, { recursive: true });
    writeFileSync(unfinished, "");
    rmSync(folder, { recursive: true, force: true });
    install(folder);
    rmSync(unfinished);
  }
  prependPath(join(folder, "bin"));
}

/** @returns {boolean} */
function rustHasWasmTarget() {
  const { status, stdout } = spawnSync("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  return status === 0 && existsSync(stdout.toString().trim());
}

/**
 * Makes `cargo` a Rust that can build for wasm.
 * @returns {void}
 */
export function useRust() {
  // Either of these would replace the flags in .cargo/config.toml, and SIMD with them.
  delete process.env.RUSTFLAGS;
  delete process.env.CARGO_ENCODED_RUSTFLAGS;

  if (rustHasWasmTarget()) return;
  if (which("micromamba")) {
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
    useCached(`rust-${CONDA_RUST}`, (folder) =>
      run("micromamba", ["create", "-y", "-p", folder, "-c", "conda-forge", ...packages]),
    );
  } else if (which("rustup")) {
    run("rustup", ["target", "add", WASM_TARGET]);
  } else {
    fail(
      `bp lab needs Rust with the ${WASM_TARGET} target.\n` +
        "Install rustup (https://rustup.rs) or micromamba, then run this again.",
    );
  }
}

/**
 * Makes `wasm-bindgen` the version in Cargo.lock, as it must match the crate exactly. Needs `useRust` first.
 * @returns {void}
 */
export function useWasmBindgen() {
  const lock = readFileSync(join(root, "Cargo.lock"), "utf8");
  const [, version] = lock.match(/name = "wasm-bindgen"\s+version = "(.+)"/);
  // A debug build compiles in a fraction of the time and is fast enough.
  const flags = ["--version", version, "--bin", "wasm-bindgen", "--debug", "--locked"];
  useCached(`wasm-bindgen-${version}`, (folder) =>
    run("cargo", ["install", "wasm-bindgen-cli", ...flags, "--root", folder]),
  );
}
