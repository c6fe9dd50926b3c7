import { fileURLToPath } from "node:url";
import { defineConfig, mergeConfig } from "vitest/config";
import viteConfig from "./vite.config.ts";

export default mergeConfig(
  viteConfig,
  defineConfig({
    test: {
      include: ["tests/api/**/*.test.ts", "tests/unit/**/*.test.ts"],
      alias: { "bp-lab": fileURLToPath(new URL("dist/bp.js", import.meta.url)) },
      // Node itself loads the built package, as it does for a user.
      server: { deps: { external: [/\/dist\//] } },
      testTimeout: 60_000,
      hookTimeout: 60_000,
    },
  }),
);
