import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { zipSync } from "fflate";
import type { Logger, Plugin } from "vite";
import { messageOf } from "../core/errors.js";
import { LEVEL_KINDS } from "../game/level-kinds.js";
import { openLevel } from "../level/open-level.js";
import { normalizePath } from "../toolkit/files/paths.js";
import type { Files } from "../toolkit/files/types.js";
import { LISTING } from "../toolkit/files/url-source.js";
import { isGltf, isMountedPk3, isPrivate, leadsToPrivate } from "../node/game-files.js";
import { listFolderWithLinks } from "../node/list-folder.js";
import { openFiles } from "../node/open-files.js";
import { bakeLevels } from "../node/project/bake-levels.js";
import { loadEntities } from "../node/project/load-entities.js";
import { findProject, PACKAGE_FOLDER, type ProjectFolder } from "../node/project/project-folder.js";
import { compileProjectMaps } from "../node/project/project-maps.js";
import { findUsedFiles } from "../node/used-files.js";
import { compactLevels, compressAssets } from "./compress-assets.js";
import { repeatWinningShaders } from "./winning-shaders.js";

const MOST_NAMES_SHOWN = 8;
const BAKE_MODULE = /\/world\/systems\/bake\.[jt]s$/;
/** Hidden files that are put in `public/` for the web host to read. */
const FOR_THE_HOST = /^(\.well-known\/[^.]|\.nojekyll$)|(^|\/)\.htaccess$/;

interface Shipping {
  readonly keep: readonly string[];
  readonly prune: readonly string[];
  readonly compress: boolean;
}

/** The build's half of the plugin. Files go out loose, even those of a pk3, so that no host needs `Range`. */
export function shipAssets({ keep, prune, compress }: Shipping): Plugin {
  return {
    name: "guff:ship-assets",
    apply: "build",

    async generateBundle(_, bundle) {
      const { root, logger } = this.environment.config;
      const project = findProject(root);
      const onCompile = (map: string): void => logger.info(`Compiling ${map}...`);
      const { levels, prefabs, played, warnings } = await compileProjectMaps(project, { onCompile });
      for (const { message } of warnings) logger.warn(message);

      const chunks = Object.values(bundle).filter((output) => output.type === "chunk");
      const modules = chunks.flatMap((chunk) => Object.entries(chunk.modules));
      const codeOf = (library: boolean): string[] =>
        modules.filter(([id]) => isLibrary(id) === library).map(([, { code }]) => code ?? "");

      using files = await openFiles([project.assets, levels]);
      // A broken export stops the build, as a map that does not compile does.
      for (const level of played.filter(isGltf)) await openLevel(files, level, LEVEL_KINDS);
      const roots = { own: codeOf(false), libraries: codeOf(true), keep: [...keep, ...played], prune };
      const { used, unused } = await findUsedFiles(files, roots);
      const ship = (path: string, source: Uint8Array | string): void =>
        void this.emitFile({ type: "asset", fileName: `assets/${path}`, source });

      const links = (await listFolderWithLinks(project.assets)).filter(leadsToPrivate);
      const withheld = new Set([LISTING, ...links.map(({ path }) => normalizePath(path))]);
      let assets = used.filter((path) => !withheld.has(path));
      const isPlayable = (path: string): boolean => !isGltf(path) || !prefabs.map(normalizePath).includes(path);
      const bakes = modules.some(([id, { renderedLength }]) => BAKE_MODULE.test(id) && renderedLength > 0);
      const baked = bakes ? await bakeShipped(project, files, assets.filter(isPlayable), logger) : {};
      if (compress) assets = await compressAssets(files, assets, { roots, cache: project.cache, logger });
      for (const path of assets) ship(path, await readForPlayers(files, path));
      const compacted = compress ? await compactLevels(files, assets) : {};
      const added = { ...(await repeatWinningShaders(files, assets)), ...baked, ...compacted };
      for (const [path, content] of Object.entries(added)) ship(path, content);
      // A pk3 that the code asks for by name is not mounted again, over its own loose files.
      ship(LISTING, JSON.stringify([...assets.filter((path) => !isMountedPk3(path)), ...Object.keys(added)]));
      if (unused.length > 0) logger.info(`\nLeft out, since nothing names them: ${summarize(unused)}`);
    },

    /** Vite copies `public/` whole. */
    async writeBundle() {
      const { root, publicDir, build } = this.environment.config;
      const site = resolve(root, build.outDir);
      if (!build.copyPublicDir || !existsSync(publicDir) || resolve(publicDir) === site) return;
      for (const file of await listFolderWithLinks(publicDir)) {
        const isUnwanted = (isPrivate(file.path) || leadsToPrivate(file)) && !FOR_THE_HOST.test(file.path);
        if (isUnwanted) await rm(join(site, file.path), { force: true });
      }
    },
  };
}

/** What is not baked is made in each player's browser, so a failure here only costs them time. */
async function bakeShipped(project: ProjectFolder, files: Files, paths: readonly string[], logger: Logger) {
  try {
    return await bakeLevels(project, { files, paths, entities: await loadEntities(project) });
  } catch (error) {
    logger.warn(`The levels were not baked: ${messageOf(error)}`);
    return {};
  }
}

/** A file as it is, but an archive without the private files in it. */
async function readForPlayers(files: Files, path: string): Promise<Uint8Array> {
  const bytes = await files.read(path);
  if (!/\.(pk3|zip)$/.test(path)) return bytes;
  using archive = await openFiles([new File([bytes], "archive.pk3")]);
  if (!archive.list().some(isPrivate)) return bytes;
  const entries: Record<string, Uint8Array> = {};
  for (const entry of archive.list()) if (!isPrivate(entry)) entries[entry] = await archive.read(entry);
  return zipSync(entries);
}

function isLibrary(id: string): boolean {
  const guff = ["src/", "dist/"].map((folder) => join(PACKAGE_FOLDER, folder));
  return id.includes("/node_modules/") || guff.some((folder) => join(id).startsWith(folder));
}

function summarize(paths: readonly string[]): string {
  const more = paths.length - MOST_NAMES_SHOWN;
  return paths.slice(0, MOST_NAMES_SHOWN).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
