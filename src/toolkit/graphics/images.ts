import { normalizePath, tidyPath } from "../files/paths.js";
import type { Files } from "../files/types.js";
import { decodeBitmap, readBitmap, type BitmapOptions } from "./bitmap.js";
import { flipRows, type DecodedImage } from "./decoded-image.js";
import { identifyImage } from "./image-format.js";
import { decodeTga } from "./tga.js";

export type { DecodedImage };

/** Quake III's order, less PCX, and then WebP. */
const EXTENSIONS = [".tga", ".jpg", ".jpeg", ".png", ".bmp", ".webp"];
const CHECKER_SIDE = 64;
const CHECKER_SQUARE = 8;
const CHECKER_GREYS = [200, 90];

/** The normalized path of the image that a name stands for: that very file, or one with another extension. */
export async function findImage(files: Files, name: string): Promise<string | undefined> {
  const path = tidyPath(name);
  if (path === "") return undefined;
  const stem = withoutImageExtension(path);
  const others = EXTENSIONS.map((extension) => stem + extension);
  const namesUsableFile = stem !== path && !/\.pcx$/i.test(path);
  for (const candidate of new Set(namesUsableFile ? [path, ...others] : [...others, path])) {
    if (await files.exists(candidate)) return normalizePath(candidate);
  }
  return undefined;
}

/** Any other extension stays: "ceil1_39.blend" is a name. */
export function withoutImageExtension(name: string): string {
  return name.replace(/\.(tga|jpe?g|png|bmp|webp|pcx)$/i, "");
}

/** Decodes an image to pixels. `name` is for errors. Formats other than TGA need a browser. */
export async function decodeImage(bytes: Uint8Array, name: string): Promise<DecodedImage> {
  const format = identifyImage(bytes, name);
  if (format === "tga") return decodeTga(bytes, name);
  const bitmap = await decodeBitmap(bytes, format, name);
  try {
    return readBitmap(bitmap, format);
  } finally {
    bitmap.close();
  }
}

/** As `decodeImage`, but quicker for an image bound for WebGL: all but a TGA stays a bitmap, for you to `close()`. */
export async function decodeForUpload(
  bytes: Uint8Array,
  name: string,
  options: BitmapOptions = {},
): Promise<DecodedImage | ImageBitmap> {
  const format = identifyImage(bytes, name);
  if (format !== "tga") return decodeBitmap(bytes, format, name, options);
  const image = decodeTga(bytes, name);
  if (options.flipY) flipRows(image);
  return image;
}

/** The image that stands in for a missing one. */
export function checkerboard(): DecodedImage {
  const pixels = new Uint8Array(CHECKER_SIDE * CHECKER_SIDE * 4).fill(255);
  for (let y = 0; y < CHECKER_SIDE; y++) {
    for (let x = 0; x < CHECKER_SIDE; x++) {
      const square = Math.floor(x / CHECKER_SQUARE) + Math.floor(y / CHECKER_SQUARE);
      const at = (y * CHECKER_SIDE + x) * 4;
      pixels.fill(CHECKER_GREYS[square % 2], at, at + 3);
    }
  }
  return { width: CHECKER_SIDE, height: CHECKER_SIDE, pixels };
}
