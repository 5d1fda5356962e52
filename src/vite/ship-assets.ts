import { join } from "node:path";
import type { Plugin } from "vite";
import { LISTING } from "../toolkit/files/url-source.js";
import { openFiles } from "../node/open-files.js";
import { findProject, PACKAGE_FOLDER } from "../node/project/project-folder.js";
import { compileProjectMaps } from "../node/project/project-maps.js";
import { findUsedFiles } from "./used-files.js";

const MOST_NAMES_SHOWN = 8;

/** The build's half of the plugin. Files go out loose, even those of a pk3, so that no host needs `Range`. */
export function shipAssets({ keep }: { keep: readonly string[] }): Plugin {
  return {
    name: "guff:ship-assets",
    apply: "build",

    async generateBundle(_, bundle) {
      const { root, logger } = this.environment.config;
      const project = findProject(root);
      const onCompile = (map: string): void => logger.info(`Compiling ${map}...`);
      const { levels, warnings } = await compileProjectMaps(project, { onCompile });
      for (const { message } of warnings) logger.warn(message);

      const chunks = Object.values(bundle).filter((output) => output.type === "chunk");
      const modules = chunks.flatMap((chunk) => Object.entries(chunk.modules));
      const codeOf = (library: boolean): string[] =>
        modules.filter(([id]) => isLibrary(id) === library).map(([, { code }]) => code ?? "");

      using files = await openFiles([project.assets, levels]);
      const roots = { own: codeOf(false), libraries: codeOf(true), keep: [...keep, ...Object.keys(levels)] };
      const { used, unused } = await findUsedFiles(files, roots);
      for (const path of used) {
        this.emitFile({ type: "asset", fileName: `assets/${path}`, source: await files.read(path) });
      }
      this.emitFile({ type: "asset", fileName: `assets/${LISTING}`, source: JSON.stringify(used) });
      if (unused.length > 0) logger.info(`\nLeft out, since nothing names them: ${summarize(unused)}`);
    },
  };
}

function isLibrary(id: string): boolean {
  const guff = ["src/", "dist/"].map((folder) => join(PACKAGE_FOLDER, folder));
  return id.includes("/node_modules/") || guff.some((folder) => join(id).startsWith(folder));
}

function summarize(paths: readonly string[]): string {
  const more = paths.length - MOST_NAMES_SHOWN;
  return paths.slice(0, MOST_NAMES_SHOWN).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
