import { createRequire } from "node:module";
import type { Plugin } from "vite";

/** Guff imports these late, or from a worker. Found in mid-game, they would make Vite reload the page. */
const LIBRARIES = [
  "wasmoon",
  "fontkit",
  "libtess",
  "unzipit",
  "navcat",
  "jsonc-parser",
  "cbor-x/index-no-eval",
  "@rgrove/parse-xml",
  "sql.js/dist/sql-wasm-inline.js",
];
const THREE_ADDONS = [
  "controls/TransformControls.js",
  "libs/meshopt_decoder.module.js",
  "loaders/GLTFLoader.js",
  "postprocessing/ShaderPass.js",
  "postprocessing/UnrealBloomPass.js",
  "math/ConvexHull.js",
  "utils/SkeletonUtils.js",
];
const NODE_MODULE = /^(node:.*|module|url|fs|path|crypto|worker_threads)$/;
const NAMES_NODE_MODULES = /\/node_modules\/(jolt-physics|wasmoon|unzipit|sql\.js)\//;
const EMPTY = "\0guff/not-in-browsers";
// In kB. three.js alone is over Vite's own limit.
const LARGE_CHUNK = 1500;
const JOLT_CHUNK = 4000;

/** What a game needs of Vite. The project's own settings win. */
export function settings(): Plugin {
  return {
    ...withoutNodeModules(),
    name: "guff:settings",
    config: ({ base = "./", build = {}, oxc, server, worker }) => ({
      base,
      // Browsers and Node do not all have `using` yet.
      oxc: oxc === false ? oxc : { target: oxc?.target ?? "es2022" },
      // A misspelt target is a warning in the page, whose console nobody has open while drawing a map.
      server: { forwardConsole: server?.forwardConsole ?? { unhandledErrors: true, logLevels: ["warn", "error"] } },
      resolve: { dedupe: ["three"] },
      // Guff finds its workers and its vendor files by their place in the package.
      optimizeDeps: {
        exclude: ["guff"],
        include: [
          "three",
          ...THREE_ADDONS.map((path) => `three/addons/${path}`),
          ...LIBRARIES.map((name) => `guff > ${name}`),
        ],
      },
      worker: { format: worker?.format ?? "es", plugins: () => [withoutNodeModules()] },
      build: {
        ...(build.target === undefined && { target: "es2022" }),
        // `assets` is the game's own.
        assetsDir: build.assetsDir ?? "code",
        chunkSizeWarningLimit: build.chunkSizeWarningLimit ?? (isInstalled("jolt-physics") ? JOLT_CHUNK : LARGE_CHUNK),
        license: build.license ?? { fileName: "licenses.md" },
        reportCompressedSize: build.reportCompressedSize ?? false,
        rolldownOptions: { checks: { pluginTimings: false } },
      },
    }),
  };
}

/** Some libraries name Node's modules, but import them only in Node. Vite would warn of each. */
function withoutNodeModules(): Plugin {
  return {
    name: "guff:without-node-modules",
    enforce: "pre",
    resolveId: {
      filter: { id: NODE_MODULE },
      handler: (_, importer, { ssr }) => (!ssr && NAMES_NODE_MODULES.test(importer ?? "") ? EMPTY : undefined),
    },
    load: { filter: { id: new RegExp(`^${EMPTY}$`) }, handler: () => "export default {};" },
  };
}

export function isInstalled(name: string): boolean {
  try {
    return Boolean(createRequire(import.meta.url).resolve(name));
  } catch {
    return false;
  }
}
