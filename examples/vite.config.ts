import { join } from "node:path";
import type { UserConfig } from "vite";
import { filesPlugin } from "./tools/files-plugin.js";
import { EXAMPLES, listExamples } from "./tools/list-examples.js";

/** Serves the examples, or builds the pages in the folders named. "" is the gallery's. */
export function examplesConfig(names: readonly string[]): UserConfig {
  return {
    root: EXAMPLES,
    base: "./",
    appType: "mpa",
    plugins: [filesPlugin()],
    // "guff" and its other entry points lead to this checkout's source.
    resolve: { tsconfigPaths: true },
    // Workers import these, where Vite would find them late and reload the page.
    optimizeDeps: { include: ["wasmoon", "navcat"] },
    oxc: { target: "es2022" },
    build: {
      target: "es2022",
      reportCompressedSize: false,
      // In kB. three.js alone is over the default.
      chunkSizeWarningLimit: 2000,
      rolldownOptions: {
        input: names.map((name) => join(EXAMPLES, name, "index.html")),
        checks: { pluginTimings: false },
        onLog(level, log, show) {
          // Some libraries name Node's modules, but import them only in Node.
          if (!log.message.includes("has been externalized for browser")) show(level, log);
        },
      },
    },
  };
}

export default examplesConfig(["", ...listExamples()]);
