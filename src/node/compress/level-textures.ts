// Turns the textures of Quake levels into WebP. A level finds a texture under any extension, so nothing else changes.
import { isCutoutName } from "../../quake3/formats/cutouts.js";
import { readBsp } from "../../quake3/formats/read-bsp.js";
import { normalizePath } from "../../toolkit/files/paths.js";
import type { Files } from "../../toolkit/files/types.js";
import { withoutImageExtension } from "../../toolkit/graphics/images.js";
import { findUsedFiles, type Roots } from "../used-files.js";
import { type Compressed, type CompressOptions, compressImage } from "./compress-image.js";

const TEXTURE = /^(textures|env)\/.*\.(tga|png|jpe?g)$/;
const DATA = /_(normal|roughness)\.\w+$/;

/** Those among `paths` that only levels and their shaders name. Code may read any other by its very path. */
export async function findLevelTextures(files: Files, paths: readonly string[], roots: Roots): Promise<string[]> {
  const candidates = paths.filter((path) => TEXTURE.test(path));
  if (candidates.length === 0) return [];
  const { used } = await findUsedFiles(files, { ...roots, wholePathsOnly: true }, (path) => path.endsWith(".bsp"));
  const named = new Set(used.map(withoutImageExtension));
  for (const level of paths.filter((path) => path.endsWith(".bsp"))) {
    const values = readBsp(await files.read(level), level).entities.flatMap((entity) => Object.values(entity));
    for (const value of values) named.add(withoutImageExtension(normalizePath(value ?? "")));
  }
  const namesakes = new Map<string, number>();
  for (const stem of files.list().map(withoutImageExtension)) namesakes.set(stem, (namesakes.get(stem) ?? 0) + 1);
  return candidates.filter((path) => {
    const stem = withoutImageExtension(path);
    // A cutout's holes are pixels of one exact colour.
    return !named.has(stem) && namesakes.get(stem) === 1 && !isCutoutName(path);
  });
}

export async function compressTexture(
  files: Files,
  path: string,
  options: CompressOptions,
): Promise<Compressed | undefined> {
  const webp = await compressImage(await files.read(path), DATA.test(path) ? "data" : "color", options);
  return webp && { files: { [`${withoutImageExtension(path)}.webp`]: webp }, replaced: [path] };
}
