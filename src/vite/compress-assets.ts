import type { Logger } from "vite";
import { messageOf } from "../core/errors.js";
import { compressGltf } from "../node/compress/compress-gltf.js";
import { importCompressors } from "../node/compress/import-tools.js";
import { compressTexture, findLevelTextures } from "../node/compress/level-textures.js";
import { isGltf } from "../node/game-files.js";
import { findNamedFiles, findUsedFiles, type Roots } from "../node/used-files.js";
import { normalizePath } from "../toolkit/files/paths.js";
import type { Files } from "../toolkit/files/types.js";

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

  const made: Record<string, Uint8Array> = {};
  const replaced = new Set<string>();
  for (const path of [...gltfs, ...textures]) {
    try {
      const compressed = await (isGltf(path) ? compressGltf : compressTexture)(files, path, { ...tools, cache });
      Object.assign(made, compressed?.files);
      for (const each of compressed?.replaced ?? []) replaced.add(each);
    } catch (error) {
      logger.warn(`${path} is shipped as it is, since it could not be compressed: ${messageOf(error)}`);
    }
  }
  const before = await kilobytesOf(files, [...gltfs.filter((path) => path in made), ...replaced]);
  await files.mount([made]);
  const after = await kilobytesOf(files, Object.keys(made));
  if (after > 0) logger.info(`\nCompressed meshes and images from ${before} to ${after} kB`);

  const givenUp = [...replaced].filter((path) => !textures.includes(path));
  const uncompressed = gltfs.filter((path) => !(path in made));
  for (const path of await findStillUsed(files, givenUp, roots, uncompressed)) replaced.delete(path);
  return [...new Set([...paths.filter((path) => !replaced.has(path)), ...Object.keys(made)])];
}

/** Code or a map may name an image that a model has given up. Only another glTF has a use for its buffer. */
async function findStillUsed(files: Files, givenUp: string[], roots: Roots, uncompressed: string[]): Promise<string[]> {
  if (givenUp.length === 0) return [];
  const byAnything = new Set((await findUsedFiles(files, roots)).used);
  const byGltfs = await findNamedFiles(files, [...uncompressed, ...roots.keep.map(normalizePath)]);
  return givenUp.filter((path) => (path.endsWith(".bin") ? byGltfs : byAnything).has(path));
}

async function kilobytesOf(files: Files, paths: readonly string[]): Promise<number> {
  let size = 0;
  for (const path of paths) size += (await files.read(path)).length;
  return Math.ceil(size / 1000);
}
