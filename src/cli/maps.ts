import { GuffError } from "../core/errors.js";
import { describeChoices } from "../core/suggest.js";
import { baseName, normalizePath } from "../toolkit/files/paths.js";
import type { Files } from "../toolkit/files/types.js";
import { usageError } from "./command.js";

export const MAP_OPTION = {
  value: "NAME",
  help: "oa_dm1, oa_dm1.bsp or maps/oa_dm1.bsp; not needed where there is one map",
} as const;

/** The paths of all maps. Those outside maps/ count too, since people point at the maps folder itself. */
export function listMaps(files: Files): string[] {
  return files.list("", ".bsp");
}

/** `oa_dm1` for `maps/oa_dm1.bsp`. */
export function mapName(path: string): string {
  return path
    .replaceAll("\\", "/")
    .replace(/^(\.?\/)?(maps\/)?/i, "")
    .replace(/\.(bsp|map)$/i, "");
}

/** Whether two names or paths mean one map, in any letter case and however their accents are composed. */
function isSameMap(first: string, second: string): boolean {
  return normalizePath(mapName(first)) === normalizePath(mapName(second));
}

/** As `isSameMap`, but a map in a subfolder also answers to its name alone. */
export function answersTo(path: string, wanted: string): boolean {
  return isSameMap(path, wanted) || isSameMap(baseName(path), wanted);
}

/** The path of the map that `--map` names, or without it, of the only map. */
export function chooseMap(files: Files, wanted: string | undefined): string {
  const paths = listMaps(files);
  const names = paths.map(mapName);
  if (paths.length === 0) {
    throw new GuffError("no-maps", `There is no map (maps/NAME.bsp) in ${files.sources.join(", ")}.`);
  }
  if (wanted === undefined) {
    if (paths.length === 1) return paths[0];
    throw usageError(`There are ${paths.length} maps: choose one with --map. ${describeChoices("", names)}`);
  }
  const matches = paths.filter((path) => isSameMap(path, wanted));
  if (matches.length > 0) return matches.find((path) => /^maps\//i.test(path)) ?? matches[0];
  const inSubfolders = paths.filter((path) => answersTo(path, wanted));
  if (inSubfolders.length === 1) return inSubfolders[0];
  throw new GuffError("map-not-found", `There is no map "${wanted}". ${describeChoices(mapName(wanted), names)}`);
}
