// Runs every static check, and fails at the end if any did.
import { attempt, fail, packageScript } from "./lib/run.mjs";
import { useRust, WASM_TARGET } from "./lib/toolchain.mjs";

const checks = {
  rustfmt: ["cargo", "fmt", "--all", "--check"],
  "clippy (native)": ["cargo", "clippy", "--all-targets", "--", "-D", "warnings"],
  "clippy (wasm)": ["cargo", "clippy", "--target", WASM_TARGET, "--", "-D", "warnings"],
  Biome: [process.execPath, packageScript("@biomejs/biome/bin/biome"), "check", "--error-on-warnings"],
  tsc: [process.execPath, packageScript("typescript/bin/tsc")],
};

useRust();
const failed = [];
for (const [name, [program, ...args]] of Object.entries(checks)) {
  console.log(`Checking with ${name}`);
  if (!attempt(program, args)) failed.push(name);
}
if (failed.length > 0) fail(`Failed: ${failed.join(", ")}`);
