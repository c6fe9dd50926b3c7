import { fail, which } from "./run.mjs";

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/**
 * Playwright's options for launching the user's own Chromium, with its background traffic off.
 * @returns {{ executablePath: string, args: string[] }}
 */
export function chromiumOptions() {
  const executablePath =
    process.env.CHROMIUM ||
    PROGRAMS.map(which).find(Boolean) ||
    fail(
      "No Chromium on PATH. Install it (Debian: sudo apt-get install chromium),\n" +
        "or set CHROMIUM to the full path of a Chromium or Chrome program.",
    );
  return {
    executablePath,
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-gpu",
      "--disable-quic",
      "--disable-sync",
      "--no-first-run",
    ],
  };
}
