import type { DecodedImage } from "../../../toolkit/graphics/decoded-image.js";
import { identifyImage, mayHaveAlpha } from "../../../toolkit/graphics/image-format.js";
import { HOLE_BELOW } from "../../formats/cutouts.js";
import { decodePixels } from "../decode-pixels.js";
import type { Dialect } from "./dialect.js";

/** What an image's alpha makes of a surface: a wall, a grate or a pane. */
export type Transparency = "opaque" | "cutout" | "blended";

/** A few stray pixels must not make a wall stop sealing the level. */
const LEAST_HOLES = 1 / 500;
/** Alpha outside these bounds is as good as clear, or as opaque. */
const [CLEAR_BELOW, OPAQUE_FROM] = [16, 224];

/** By a hash of the file. A map is drafted at every save, and decoding all its images again would take longest of all. */
const known = new Map<string, Transparency>();

export async function transparencyOf(bytes: Uint8Array, path: string, dialect: Dialect): Promise<Transparency> {
  if (!mayHaveAlpha(bytes, path)) return "opaque";
  const isTga = identifyImage(bytes, path) === "tga";
  // Quake III shows no alpha without a script, so its artists left masks for other uses there.
  if (isTga && dialect === "quake3") return "opaque";
  const key = hashOf(bytes);
  if (!known.has(key)) {
    const image = await decodePixels(bytes, path);
    // A WebP says in its header whether its alpha is used.
    known.set(key, image ? judge(image, isTga) : "cutout");
  }
  return known.get(key)!;
}

function judge({ pixels }: DecodedImage, isTga: boolean): Transparency {
  const count = pixels.length / 4;
  let holes = 0;
  let veiled = 0;
  for (let at = 3; at < pixels.length; at += 4) {
    if (pixels[at] < HOLE_BELOW) holes++;
    if (pixels[at] >= CLEAR_BELOW && pixels[at] < OPAQUE_FROM) veiled++;
  }
  if (veiled > count / 2) return "blended";
  // Some programs save a TGA with a fourth channel of zeros.
  if (isTga && holes === count) return "opaque";
  return holes >= count * LEAST_HOLES ? "cutout" : "opaque";
}

/** FNV-1a, with the length. */
function hashOf(bytes: Uint8Array): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return `${bytes.length} ${hash}`;
}
