import { statSync } from "node:fs";
import { createRequire } from "node:module";
import { isAbsolute, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin, Rolldown } from "vite";
import { GuffError } from "../../core/errors.js";
import type { PageSettings } from "../file/page-settings.js";
import { firstCause } from "../../node/project/build-site.js";
import { importVite } from "../../node/project/import-vite.js";
import { PACKAGE_FOLDER } from "../../node/project/project-folder.js";

export interface PageBundle {
  /** By their paths in the site. */
  readonly files: ReadonlyMap<string, string | Uint8Array>;
  /** Whether any module has changed since. */
  isStale(): boolean;
}

export const PAGE_SCRIPT = "editor.js";
const ENTRY = "\0guff/editor-page";
const FROM_SOURCE = import.meta.url.endsWith(".ts");
const SCREEN = fileURLToPath(new URL(`../file/index.${FROM_SOURCE ? "tsx" : "js"}`, import.meta.url));

/** Joins the editor and the user's definitions, in memory. Unlike a dev server, this lays no folder open. */
export async function bundlePage(root: string, modules: readonly string[], page: PageSettings): Promise<PageBundle> {
  const vite = await importVite();
  const times = new Map<string, number | undefined>();
  const built = await vite
    .build({
      root,
      configFile: false,
      envDir: false,
      publicDir: false,
      logLevel: "silent",
      define: { "process.env.NODE_ENV": '"production"' },
      oxc: { jsx: { development: false } },
      resolve: { tsconfigPaths: true },
      plugins: [pagePlugin(entryOf(root, modules, page), (file) => times.set(file, timeOf(file)))],
      build: {
        write: false,
        minify: false,
        target: "es2022",
        modulePreload: false,
        reportCompressedSize: false,
        rolldownOptions: { input: ENTRY, output: { entryFileNames: PAGE_SCRIPT } },
      },
    })
    .catch((cause: unknown) => {
      throw new GuffError("bad-definitions", `The definitions did not build: ${firstCause(cause)}`, { cause });
    });
  const { output } = built as Rolldown.RolldownOutput;
  return {
    files: new Map(output.map((file) => [file.fileName, file.type === "chunk" ? file.code : file.source])),
    isStale: () => [...times].some(([file, time]) => timeOf(file) !== time),
  };
}

/** The modules load late, so that the page can show what one of them throws. */
function entryOf(root: string, modules: readonly string[], page: PageSettings): string {
  const quote = JSON.stringify;
  const loaders = modules.map((file) => `{ name: ${quote(relative(root, file))}, load: () => import(${quote(file)}) }`);
  return `import { startPage } from ${quote(SCREEN)};\nstartPage(${quote(page)}, [${loaders.join(", ")}]);`;
}

function pagePlugin(entry: string, onFile: (file: string) => void): Plugin {
  return {
    name: "guff:editor-page",
    enforce: "pre",
    resolveId: { filter: { id: /^guff($|\/)|editor-page$/ }, handler: (id) => resolveOwn(id) },
    load(id) {
      const [file] = id.split("?");
      if (isAbsolute(file) && !file.includes("node_modules")) onFile(file);
      return id === ENTRY ? entry : undefined;
    },
  };
}

/** The definitions must come from the copy of Guff that will run them. */
function resolveOwn(id: string): string | undefined {
  if (!id.startsWith("guff")) return id === ENTRY ? ENTRY : undefined;
  const { exports } = createRequire(import.meta.url)(join(PACKAGE_FOLDER, "package.json")) as {
    exports: Record<string, string | undefined>;
  };
  const built = exports[id.replace("guff", ".")];
  return built && join(PACKAGE_FOLDER, FROM_SOURCE ? built.replace(/^\.\/dist(.*)\.js$/, "src$1.ts") : built);
}

function timeOf(file: string): number | undefined {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs;
}
