import type { Logger } from "vite";
import { messageOf } from "../core/errors.js";
import { compactPathOf } from "../level/open-level.js";
import { compactLevel } from "../node/compress/compact-level.js";
import { compressGltf } from "../node/compress/compress-gltf.js";
import { importCompressors } from "../node/compress/import-tools.js";
import { compressTexture, findLevelTextures, readScriptText } from "../node/compress/level-textures.js";
import { isGltf } from "../node/game-files.js";
import { findUsedFiles, isAmong, type Roots } from "../node/used-files.js";
import { baseName } from "../toolkit/files/paths.js";
import type { Files } from "../toolkit/files/types.js";
import { splitGltf } from "../toolkit/models/formats/gltf.js";

interface Compressing {
  /** What the files were found from. */
  readonly roots: Roots;
  readonly cache: string;
  readonly logger: Logger;
}

/**
 * Mounts compressed glTF files and textures over those among `paths`, and gives the paths to ship then. A file that
 * cannot be compressed plays just the same, so it only earns a warning.
 */
export async function compressAssets(
  files: Files,
  paths: readonly string[],
  { roots, cache, logger }: Compressing,
): Promise<string[]> {
  const gltfs = paths.filter(isGltf);
  const textures = await findLevelTextures(files, paths, roots);
  if (gltfs.length + textures.length === 0) return [...paths];
  const tools = await importCompressors().catch((error: unknown) => {
    logger.warn(`${messageOf(error)} Until then, files are shipped as they are.`);
  });
  if (!tools) return [...paths];

  const options = { ...tools, cache, scripts: await readScriptText(files) };
  const made: Record<string, Uint8Array> = {};
  const replaced = new Set<string>();
  for (const path of [...gltfs, ...textures]) {
    try {
      const result = await (isGltf(path) ? compressGltf : compressTexture)(files, path, options);
      Object.assign(made, result?.files);
      for (const each of result?.replaced ?? []) replaced.add(each);
    } catch (error) {
      logger.warn(`${path} is shipped as it is, since it could not be compressed: ${messageOf(error)}`);
    }
  }
  const compressed = gltfs.filter((path) => path in made);
  const before = await kilobytesOf(files, [...compressed, ...replaced]);
  await files.mount([made]);
  const after = await kilobytesOf(files, Object.keys(made));
  if (after > 0) logger.info(`\nCompressed meshes and images from ${before} to ${after} kB`);

  const givenUp = [...replaced].filter((path) => !textures.includes(path));
  for (const path of await findStillUsed(files, givenUp, roots, compressed)) replaced.delete(path);
  return [...new Set([...paths.filter((path) => !replaced.has(path)), ...Object.keys(made)])];
}

/** The copies of Quake levels that pages download, by path. The levels ship too, for whatever reads them as files. */
export async function compactLevels(files: Files, paths: readonly string[]): Promise<Record<string, Uint8Array>> {
  const copies: Record<string, Uint8Array> = {};
  for (const path of paths.filter((each) => each.endsWith(".bsp"))) {
    copies[compactPathOf(path)] = await compactLevel(await files.read(path), path);
  }
  return copies;
}

/** Code, a map or a property may name a file that a glTF has given up. An object that is called "grass" names no grass.png. */
async function findStillUsed(files: Files, givenUp: string[], roots: Roots, compressed: string[]): Promise<string[]> {
  if (givenUp.length === 0) return [];
  const { used } = await findUsedFiles(files, roots, (path) => compressed.includes(path));
  const texts: string[] = [];
  for (const path of used.filter(isGltf)) texts.push(peekJson(await files.read(path), path));
  return givenUp.filter((path) => {
    const name = baseName(path);
    if (texts.some((text) => text.includes(name) || text.includes(encodeURIComponent(name).toLowerCase()))) return true;
    // A buffer is named like its glTF, and so seems to be named wherever that is.
    return path.endsWith(".bin")
      ? isAmong(
          roots.keep.map((kept) => kept.toLowerCase()),
          path,
        )
      : used.includes(path);
  });
}

/** In lower case. A damaged file names nothing. */
function peekJson(bytes: Uint8Array, path: string): string {
  try {
    return JSON.stringify(splitGltf(bytes, path).json).toLowerCase().normalize();
  } catch {
    return "";
  }
}

async function kilobytesOf(files: Files, paths: readonly string[]): Promise<number> {
  let size = 0;
  for (const path of paths) size += (await files.read(path)).length;
  return Math.ceil(size / 1000);
}
