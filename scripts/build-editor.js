// Bundles the editor's screen with React, so that games do not depend on it. The rest of Guff stays outside the
// bundle: the editor must use the very modules that the game does.
import * as fs from "node:fs";
import { join, posix, relative } from "node:path";
import { bundle, ROOT } from "./project.js";

const SOURCE = join(ROOT, "src");
const EDITOR = "editor";
const SCREEN = /\.tsx$|^editor\/ui\//;
const OUTSIDE = "guff-dist:";

/** `mount.tsx` and each `NAME/index.tsx` keep their paths in dist. What they share goes in `screen/`. */
export async function buildEditor(stage) {
  const names = ["mount", ...fs.readdirSync(join(SOURCE, EDITOR)).map((folder) => `${folder}/index`)];
  const entries = names.map((name) => [`${EDITOR}/${name}`, join(SOURCE, EDITOR, `${name}.tsx`)]);
  removeUnbundledScreen(stage);
  await bundle({
    // A build that a test starts would otherwise take React's development form.
    define: { "process.env.NODE_ENV": '"production"' },
    oxc: { jsx: { development: false } },
    plugins: [leaveGuffOutside()],
    build: {
      outDir: stage,
      emptyOutDir: false,
      modulePreload: false,
      license: { fileName: `${EDITOR}/screen/licenses.md` },
      reportCompressedSize: false,
      chunkSizeWarningLimit: 2000,
      rolldownOptions: {
        input: Object.fromEntries(entries.filter(([, file]) => fs.existsSync(file))),
        preserveEntrySignatures: "allow-extension",
        output: { entryFileNames: "[name].js", chunkFileNames: `${EDITOR}/screen/[name].js` },
        checks: { pluginTimings: false, moduleLevelDirective: false },
      },
    },
  });
}

/** tsc follows imports into the screen, and what it emits there would need React. */
function removeUnbundledScreen(stage) {
  fs.rmSync(join(stage, EDITOR, "ui"), { recursive: true, force: true });
  for (const path of fs.readdirSync(join(SOURCE, EDITOR), { recursive: true })) {
    if (!path.endsWith(".tsx")) continue;
    for (const end of [".js", ".d.ts"]) fs.rmSync(join(stage, EDITOR, path.replace(/\.tsx$/, end)), { force: true });
  }
}

function leaveGuffOutside() {
  return {
    name: "leave-guff-outside",
    enforce: "pre",
    async resolveId(id, importer) {
      if (!id.startsWith(".")) return undefined;
      const resolved = await this.resolve(id, importer);
      const path = resolved && relative(SOURCE, resolved.id).replaceAll("\\", "/");
      if (!path?.endsWith(".ts") || path.startsWith("..") || SCREEN.test(path)) return resolved;
      return { id: OUTSIDE + path.replace(/\.ts$/, ".js"), external: true };
    },
    renderChunk(code, { fileName }) {
      const toDist = posix.relative(posix.dirname(fileName), ".");
      return code.replaceAll(OUTSIDE, `${toDist}/`);
    },
  };
}
