import type { IncomingMessage } from "node:http";
import { join, relative, sep } from "node:path";
import type { Plugin, ViteDevServer } from "vite";
import { GuffError, messageOf } from "../core/errors.js";
import { unescapeUrl } from "../toolkit/files/paths.js";
import { LISTING } from "../toolkit/files/url-source.js";
import { listFolder } from "../node/list-folder.js";
import { findProject, type ProjectFolder } from "../node/project/project-folder.js";
import { isMapSource, levelPathOf } from "../node/project/project-maps.js";
import { type Content, jsonContent, sendContent } from "../node/send-content.js";
import { LiveMaps } from "./live-maps.js";

const CLIENT = "/@guff/client";
const CLIENT_CODE = `import.meta.hot?.on("guff:map-changed", (detail) => {
  document.querySelectorAll("vite-error-overlay").forEach((overlay) => overlay.close());
  window.dispatchEvent(new CustomEvent("guff:map-changed", { detail }));
});
// The editor's panel knows whether it wrote the file itself.
import.meta.hot?.on("guff:wiring-changed", (detail) => {
  if (window.dispatchEvent(new CustomEvent("guff:wiring-changed", { detail, cancelable: true }))) location.reload();
});`;
const DATA = "application/octet-stream";
/** Hidden files, and what level editors write beside a map. */
const NOT_AN_ASSET = /(^|\/)(\.|autosave\/)|\.(map|lin|prt|bak|tmp|layout\.json)$|~$/i;
// An editor's save, or a copy of a folder, is many events.
const SETTLE_MILLISECONDS = 80;

/** The development server's half of the plugin. */
export function serveAssets({ draft }: { draft: boolean }): Plugin {
  let maps: LiveMaps | undefined;
  return {
    name: "guff:serve-assets",
    // Vitest runs a server too, but a test opens its project by itself.
    apply: (_, { command, mode }) => command === "serve" && mode !== "test",
    resolveId: (id) => (id === CLIENT ? id : undefined),
    load: (id) => (id === CLIENT ? CLIENT_CODE : undefined),
    transformIndexHtml: { order: "pre", handler: () => [{ tag: "script", attrs: { type: "module", src: CLIENT } }] },
    closeBundle: () => maps?.close(),

    configureServer(server) {
      const project = findProject(server.config.root);
      const live = (maps = new LiveMaps(project, draft, server.config.logger));
      watchAssets(server, project, live);
      server.middlewares.use(`${server.config.base}assets`, (request, response, next) => {
        findContent(request, project, live)
          .then((content) => (content ? sendContent(request, response, content) : next()))
          .catch((error: unknown) => next(withoutOwnStack(error)));
      });
    },
  };
}

/** Vite shows an error's stack, which says nothing about a fault in a map. */
function withoutOwnStack(error: unknown): unknown {
  return error instanceof GuffError ? Object.assign(new Error(error.message), { stack: "" }) : error;
}

async function findContent(
  request: IncomingMessage,
  { assets }: ProjectFolder,
  maps: LiveMaps,
): Promise<Content | undefined> {
  const { pathname, search } = new URL(request.url ?? "/", "file:");
  // Imports, and what the page's own HTML and CSS ask for, need Vite's transforms and content types.
  const destination = request.headers["sec-fetch-dest"] ?? "empty";
  if (/[?&](import|url|raw)\b/.test(search) || destination !== "empty") return undefined;

  const wanted = unescapeUrl(pathname.slice(1));
  const paths = await listFolder(assets);
  const sources = paths.filter(isMapSource);
  const visible = paths.filter((path) => !NOT_AN_ASSET.test(path));
  if (wanted === LISTING) {
    maps.offer(sources);
    return jsonContent([...new Set([...visible, ...sources.map(levelPathOf)])]);
  }
  const map = sources.find((path) => levelPathOf(path) === wanted);
  if (map) return { type: DATA, bytes: await maps.level(map) };
  // Vite serves the other files itself, by its own rules on what may be read.
  return undefined;
}

function watchAssets({ watcher, ws, config }: ViteDevServer, { assets }: ProjectFolder, maps: LiveMaps): void {
  const timers = new Map<string, NodeJS.Timeout>();
  const onceSettled = (key: string, act: () => void): void => {
    clearTimeout(timers.get(key));
    timers.set(key, setTimeout(act, SETTLE_MILLISECONDS).unref());
  };

  async function reloadMap(map: string): Promise<void> {
    try {
      await maps.redraft(map);
      config.logger.info(`Reloaded ${map}`, { timestamp: true });
      if (maps.isOffered(map)) ws.send("guff:map-changed", { path: levelPathOf(map) });
      else ws.send({ type: "full-reload" });
    } catch (error) {
      config.logger.error(messageOf(error), { timestamp: true });
      ws.send({ type: "error", err: { message: messageOf(error), stack: "" } });
    }
  }

  watcher.on("all", (event, file) => {
    if (!join(file).startsWith(assets + sep) || event.endsWith("Dir")) return;
    const path = relative(assets, file).replaceAll(sep, "/");
    if (isMapSource(path) && event !== "unlink") onceSettled(path, () => void reloadMap(path));
    else if (path.endsWith(".wiring.json")) onceSettled(path, () => ws.send("guff:wiring-changed", { path }));
    else if (!NOT_AN_ASSET.test(path)) onceSettled("", () => ws.send({ type: "full-reload" }));
  });
}
