// Reads a glTF level from the disk, with all that it names, into memory. Servers offer that copy, so a page never gets
// a file that Blender is still writing, nor a new .gltf with the last one's buffer.
import { readFile, realpath, stat } from "node:fs/promises";
import { basename, dirname, extname, posix, resolve } from "node:path";
import type { Warning } from "../../core/errors.js";
import { LEVEL_KINDS } from "../../game/level-kinds.js";
import { pathBeside } from "../../gltf-level/accessors.js";
import type { GltfLevel } from "../../gltf-level/level.js";
import { openLevel } from "../../level/open-level.js";
import { checkFileSize } from "../../toolkit/files/layer.js";
import { isInside } from "../../toolkit/files/paths.js";
import type { Files, FileSource } from "../../toolkit/files/types.js";
import { splitGltf } from "../../toolkit/models/formats/gltf.js";
import { besideMap } from "../../world/wiring/wiring.js";
import { type CompileInputs, noInputs, recordDiskFile } from "../compile-inputs.js";
import { diskError } from "../disk-file.js";
import { isMedia, isPrivate } from "../game-files.js";
import { openFiles } from "../open-files.js";
import { isExternal } from "./gltf-file.js";

export interface LevelFiles {
  readonly level: GltfLevel;
  /** By their paths among a game's files: the level, and those of its buffers, images and wiring that are there. */
  readonly files: Record<string, Uint8Array>;
  readonly warnings: readonly Warning[];
}

interface Reading {
  /** The path that the level has among a game's files. */
  readonly path: string;
  /** Where else its buffers and images may be. */
  readonly assets?: readonly FileSource[];
  /** Is filled with each file that is looked for, even if the level then fails. */
  readonly inputs?: CompileInputs;
}

/** Rejects unless the level loads. */
export async function readLevelFiles(file: string, reading: Reading): Promise<LevelFiles> {
  const { path, assets = [], inputs = noInputs() } = reading;
  await recordDiskFile(file, inputs);
  const files: Record<string, Uint8Array> = { [path]: await readWhole(file) };
  const take = async (wanted: string): Promise<void> => {
    const onDisk = resolve(dirname(file), posix.relative(`/${posix.dirname(path)}`, `/${wanted}`));
    await recordDiskFile(onDisk, inputs);
    if (!(await stat(onDisk).catch(() => undefined))?.isFile()) return;
    const target = basename(await realpath(onDisk));
    const isSameKind = isMedia(wanted) ? isMedia(target) : extname(target) === extname(wanted);
    if (isSameKind && !isPrivate(target)) files[wanted] ??= await readWhole(onDisk);
  };
  // A file from a stranger must not get a server to offer whatever it names, or links to.
  const isOffered = (wanted: string): boolean => isInside(wanted) && isMedia(wanted) && !isPrivate(wanted);

  const { buffers = [] } = splitGltf(files[path], file).json;
  for (const wanted of buffers.filter(isExternal).map(({ uri }) => pathBeside(path, uri))) {
    if (isOffered(wanted)) await take(wanted);
  }
  using all = await openFiles([...assets, files]);
  const level = (await openLevel(all, path, LEVEL_KINDS)).level as GltfLevel;
  for (const wanted of [...level.usedFiles.filter(isOffered), besideMap(path, "wiring")]) await take(wanted);
  await all.mount([files]);
  return { level, files, warnings: [...level.warnings, ...(await findMissingFiles(level, all))] };
}

/** A level loads without its images, and only its view would miss them. */
export async function findMissingFiles({ path, usedFiles }: GltfLevel, files: Files): Promise<Warning[]> {
  const found = await Promise.all(usedFiles.map((used) => files.exists(used)));
  return usedFiles
    .filter((_, index) => !found[index])
    .map((used) => ({ code: "missing-texture", message: `${path} names ${used}, which was not found.` }));
}

async function readWhole(file: string): Promise<Uint8Array> {
  try {
    checkFileSize((await stat(file)).size, file);
    return await readFile(file);
  } catch (cause) {
    throw diskError(file, cause);
  }
}
