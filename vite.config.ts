import { build, defineConfig, type Plugin, type Rolldown } from "vite";

const target = "es2022";
const external = [/^node:/];

/**
 * `import source from "./worker.ts?script"` gives that module as the text of a self-contained classic script,
 * the only kind of worker that starts in a sandboxed iframe.
 */
function scriptImports(): Plugin {
  const suffix = "?script";
  // A worker shares modules with the code that starts it, and must not hold a copy of itself.
  const noNestedScripts: Plugin = {
    name: "no-nested-scripts",
    enforce: "pre",
    load: (id: string): string | undefined => (id.endsWith(suffix) ? 'export default "";' : undefined),
  };
  return {
    name: "script-imports",
    enforce: "pre",
    async load(id: string): Promise<string | undefined> {
      if (!id.endsWith(suffix)) return;
      const bundles = (await build({
        configFile: false,
        publicDir: false,
        logLevel: "warn",
        plugins: [noNestedScripts],
        build: {
          target,
          write: false,
          lib: { entry: id.slice(0, -suffix.length), formats: ["iife"], name: "script" },
          rolldownOptions: { external },
        },
      })) as Rolldown.RolldownOutput[];
      const [script] = bundles[0].output;
      for (const file of script.moduleIds) if (!file.startsWith("\0")) this.addWatchFile(file);
      return `export default ${JSON.stringify(script.code)};`;
    },
  };
}

export default defineConfig({
  base: "./",
  // Addresses are in the hash, so a missing file is a 404, as on a static host.
  appType: "mpa",
  plugins: [scriptImports()],
  build: { target, modulePreload: { polyfill: false }, rolldownOptions: { external } },
  server: { watch: { ignored: ["**/target/**"] } },
});
