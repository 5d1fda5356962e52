import { extname } from "node:path";
import type { Vector3 } from "three";
import { GuffError } from "../core/errors.js";
import { describeChoices } from "../core/suggest.js";
import type { Level } from "../level/level.js";
import { toMap, UNIT } from "../level/map-units.js";
import { listLevels } from "../node/game-files.js";
import { baseName, normalizePath } from "../toolkit/files/paths.js";
import type { Files } from "../toolkit/files/types.js";
import { usageError } from "./command.js";

export const MAP_OPTION = {
  value: "NAME",
  help: "oa_dm1, oa_dm1.bsp or maps/oa_dm1.bsp; not needed where there is one map",
} as const;

/** `oa_dm1` for `maps/oa_dm1.bsp`. */
export function mapName(path: string): string {
  return path
    .replaceAll("\\", "/")
    .replace(/^(\.?\/)?(maps\/)?/i, "")
    .replace(/\.(bsp|map|glb|gltf)$/i, "");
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
  const paths = listLevels(files);
  const names = paths.map(mapName);
  if (paths.length === 0) {
    throw new GuffError("no-maps", `There is no map (maps/NAME.bsp, .glb or .gltf) in ${files.sources.join(", ")}.`);
  }
  if (wanted === undefined) {
    if (paths.length === 1) return paths[0];
    throw usageError(`There are ${paths.length} maps: choose one with --map. ${describeChoices("", names)}`);
  }
  const namesakes = paths.filter((path) => isSameMap(path, wanted));
  // Levels of two kinds may have one name.
  const ofKind = namesakes.filter((path) => wanted.toLowerCase().endsWith(extname(path)));
  const matches = ofKind.length > 0 ? ofKind : namesakes;
  if (matches.length > 0) return matches.find((path) => /^maps\//i.test(path)) ?? matches[0];
  const inSubfolders = paths.filter((path) => answersTo(path, wanted));
  if (inSubfolders.length === 1) return inSubfolders[0];
  throw new GuffError("map-not-found", `There is no map "${wanted}". ${describeChoices(mapName(wanted), names)}`);
}

/** A place as a level's author would write it: Z up, in whole map units or in metres to the centimetre. */
export function pointInKeys(point: Vector3, { unit = UNIT }: Level): number[] {
  const digits = unit === UNIT ? 0 : 2;
  return Array.from(toMap(point), (value) => Number(((value * UNIT) / unit).toFixed(digits)) + 0);
}
