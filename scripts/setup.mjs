// Installs whatever the build needs and lacks.
import { ensurePackages } from "./lib/packages.mjs";
import { root } from "./lib/run.mjs";
import { useRust, useWasmBindgen } from "./lib/toolchain.mjs";

ensurePackages(root);
useRust();
useWasmBindgen();
