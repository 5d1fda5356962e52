import type { DecodedImage } from "../../toolkit/graphics/images.js";

/** An image's pixels as one number each. */
export function texelsOf({ pixels }: DecodedImage): Uint32Array {
  const aligned = pixels.byteOffset % 4 === 0 ? pixels : new Uint8Array(pixels);
  return new Uint32Array(aligned.buffer, aligned.byteOffset, aligned.length / 4);
}

/** One shade of grey. It is large enough to have mipmaps, since a driver may compile differently for those. */
export function blankImage(shade: number, alpha = shade): DecodedImage {
  const pixels = new Uint8Array(16).map((_, at) => (at % 4 === 3 ? alpha : shade));
  return { width: 2, height: 2, pixels };
}

/** Resamples a repeating image, bilinearly. Made for sizes within a factor of two. */
export function resize(image: DecodedImage, width: number, height: number): DecodedImage {
  if (image.width === width && image.height === height) return image;
  const source = image.pixels;
  const pixels = new Uint8Array(width * height * 4);
  const columns = samplesAlong(image.width, width, 4);
  let at = 0;
  for (const row of samplesAlong(image.height, height, image.width * 4)) {
    for (const { low, high, weight } of columns) {
      for (let channel = 0; channel < 4; channel++) {
        const upper = row.low + channel;
        const lower = row.high + channel;
        const above = source[upper + low] * (1 - weight) + source[upper + high] * weight;
        const below = source[lower + low] * (1 - weight) + source[lower + high] * weight;
        pixels[at++] = above + (below - above) * row.weight + 0.5;
      }
    }
  }
  return { width, height, pixels };
}

function samplesAlong(from: number, to: number, stride: number): { low: number; high: number; weight: number }[] {
  return Array.from({ length: to }, (_, index) => {
    const position = ((index + 0.5) * from) / to - 0.5 + from;
    const low = Math.floor(position);
    return { low: (low % from) * stride, high: ((low + 1) % from) * stride, weight: position - low };
  });
}
