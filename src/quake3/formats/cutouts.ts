import type { DecodedImage } from "../../toolkit/graphics/decoded-image.js";

/** The alpha below which a cut-out has a hole. */
export const HOLE_BELOW = 128;

/** What marks holes in an image that was saved from a WAD without alpha: Half-Life's blue, and Quake's last colour. */
const KEY_COLORS = new Set([0x0000ff, 0x9f5b53]);

/** Whether a texture's name asks for holes, as `textures/{grate` does. */
export function isCutoutName(name: string): boolean {
  return /(^|\/)\{[^/]*$/.test(name);
}

/** The image of a `{name` with its holes: those of its alpha, or else where it has a key colour. */
export function withKeyedHoles(image: DecodedImage): DecodedImage {
  const { pixels } = image;
  for (let at = 3; at < pixels.length; at += 4) if (pixels[at] < HOLE_BELOW) return image;
  const colorOf = (at: number) => (pixels[at] << 16) | (pixels[at + 1] << 8) | pixels[at + 2];
  return punchHoles(image, (pixel) => KEY_COLORS.has(colorOf(pixel * 4)));
}

/** A copy with some pixels clear. Those take the mean colour of the rest, since filtering blends them into the rims. */
export function punchHoles(image: DecodedImage, isHole: (pixel: number) => boolean): DecodedImage {
  const pixels = image.pixels.slice();
  const count = pixels.length / 4;
  const sum = [0, 0, 0];
  let kept = 0;
  for (let pixel = 0; pixel < count; pixel++) {
    if (isHole(pixel)) continue;
    kept++;
    for (let channel = 0; channel < 3; channel++) sum[channel] += pixels[pixel * 4 + channel];
  }
  const clear = [...sum.map((total) => total / (kept || 1)), 0];
  for (let pixel = 0; pixel < count; pixel++) if (isHole(pixel)) pixels.set(clear, pixel * 4);
  return { ...image, pixels };
}
