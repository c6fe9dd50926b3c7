import { chromium } from "@playwright/test";
import { preview } from "vite";
import { chromiumOptions } from "./chromium.mjs";
import { root } from "./run.mjs";

/**
 * Serves a folder on a free local port, beside a headless Chromium, for as long as `use` takes.
 * @template T
 * @param {string} folder relative to the repository
 * @param {(browser: import("@playwright/test").Browser, url: string) => Promise<T>} use
 * @returns {Promise<T>}
 */
export async function withServedFolder(folder, use) {
  const browser = await chromium.launch(chromiumOptions());
  const server = await preview({
    root,
    logLevel: "error",
    build: { outDir: folder },
    preview: { host: "127.0.0.1", port: 0 },
  });
  try {
    return await use(browser, server.resolvedUrls.local[0]);
  } finally {
    await browser.close();
    await server.close();
  }
}
