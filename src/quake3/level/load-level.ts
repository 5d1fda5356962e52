import { findLevel, readLevelFile } from "../../level/open-level.js";
import type { Files } from "../../toolkit/files/types.js";
import { expandBsp } from "../formats/compact-bsp.js";
import { readBsp } from "../formats/read-bsp.js";
import { BspLevel } from "./level.js";

/** Reads a map by its path, `maps/oa_dm1.bsp`, or by its name alone, `oa_dm1`. It needs no screen. */
export async function loadLevel(files: Files, path: string): Promise<BspLevel> {
  const found = await findMap(files, path);
  return readLevel(await readLevelFile(files, found, expandBsp), found);
}

export function readLevel(bytes: Uint8Array, path: string): BspLevel {
  return new BspLevel({ bsp: readBsp(bytes, path), path });
}

/** The path of the map that a name or a path means. */
export function findMap(files: Files, path: string): Promise<string> {
  return findLevel(files, path, [".bsp"]);
}
