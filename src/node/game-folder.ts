import { readdirSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";

/**
 * The folders that a map's assets are expected in, the weaker first: the one above `maps`, however deep in there the
 * map lies, and the map's own. Each counts only if it holds assets.
 */
export function gameFoldersOf(mapPath: string): string[] {
  const own = dirname(resolve(mapPath));
  const game = gameAbove(own);
  return [...(game === undefined ? [] : [game]), ...(holdsAssets(own) ? [own] : [])];
}

/** The path that a map's level has among a game's files, such as `maps/episode1/hall.bsp`. */
export function levelPathInGame(mapPath: string): string {
  const map = resolve(mapPath);
  const game = gameAbove(dirname(map));
  const parts = game === undefined ? [basename(map)] : relative(game, map).split(sep).slice(1);
  return `maps/${parts.join("/").replace(/\.map$/i, ".bsp")}`;
}

function gameAbove(start: string): string | undefined {
  for (let folder = start; folder !== dirname(folder); folder = dirname(folder)) {
    if (basename(folder).toLowerCase() !== "maps") continue;
    const game = dirname(folder);
    if (holdsAssets(game) || namesIn(game).some((name) => /\.(pk3|wad)$/i.test(name))) return game;
  }
  return undefined;
}

/** Letter case counts for nothing in a game's paths, whatever the disk thinks. */
function holdsAssets(folder: string): boolean {
  return namesIn(folder).some((name) => {
    // Many a home folder has scripts of another kind.
    if (/^scripts$/i.test(name)) return namesIn(join(folder, name)).some((script) => /\.shader$/i.test(script));
    return /^(textures|models)$/i.test(name);
  });
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
