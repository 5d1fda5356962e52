import { GuffError } from "../../core/errors.js";
import { describeChoices } from "../../core/suggest.js";
import type { Files } from "../../toolkit/files/types.js";
import { readBsp } from "../formats/read-bsp.js";
import { Level } from "./level.js";

/** Reads a map by its path, `maps/oa_dm1.bsp`, or by its name alone, `oa_dm1`. It needs no screen. */
export async function loadLevel(files: Files, path: string): Promise<Level> {
  const found = await findMap(files, path);
  return new Level({ bsp: readBsp(await files.read(found), found), path: found });
}

/** The path of the map that a name or a path means. */
export async function findMap(files: Files, path: string): Promise<string> {
  if (typeof path !== "string") {
    throw new GuffError("bad-argument", `A level needs a map's path, such as "maps/one.bsp", not ${String(path)}.`);
  }
  const name = mapName(path);
  const usual = `maps/${name}.bsp`;
  // A name comes first as a map: a folder on the web answers for any path, if only with an error page.
  for (const candidate of /[\\/]/.test(path) ? [path, usual] : [usual, path]) {
    if (await files.exists(candidate)) return candidate;
  }
  const names = files.list("maps", ".bsp").map(mapName);
  const choices = names.length > 0 ? describeChoices(name, names) : "The sources list no maps.";
  throw new GuffError("file-not-found", `There is no map "${path}". ${choices}`);
}

function mapName(path: string): string {
  return path.replace(/^maps[\\/]/i, "").replace(/\.bsp$/i, "");
}
