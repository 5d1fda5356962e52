import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { identifyImage } from "../../toolkit/graphics/image-format.js";
import { decodeTga } from "../../toolkit/graphics/tga.js";
import { writeAtomic } from "../write-atomic.js";
import type { Compressors } from "./import-tools.js";

/** What is shipped in place of one file. */
export interface Compressed {
  /** By path. */
  readonly files: Record<string, Uint8Array>;
  /** The paths of the files that it has no more use for. */
  readonly replaced: readonly string[];
}

export interface CompressOptions extends Compressors {
  /** A folder that keeps images between builds. */
  readonly cache: string;
  /** A longer side is shrunk to this, and the other side stays as it is. */
  readonly longestSide?: number;
}

/** An eye forgives more in a colour than light does in a normal, a roughness or a lightmap. */
export type ImageUse = "color" | "data";

// An alpha of 0 may hide colours that a material shows, and glTF ignores an image's colour profile.
const READING = { ignoreIcc: true };
const EXACT = { lossless: true, exact: true };
const NEARLY_EXACT = { nearLossless: true, quality: 60, exact: true };
const LOSSY = { quality: 85, alphaQuality: 100, smartSubsample: true, exact: true };
/** An image that packs this well without loss is flat art or a palette, whose edges loss would smear. */
const SMALL_BYTES_A_PIXEL = 0.1;
const SMALL_BYTES = 8000;
/** A smaller gain is not worth a second round of loss. */
const LARGEST_SHARE = 0.9;

/** A PNG, a JPEG or a TGA as WebP. Undefined for any other image, and where that would gain little. */
export async function compressImage(
  bytes: Uint8Array,
  use: ImageUse,
  { sharp, cache, longestSide }: CompressOptions,
): Promise<Uint8Array | undefined> {
  const recipe = JSON.stringify([use, longestSide, EXACT, NEARLY_EXACT, LOSSY, sharp.versions.webp]);
  const file = join(cache, "images", `${createHash("sha256").update(recipe).update(bytes).digest("hex")}.webp`);
  let webp: Uint8Array | undefined = await readFile(file).catch(() => undefined);
  if (!webp) {
    // The game itself says what is wrong with a damaged image.
    webp = await encode(bytes, use, sharp, longestSide).catch(() => undefined);
    if (webp) await writeAtomic(file, webp).catch(() => {});
  }
  return webp && webp.length < bytes.length * LARGEST_SHARE ? webp : undefined;
}

async function encode(
  bytes: Uint8Array,
  use: ImageUse,
  sharp: Compressors["sharp"],
  longestSide = Infinity,
): Promise<Uint8Array | undefined> {
  const format = identifyImage(bytes, "An image");
  const tga = format === "tga" ? decodeTga(bytes, "An image") : undefined;
  const image = tga
    ? sharp(tga.pixels, { raw: { width: tga.width, height: tga.height, channels: 4 } })
    : sharp(bytes, READING);
  const { width, height, orientation = 1 } = await image.metadata();
  // Browsers turn such a photograph upright, and would not turn its copy.
  if (orientation !== 1) return undefined;
  if (Math.max(width, height) > longestSide) {
    const size = { width: Math.min(width, longestSide), height: Math.min(height, longestSide) };
    // Resizing loses the colours under an alpha of 0, which a wall may show.
    if ((await image.clone().stats()).isOpaque) image.resize({ ...size, fit: "fill" });
  }
  const write = (options: object): Promise<Uint8Array> => image.clone().webp(options).toBuffer();
  if (format === "jpeg") return use === "color" ? write(LOSSY) : undefined;
  if (format !== "png" && !tga) return undefined;
  const exact = await write(EXACT);
  if (exact.length <= Math.max(SMALL_BYTES, width * height * SMALL_BYTES_A_PIXEL)) return exact;
  const lossy = await write(use === "color" ? LOSSY : NEARLY_EXACT);
  return lossy.length < exact.length * LARGEST_SHARE ? lossy : exact;
}
