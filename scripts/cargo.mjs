// Runs cargo from the toolchain that set-up chose: node scripts/cargo.mjs ARGS
import { run } from "./lib/run.mjs";
import { useRust } from "./lib/toolchain.mjs";

useRust();
run("cargo", process.argv.slice(2));
