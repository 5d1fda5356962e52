import type { Logger } from "vite";
import { messageOf } from "../core/errors.js";
import { compressGltf } from "../node/gltf/compress-gltf.js";
import { importGltfTools } from "../node/gltf/import-tools.js";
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
 * Mounts compressed glTF files over those among `paths`, and gives the paths to ship then. A file that cannot be
 * compressed plays just the same, so it only earns a warning.
 */
export async function compressAssets(
  files: Files,
  paths: readonly string[],
  { roots, cache, logger }: Compressing,
): Promise<string[]> {
  const gltfs = paths.filter((path) => /\.gl(b|tf)$/.test(path));
  if (gltfs.length === 0) return [...paths];
  const tools = await importGltfTools().catch((error: unknown) => {
    logger.warn(`${messageOf(error)} Until then, ${gltfs.length === 1 ? gltfs[0] : "each file"} is shipped as it is.`);
  });
  if (!tools) return [...paths];

  const made: Record<string, Uint8Array> = {};
  const replaced = new Set<string>();
  for (const path of gltfs) {
    try {
      const compressed = await compressGltf(files, path, { ...tools, cache });
      Object.assign(made, compressed?.files);
      for (const each of compressed?.replaced ?? []) replaced.add(each);
    } catch (error) {
      logger.warn(`${path} is shipped as it is, since it could not be compressed: ${messageOf(error)}`);
    }
  }
  const before = await sizeOf(files, [...gltfs.filter((path) => path in made), ...replaced]);
  await files.mount([made]);
  const after = await sizeOf(files, Object.keys(made));
  if (after > 0)
    logger.info(`\nCompressed glTF files from ${Math.ceil(before / 1000)} to ${Math.ceil(after / 1000)} kB`);

  const stillUsed = await findStillUsed(
    files,
    [...replaced],
    roots,
    gltfs.filter((path) => !(path in made)),
  );
  return [...new Set([...paths.filter((path) => !replaced.has(path) || stillUsed.has(path)), ...Object.keys(made)])];
}

/** Code or a map may name an image that a model has given up. Only another glTF has a use for its buffer. */
async function findStillUsed(
  files: Files,
  replaced: string[],
  roots: Roots,
  uncompressed: string[],
): Promise<Set<string>> {
  if (replaced.length === 0) return new Set();
  const byAnything = new Set((await findUsedFiles(files, roots)).used);
  const byGltfs = await findNamedFiles(files, [...uncompressed, ...roots.keep.map(normalizePath)]);
  return new Set(replaced.filter((path) => (path.endsWith(".bin") ? byGltfs : byAnything).has(path)));
}

async function sizeOf(files: Files, paths: readonly string[]): Promise<number> {
  let size = 0;
  for (const path of paths) size += (await files.read(path)).length;
  return size;
}
