import { stat } from "node:fs/promises";
import { GuffError } from "../core/errors.js";
import type { Files } from "../toolkit/files/types.js";
import { isGltf } from "../node/game-files.js";
import { openFiles } from "../node/open-files.js";
import type { ServedSource } from "../node/server.js";
import { usageError } from "./command.js";

const KINDS = "a folder, a .pk3, a .bsp, a .map, a .glb or a .gltf";

export const SOURCE_HELP = `A SOURCE is ${KINDS}. Later sources override earlier ones.`;

export function requireSources(sources: readonly string[]): void {
  if (sources.length === 0) throw usageError(`Give a SOURCE: ${KINDS}.`);
}

/** Stricter than `openFiles`, which takes any file: here one of another kind is a slip, and would pass unnoticed. */
export async function openSources(sources: readonly ServedSource[]): Promise<Files> {
  for (const source of sources) {
    if (typeof source === "string") await checkKind(source);
  }
  return openFiles(sources);
}

async function checkKind(path: string): Promise<void> {
  if (/^[a-z]+:\/\//i.test(path)) {
    throw new GuffError("bad-source", `${path} is a URL. Give the path of ${KINDS} on this computer.`);
  }
  // A path that cannot be read is reported when it is opened.
  const info = await stat(path).catch(() => undefined);
  if (!info?.isFile() || /\.(pk3|zip|bsp)$/i.test(path)) return;
  if (/\.map$/i.test(path)) throw new GuffError("bad-source", `${path} is a .map, which holds no assets.`);
  if (isGltf(path)) throw new GuffError("bad-source", `${path} is a glTF file. Give the game's folder here.`);
  throw new GuffError("bad-source", `${path} is not ${KINDS}.`);
}
