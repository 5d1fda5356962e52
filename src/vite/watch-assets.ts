import { existsSync } from "node:fs";
import { join, relative, sep } from "node:path";
import type { ErrorPayload, ViteDevServer } from "vite";
import { messageOf } from "../core/errors.js";
import { SWAPS_LEVELS } from "../level/open-level.js";
import type { FileChange } from "../node/compile-inputs.js";
import { isPrivate } from "../node/game-files.js";
import type { ProjectFolder } from "../node/project/project-folder.js";
import { levelPathOf } from "../node/project/project-maps.js";
import type { LiveGltfLevels } from "./live-gltf-levels.js";
import type { LiveMaps } from "./live-maps.js";

/** The page's half of the watcher. */
export const CLIENT_CODE = `globalThis[Symbol.for("${SWAPS_LEVELS.description}")] = true;
import.meta.hot?.on("guff:map-changed", (detail) => {
  document.querySelectorAll("vite-error-overlay").forEach((overlay) => overlay.close());
  window.dispatchEvent(new CustomEvent("guff:map-changed", { detail }));
});
import.meta.hot?.on("guff:map-lit", (detail) => window.dispatchEvent(new CustomEvent("guff:map-lit", { detail })));
// The editor's panel knows whether it wrote the file itself.
import.meta.hot?.on("guff:wiring-changed", (detail) => {
  if (window.dispatchEvent(new CustomEvent("guff:wiring-changed", { detail, cancelable: true }))) location.reload();
});
import.meta.hot?.send("guff:page-loaded");`;

// An editor's save, or a copy of a folder, is many events.
const SETTLE_MILLISECONDS = 80;
// A WAD may be looked for in many places outside the project, where Vite does not watch.
const DISK_POLL_MILLISECONDS = 1000;

/** Renews the levels that a saved file outdates, and swaps them into the pages or reloads those. Gives a way to stop. */
export function watchAssets(
  { watcher, ws, config }: ViteDevServer,
  { assets }: ProjectFolder,
  maps: LiveMaps,
  gltfLevels: LiveGltfLevels,
): () => void {
  /** Why each broken map's last draft failed. */
  const errors = new Map<string, string>();
  const timers = new Map<string, NodeJS.Timeout>();
  let changes: FileChange[] = [];
  let updating = Promise.resolve();

  function onceSettled(key: string, act: () => void): void {
    clearTimeout(timers.get(key));
    timers.set(key, setTimeout(act, SETTLE_MILLISECONDS).unref());
  }

  function showErrors(pages: { send(payload: ErrorPayload): void }): void {
    if (errors.size > 0) pages.send({ type: "error", err: { message: [...errors.values()].join("\n"), stack: "" } });
  }

  /** Whether the map has a new level. */
  async function reload(map: string, read: () => Promise<void>): Promise<boolean> {
    try {
      await read();
      errors.delete(map);
      config.logger.info(`Reloaded ${map}`, { timestamp: true });
      return true;
    } catch (error) {
      errors.set(map, messageOf(error));
      config.logger.error(messageOf(error), { timestamp: true });
      return false;
    }
  }

  async function light(map: string): Promise<void> {
    if (!(await maps.light(map))) return;
    config.logger.info(`Lit ${map}`, { timestamp: true });
    ws.send("guff:map-lit", { path: levelPathOf(map) });
  }

  async function update(): Promise<void> {
    const batch = changes;
    changes = [];
    const exports = await gltfLevels.sort(batch);
    // A page holds on to its textures and scripts, so only a level can be swapped in.
    let mustReload = exports.others.some(({ path }) => !isPrivate(path));
    const exported: string[] = [];
    for (const level of exports.outdated) {
      const reread = async (): Promise<void> => {
        if (!(await gltfLevels.reread(level)).canSwap) mustReload = true;
      };
      if (existsSync(join(assets, level))) {
        if (await reload(level, reread)) exported.push(level);
      } else if (errors.delete(level)) {
        mustReload = true;
      }
    }
    const drafted: string[] = [];
    const outdated = await maps.outdatedBy(batch);
    for (const map of outdated) {
      if (!existsSync(join(assets, map))) {
        maps.forget(map);
        if (errors.delete(map)) mustReload = true;
      } else if (await reload(map, () => maps.redraft(map))) {
        drafted.push(map);
        void light(map);
      }
    }
    if (mustReload || !drafted.every((map) => maps.isOffered(map))) return ws.send({ type: "full-reload" });
    for (const map of [...drafted, ...exported]) ws.send("guff:map-changed", { path: levelPathOf(map) });
    if (outdated.length + exports.outdated.length > 0) showErrors(ws);
  }

  function updateSoon(): void {
    onceSettled("", () => {
      updating = updating.then(update).catch((error: unknown) => config.logger.error(messageOf(error)));
    });
  }

  ws.on("guff:page-loaded", (_, page) => showErrors(page));
  watcher.on("all", (event, file) => {
    if (event.endsWith("Dir") || !join(file).startsWith(assets + sep)) return;
    const path = relative(assets, file).replaceAll(sep, "/");
    if (path.endsWith(".wiring.json")) return onceSettled(path, () => ws.send("guff:wiring-changed", { path }));
    const change = { path, isNewOrGone: event !== "change" };
    changes.push(change);
    maps.notice(change);
    updateSoon();
  });
  // A poll must not put off the update that a save has asked for.
  function poll(): void {
    if (changes.length === 0) updateSoon();
  }
  const polling = setInterval(poll, DISK_POLL_MILLISECONDS).unref();
  return () => clearInterval(polling);
}
