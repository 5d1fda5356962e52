// Turns the textures of Quake levels into WebP. A level finds a texture under any extension, so nothing else changes.
import { isCutoutName } from "../../quake3/formats/cutouts.js";
import { readBsp } from "../../quake3/formats/read-bsp.js";
import { listShaderFiles } from "../../quake3/formats/shader-library.js";
import { MAX_LAYER_SIDE, QUAKE_SKY } from "../../quake3/formats/surface-look.js";
import { surfaceMapKindOf } from "../../quake3/formats/surface-maps.js";
import { normalizePath } from "../../toolkit/files/paths.js";
import type { Files } from "../../toolkit/files/types.js";
import { withoutImageExtension } from "../../toolkit/graphics/images.js";
import { findUsedFiles, type Roots, SKY_SIDES } from "../used-files.js";
import { type Compressed, type CompressOptions, compressImage } from "./compress-image.js";

const TEXTURE = /^(textures|env)\/.*\.(tga|png|jpe?g)$/;
/** A script names a sky box without these. */
const SKY_SIDE = new RegExp(`_(${SKY_SIDES.join("|")})$`);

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

/** The text of all shader scripts, in lower case and with forward slashes. */
export async function readScriptText(files: Files): Promise<string> {
  // The game itself says what is wrong with a script.
  const texts = await Promise.all(listShaderFiles(files).map((path) => files.text(path).catch(() => "")));
  return texts.join("\n").toLowerCase().replaceAll("\\", "/");
}

/** Scripts, skies and the maps beside a texture draw their images at any size. */
function isDrawnAsLayer(path: string, scripts: string): boolean {
  if (path.startsWith("env/") || QUAKE_SKY.test(path) || surfaceMapKindOf(path)) return false;
  return !scripts.includes(withoutImageExtension(path).replace(SKY_SIDE, ""));
}

/** `scripts` is what `readScriptText` gives. */
export async function compressTexture(
  files: Files,
  path: string,
  { scripts, ...options }: CompressOptions & { scripts: string },
): Promise<Compressed | undefined> {
  const longestSide = isDrawnAsLayer(path, scripts) ? MAX_LAYER_SIDE : undefined;
  const kind = surfaceMapKindOf(path);
  const use = kind === "normal" || kind === "roughness" ? "data" : "color";
  const webp = await compressImage(await files.read(path), use, { ...options, longestSide });
  return webp && { files: { [`${withoutImageExtension(path)}.webp`]: webp }, replaced: [path] };
}
