import type { IncomingMessage, ServerResponse } from "node:http";
import { join, resolve } from "node:path";
import type { Connect, Plugin, ResolvedConfig, ViteDevServer } from "vite";
import { GuffError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { ASK_AGAIN } from "../toolkit/files/downloader.js";
import { unescapeUrl } from "../toolkit/files/paths.js";
import { LISTING } from "../toolkit/files/url-source.js";
import { isPrivate, leadsToPrivate } from "../node/game-files.js";
import { listFolder, listFolderWithLinks } from "../node/list-folder.js";
import { importVite } from "../node/project/import-vite.js";
import { findProject, type ProjectFolder } from "../node/project/project-folder.js";
import { isMapSource, levelPathOf } from "../node/project/project-maps.js";
import { type Content, DATA, jsonContent, refuse, sendContent } from "../node/send-content.js";
import { LiveGltfLevels } from "./live-gltf-levels.js";
import { LiveMaps } from "./live-maps.js";
import { CLIENT_CODE, watchAssets } from "./watch-assets.js";

const CLIENT = "/@guff/client";
const CODE = /\.([cm]?[jt]sx?|s?css|html)$/i;

/** What answers a path under `assets/`: its content, a refusal, or nothing, which leaves it to Vite. */
type Find = (path: string) => Promise<Content | "refused" | undefined>;

/**
 * The development and preview servers' half of the plugin. It serves `assets/` itself, since Vite's own file server
 * does not find a name with a character such as + or #.
 */
export function serveAssets({ draft }: { draft: boolean }): Plugin {
  let maps: LiveMaps | undefined;
  let stopWatching: (() => void) | undefined;
  return {
    name: "guff:serve-assets",
    // For the rooms, which must play the very builds that pages get.
    api: { maps: () => maps },
    // Vitest runs a server too, but a test opens its project by itself.
    apply: (_, { command, mode }) => command === "serve" && mode !== "test",
    resolveId: (id) => (id === CLIENT ? id : undefined),
    load: (id) => (id === CLIENT ? CLIENT_CODE : undefined),
    transformIndexHtml: { order: "pre", handler: () => [{ tag: "script", attrs: { type: "module", src: CLIENT } }] },
    closeBundle() {
      stopWatching?.();
      return maps?.close();
    },

    configureServer(server) {
      const { config, middlewares } = server;
      const project = findProject(config.root);
      maps = new LiveMaps(project, draft, config.logger);
      const gltfLevels = new LiveGltfLevels(project);
      stopWatching = watchAssets(server, project, maps, gltfLevels);
      const find = findInProject(project, maps, gltfLevels, server);
      middlewares.use(`${config.base}assets`, answerWith(find, config.server.headers));
    },

    configurePreviewServer({ config, middlewares }) {
      const folder = resolve(config.root, config.build.outDir, "assets");
      let shipped = new Set<string>();
      const find: Find = async (path) => {
        if (!shipped.has(path)) shipped = new Set(await listFolder(folder).catch(() => []));
        return shipped.has(path) ? { file: join(folder, path) } : undefined;
      };
      middlewares.use(`${config.base}assets`, answerWith(find, config.preview.headers));
    },
  };
}

function answerWith(find: Find, headers: ResolvedConfig["server"]["headers"] = {}): Connect.NextHandleFunction {
  async function answer(request: IncomingMessage, response: ServerResponse, next: () => void): Promise<void> {
    const path = requestedAsset(request);
    const content = path === undefined ? undefined : await orStillWorking(find(path));
    if (!content) return next();
    if (content === "working")
      return void response.writeHead(202, { [ASK_AGAIN]: "1", "Cache-Control": "no-store" }).end();
    if (content === "refused") return refuse(response, 404);
    response.setHeader("Cache-Control", "no-cache");
    for (const [name, value] of Object.entries(headers)) if (value !== undefined) response.setHeader(name, value);
    sendContent(request, response, content);
  }
  return (request, response, next) => {
    answer(request, response, next).catch((error: unknown) => next(withoutOwnStack(error)));
  };
}

/** A level may take minutes to compile, and a page gives up on a server that is silent for long. */
function orStillWorking<Result>(work: Promise<Result>): Promise<Result | "working"> {
  let timer: NodeJS.Timeout;
  const late = new Promise<"working">((resolve) => {
    timer = setTimeout(resolve, (LIMITS.stallSeconds * 1000) / 2, "working");
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** Undefined for imports, and for the page's own scripts and styles, which need Vite's transforms. */
function requestedAsset({ method, url = "/", headers }: IncomingMessage): string | undefined {
  const { pathname, search } = new URL(url, "file:");
  if (method !== "GET" && method !== "HEAD") return undefined;
  if (/[?&](import|url|raw)\b/.test(search)) return undefined;
  if (CODE.test(pathname) && headers["sec-fetch-dest"] !== "empty") return undefined;
  return unescapeUrl(pathname.slice(1));
}

function findInProject(
  { assets }: ProjectFolder,
  maps: LiveMaps,
  gltfLevels: LiveGltfLevels,
  server: ViteDevServer,
): Find {
  let served = new Set<string>();
  return async (path) => {
    if (isPrivate(path)) return "refused";
    if (path === LISTING || path.toLowerCase().endsWith(".bsp") || !served.has(path)) {
      const files = await listFolderWithLinks(assets);
      const paths = files.map((file) => file.path);
      const sources = paths.filter(isMapSource);
      served = new Set(files.filter((file) => !isPrivate(file.path) && !leadsToPrivate(file)).map((file) => file.path));
      if (path === LISTING) {
        maps.offer(sources);
        return jsonContent([...new Set([...served, ...sources.map(levelPathOf)])]);
      }
      const map = sources.find((source) => levelPathOf(source) === path);
      if (map) {
        const bytes = await maps.level(map);
        maps.rehearse(map);
        return { type: DATA, bytes };
      }
      if (!served.has(path)) return paths.includes(path) ? "refused" : undefined;
    }
    // The project's `server.fs` rules still hold.
    const { isFileLoadingAllowed, normalizePath } = await importVite();
    const file = join(assets, path);
    if (!isFileLoadingAllowed(server.environments.client.config, normalizePath(file))) return undefined;
    const bytes = await gltfLevels.file(path);
    return bytes ? { type: DATA, bytes } : { file };
  };
}

/** Vite shows an error's stack, which says nothing about a fault in a map. */
function withoutOwnStack(error: unknown): unknown {
  return error instanceof GuffError ? Object.assign(new Error(error.message), { stack: "" }) : error;
}
