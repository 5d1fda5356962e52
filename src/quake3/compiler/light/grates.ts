import { Surface as Flags } from "../../../level/flags.js";
import { HOLE_BELOW, isCutoutName, withKeyedHoles } from "../../formats/cutouts.js";
import type { DecodedImage } from "../../../toolkit/graphics/decoded-image.js";
import type { Material } from "../source.js";
import type { ImageColors } from "./image-colors.js";

/** Where an image has holes: a byte to a pixel, 1 for a hole, in memory that threads share. */
export interface Mask {
  width: number;
  height: number;
  holes: Uint8Array;
}

/** The triangles that let light through their holes, in the order of the tree's triangles. */
export interface Grates {
  masks: (Mask | undefined)[];
  /** For each triangle, an index in `masks`. */
  materials: Int32Array;
  /** Six numbers each: the texture coordinates of its corners. */
  coords: Float32Array;
}

/** Lightmaps are far too coarse to show more. */
const LONGEST_SIDE = 256;

/** By material. Only one that is marked `alphashadow`, and whose image has holes, has a mask. */
export async function readMasks(materials: readonly Material[], images: ImageColors): Promise<(Mask | undefined)[]> {
  const masks: (Mask | undefined)[] = [];
  for (const { name, drawn, surfaceFlags, image } of materials) {
    const pixels = drawn && image && surfaceFlags & Flags.alphaShadow ? await images.decode(image) : undefined;
    masks.push(pixels && maskOf(isCutoutName(name) ? withKeyedHoles(pixels) : pixels));
  }
  return masks;
}

/** `u` and `v` are the weights of the triangle's second and third corner. */
export function isHole({ masks, materials, coords }: Grates, triangle: number, u: number, v: number): boolean {
  const mask = masks[materials[triangle]];
  if (!mask) return false;
  const at = triangle * 6;
  const s = coords[at] * (1 - u - v) + coords[at + 2] * u + coords[at + 4] * v;
  const t = coords[at + 1] * (1 - u - v) + coords[at + 3] * u + coords[at + 5] * v;
  const column = Math.floor((s - Math.floor(s)) * mask.width);
  const row = Math.floor((t - Math.floor(t)) * mask.height);
  return mask.holes[row * mask.width + column] === 1;
}

export function maskOf(image: DecodedImage): Mask | undefined {
  const width = Math.min(image.width, LONGEST_SIDE);
  const height = Math.min(image.height, LONGEST_SIDE);
  const holes = new Uint8Array(new SharedArrayBuffer(width * height));
  for (let row = 0; row < height; row++) {
    const rowStart = Math.floor((row * image.height) / height) * image.width;
    for (let column = 0; column < width; column++) {
      const pixel = rowStart + Math.floor((column * image.width) / width);
      holes[row * width + column] = Number(image.pixels[pixel * 4 + 3] < HOLE_BELOW);
    }
  }
  return holes.includes(1) ? { width, height, holes } : undefined;
}
