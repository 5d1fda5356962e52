import { readdir, readFile, stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { checkFileSize } from "../toolkit/files/layer.js";

/** How many folders above a map's own are searched. */
const LEVELS_UP = 3;
/** How many of a path's last parts may still be right, when the rest is another machine's. */
const LONGEST_TAIL = 4;
const USUAL_FOLDERS = ["wads", "wad", "gfx"];

/** Finds a file that a map names, such as a WAD: where the path points, or else by its last parts, around the map. */
export async function findNearMap(mapPath: string, path: string): Promise<string | undefined> {
  const mapFolder = dirname(resolve(mapPath));
  const exact = resolve(mapFolder, path);
  if (await isFile(exact)) return exact;

  const parts = path.split("/").filter((part) => part !== "" && part !== ".");
  const tails = parts.map((_, first) => parts.slice(first)).slice(-LONGEST_TAIL);
  const places = [parts, ...tails, ...USUAL_FOLDERS.map((folder) => [folder, ...parts.slice(-1)])];
  for (let folder = mapFolder, up = 0; up <= LEVELS_UP; folder = dirname(folder), up++) {
    for (const place of places) {
      const found = await findInAnyCase(folder, place);
      if (found !== undefined) return found;
    }
  }
  return undefined;
}

export async function readNearMap(mapPath: string, path: string): Promise<Uint8Array | undefined> {
  const found = await findNearMap(mapPath, path);
  if (found === undefined) return undefined;
  checkFileSize((await stat(found)).size, found);
  return readFile(found);
}

async function findInAnyCase(folder: string, parts: readonly string[]): Promise<string | undefined> {
  let path = folder;
  for (const part of parts) {
    const names: string[] = part === ".." ? [part] : await readdir(path).catch(() => []);
    const name = names.includes(part) ? part : names.find((each) => each.toLowerCase() === part.toLowerCase());
    if (name === undefined) return undefined;
    path = join(path, name);
  }
  return (await isFile(path)) ? path : undefined;
}

async function isFile(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isFile() ?? false;
}
