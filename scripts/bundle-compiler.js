// Node takes a fifth of a small draft's time to find and read the compiler's 170 modules one by one. So the programs that
// do nothing but compile are replaced by bundles. The modules stay, for the library.
import { readFileSync, realpathSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import { bundle } from "./project.js";

const PROGRAMS = ["cli/commands/compile", "node/compile-worker", "node/draft-worker"];
const LEFT_OUT = [
  // The command line tells its own errors by their class.
  "core/errors.js",
  // It is large, and seldom wanted.
  "node/gltf/lightmap/light-gltf.js",
];

/** `stage` holds what tsc has built. */
export async function bundleCompiler(stage) {
  // The bundler knows modules by their real paths. This also fails for one that has been renamed.
  const leftOut = new Set(LEFT_OUT.map((path) => realpathSync(join(stage, path))));
  const staysOutside = (id, importer) => {
    if (!id.startsWith(".")) return !isAbsolute(id);
    const file = resolve(importer, "..", id);
    // A module that finds files by its own address must stay at that address.
    return leftOut.has(file) || readFileSync(file, "utf8").includes("import.meta");
  };
  await bundle({
    build: {
      ssr: true,
      outDir: stage,
      emptyOutDir: false,
      rolldownOptions: {
        input: Object.fromEntries(PROGRAMS.map((name) => [name, join(stage, `${name}.js`)])),
        external: staysOutside,
        // Its comments would name the stage, which differs from one build to the next.
        experimental: { attachDebugInfo: "none" },
        output: { entryFileNames: "[name].js", chunkFileNames: "node/bundled/[name].js", comments: false },
      },
    },
  });
}
