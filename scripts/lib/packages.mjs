import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { npm } from "./run.mjs";

/**
 * @param {string} lockFile
 * @returns {Record<string, { version: string, optional?: boolean }>}
 */
function lockedPackages(lockFile) {
  return existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, "utf8")).packages : {};
}

/**
 * Runs `npm ci` in a folder unless it already has the packages in its lock file.
 * @param {string} folder
 * @param {string[]} [flags]
 * @returns {void}
 */
export function ensurePackages(folder, flags = []) {
  const wanted = lockedPackages(join(folder, "package-lock.json"));
  // npm writes this record last, so an interrupted install has none.
  const installed = lockedPackages(join(folder, "node_modules", ".package-lock.json"));
  const upToDate = Object.entries(wanted).every(([path, { version, optional }]) =>
    path in installed ? installed[path].version === version : path === "" || optional,
  );
  if (!upToDate) npm(["ci", "--include=dev", "--no-audit", "--no-fund", ...flags], folder);
}
