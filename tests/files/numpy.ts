import { execFileSync, spawnSync } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";

const works = (program, ...args) => spawnSync(program, args).status === 0;

export const python = ["python3", "python"].find((program) => works(program, "-c", "import venv"));

/** A Python that has NumPy: the one on PATH, or else a virtual environment in the user's cache, made once. */
export function pythonWithNumpy() {
  if (works(python, "-c", "import numpy")) return python;
  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "bp-lab", "numpy");
  const cached = join(folder, process.platform === "win32" ? "Scripts" : "bin", "python");
  if (!works(cached, "-c", "import numpy")) {
    execFileSync(python, ["-m", "venv", "--clear", folder], { stdio: "inherit" });
    execFileSync(cached, ["-m", "pip", "install", "--quiet", "numpy"], { stdio: "inherit" });
  }
  return cached;
}
