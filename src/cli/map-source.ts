import { stat } from "node:fs/promises";
import { diskError } from "../node/disk-file.js";
import type { Draft } from "../node/draft.js";
import { gameFoldersOf } from "../node/game-folder.js";
import type { ServedSource } from "../node/server.js";
import { usageError } from "./command.js";
import { printWarning } from "./output.js";
import { ProgressBar } from "./progress-bar.js";
import { openSources } from "./sources.js";

export interface Sources {
  readonly sources: readonly ServedSource[];
  /** The `.map` or glTF level among the arguments, if there was one. Its build is the last of the sources. */
  readonly draft?: Draft;
}

/** Puts such a level's game folder before the other sources, and its draft, as yet empty, after them. */
export async function arrangeSources(paths: readonly string[]): Promise<Sources> {
  const maps: string[] = [];
  for (const path of paths) if (await isMapFile(path)) maps.push(path);
  if (maps.length === 0) return { sources: paths };
  if (maps.length > 1) throw usageError(`Give one .map or glTF level at a time, not ${maps.join(" and ")}.`);

  const [map] = maps;
  const assets = paths.filter((path) => path !== map);
  // A wrong source is reported as such, and not as a fault of the map.
  (await openSources(assets)).dispose();
  // Loaded only now, so that a finished level starts without the compiler.
  const { Draft } = await import("../node/draft.js");
  const draft = new Draft({ map, assets });
  return { sources: [...gameFoldersOf(map), ...assets, draft.files], draft };
}

/** The same, with the draft built. */
export async function compileSources(paths: readonly string[]): Promise<Sources> {
  const { sources, draft } = await arrangeSources(paths);
  const bar = new ProgressBar();
  await draft?.compile({ onProgress: (fraction, stage) => bar.update(stage, fraction) }).finally(() => bar.clear());
  for (const warning of draft?.status.warnings ?? []) printWarning(warning);
  return { sources, draft };
}

async function isMapFile(path: string): Promise<boolean> {
  if (!/\.(map|glb|gltf)$/i.test(path) || /^[a-z]+:\/\//i.test(path)) return false;
  const info = await stat(path).catch((error: unknown) => {
    throw diskError(path, error);
  });
  return info.isFile();
}
