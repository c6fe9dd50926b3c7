// Paths and child processes for every script. Uses nothing from npm, since set-up imports it.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

const isWindows = process.platform === "win32";

/**
 * Ends the script with a message for the user.
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * The full path of a program on PATH.
 * @param {string} program
 * @returns {string | undefined}
 */
export function which(program) {
  const file = isWindows ? `${program}.exe` : program;
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, file))
    .find(existsSync);
}

/**
 * Puts a folder first on PATH, for this script and all that it runs.
 * @param {string} folder
 * @returns {void}
 */
export function prependPath(folder) {
  process.env.PATH = `${folder}${delimiter}${process.env.PATH}`;
}

/**
 * Runs a program in view of the user, and tells whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {boolean}
 */
export function attempt(program, args, options) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: "inherit", ...options });
  if (error) console.error(error.message);
  return status === 0;
}

/**
 * Runs a program, and ends the script if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {void}
 */
export function run(program, args, options) {
  if (!attempt(program, args, options)) fail(`Failed: ${program} ${args.join(" ")}`);
}

/**
 * Runs npm, which on Windows is a batch file and so needs a shell.
 * @param {string[]} args
 * @param {string} cwd
 * @returns {void}
 */
export function npm(args, cwd) {
  run("npm", args, { cwd, shell: isWindows });
}

/**
 * The path of a script in an installed package, to be run by Node.
 * @param {string} path
 * @returns {string}
 */
export function packageScript(path) {
  return join(root, "node_modules", path);
}
