import { relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";
import { fileApi } from "../editor/server/file-api.js";
import { findProject } from "../node/project/project-folder.js";

const ENTRY = "/@guff/panel";
const KEPT_FILE = /\.(wiring|layout)\.json$/;

/** While developing, puts the loader of the editor's panel in each page, and lets it keep its files beside the maps. */
export function offerPanel(): Plugin {
  const loader = fileURLToPath(new URL("../editor/panel/loader", import.meta.url)).replaceAll(sep, "/");
  let assets = "";
  return {
    name: "guff:offer-panel",
    apply: (_, { command, mode }) => command === "serve" && mode !== "test",
    resolveId: (id) => (id === ENTRY ? id : undefined),
    load(id) {
      if (id !== ENTRY) return undefined;
      return `import { installLoader } from ${JSON.stringify(loader)};\ninstallLoader(${JSON.stringify(assets)});`;
    },
    transformIndexHtml: { order: "pre", handler: () => [{ tag: "script", attrs: { type: "module", src: ENTRY } }] },

    configureServer({ config, middlewares }) {
      const project = findProject(config.root);
      assets = `${relative(project.root, project.assets).replaceAll(sep, "/")}/`;
      const accepts = (path: string): boolean => path.startsWith(assets) && KEPT_FILE.test(path);
      middlewares.use(fileApi({ root: project.root, accepts }));
    },
  };
}
