import { relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";
import type { PanelSettings, WiringWritten } from "../editor/panel/messages.js";
import { fileApi } from "../editor/server/file-api.js";
import { findProject } from "../node/project/project-folder.js";

const ENTRY = "/@guff/panel";
/** Tells every page that one of them has changed a wiring file. */
const WRITTEN = "guff:wiring-written";
const KEPT_FILE = /\.(wiring|layout)\.json$/;

/** While developing, puts the loader of the editor's panel in each page, and lets it keep its files beside the maps. */
export function offerPanel(): Plugin {
  const loader = fileURLToPath(new URL("../editor/panel/loader", import.meta.url)).replaceAll(sep, "/");
  let settings: PanelSettings | undefined;
  return {
    name: "guff:offer-panel",
    apply: (_, { command, mode }) => command === "serve" && mode !== "test",
    resolveId: (id) => (id === ENTRY ? id : undefined),
    load(id) {
      if (id !== ENTRY) return undefined;
      return `import { beforeReload, installLoader } from ${JSON.stringify(loader)};
const onWritten = installLoader(${JSON.stringify(settings)});
import.meta.hot?.on("${WRITTEN}", onWritten);
import.meta.hot?.on("vite:beforeFullReload", beforeReload);`;
    },
    transformIndexHtml: { order: "pre", handler: () => [{ tag: "script", attrs: { type: "module", src: ENTRY } }] },

    configureServer({ config, middlewares, ws }) {
      const project = findProject(config.root);
      const assets = `${relative(project.root, project.assets).replaceAll(sep, "/")}/`;
      const accepts = (path: string): boolean => path.startsWith(assets) && KEPT_FILE.test(path);
      settings = { project: project.root, assets };

      function onWritten(path: string): void {
        if (path.endsWith(".wiring.json"))
          ws.send(WRITTEN, { path: path.slice(assets.length) } satisfies WiringWritten);
      }
      middlewares.use(fileApi({ root: project.root, accepts, onWritten }));
    },
  };
}
