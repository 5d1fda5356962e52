import { readdir, readFile, stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { checkFileSize } from "../toolkit/files/layer.js";
import { type CompileInputs, recordDiskFile } from "./compile-inputs.js";

/** How many folders above a map's own are searched. */
const LEVELS_UP = 3;
/** How many of a path's last parts may still be right, when the rest is another machine's. */
const LONGEST_TAIL = 4;
const USUAL_FOLDERS = ["wads", "wad", "gfx"];

/** Finds a file that a map names, such as a WAD: where the path points, or else by its last parts, around the map. */
async function findNearMap(mapPath: string, path: string, inputs: CompileInputs): Promise<string | undefined> {
  const mapFolder = dirname(resolve(mapPath));
  const exact = resolve(mapFolder, path);
  await recordDiskFile(exact, inputs);
  if (await isFile(exact)) return exact;

  const parts = path.split("/").filter((part) => part !== "" && part !== ".");
  const tails = parts.map((_, first) => parts.slice(first)).slice(-LONGEST_TAIL);
  const places = [parts, ...tails, ...USUAL_FOLDERS.map((folder) => [folder, ...parts.slice(-1)])];
  for (let folder = mapFolder, up = 0; up <= LEVELS_UP; folder = dirname(folder), up++) {
    for (const place of places) {
      const found = await findInAnyCase(folder, place);
      await recordDiskFile(found ?? join(folder, ...place), inputs);
      if (found !== undefined) return found;
    }
  }
  return undefined;
}

export async function readNearMap(
  mapPath: string,
  path: string,
  inputs: CompileInputs,
): Promise<Uint8Array | undefined> {
  const found = await findNearMap(mapPath, path, inputs);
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
