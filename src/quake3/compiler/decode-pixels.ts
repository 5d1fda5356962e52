import type { DecodedPng } from "fast-png";
import type { DecodedImage } from "../../toolkit/graphics/decoded-image.js";
import { identifyImage } from "../../toolkit/graphics/image-format.js";
import { decodeTga } from "../../toolkit/graphics/tga.js";

/** Decodes an image without a browser. Undefined for BMP and WebP, for which the compiler has no decoder. */
export async function decodePixels(bytes: Uint8Array, path: string): Promise<DecodedImage | undefined> {
  const format = identifyImage(bytes, path);
  if (format === "tga") return decodeTga(bytes, path);
  // The decoders load only when needed, which many drafts are spared.
  if (format === "jpeg") {
    const { default: jpeg } = await import("jpeg-js");
    const { width, height, data } = jpeg.decode(bytes, { useTArray: true });
    return { width, height, pixels: data };
  }
  return format === "png" ? pngPixels((await import("fast-png")).decode(bytes)) : undefined;
}

/** A PNG's samples may be indices, greys or colours, of 1 to 16 bits. */
function pngPixels({ width, height, data, depth, channels, palette, transparency }: DecodedPng): DecodedImage {
  if (depth === 8 && channels === 4) return { width, height, pixels: data as Uint8Array };
  const white = 2 ** depth - 1;
  const rowBytes = Math.ceil((width * depth) / 8);
  const sampleOf = (pixel: number, channel: number): number => {
    if (depth >= 8) return data[pixel * channels + channel];
    const bit = (pixel % width) * depth;
    return (data[Math.floor(pixel / width) * rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7))) & white;
  };

  const pixels = new Uint8Array(width * height * 4).fill(255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (palette && channels === 1) {
      pixels.set(palette[sampleOf(pixel, 0)] ?? [], pixel * 4);
      continue;
    }
    for (let channel = 0; channel < 3; channel++) {
      pixels[pixel * 4 + channel] = (sampleOf(pixel, channels < 3 ? 0 : channel) * 255) / white;
    }
    if (channels % 2 === 0) pixels[pixel * 4 + 3] = (sampleOf(pixel, channels - 1) * 255) / white;
    else if (transparency?.every((key, channel) => key === sampleOf(pixel, channel))) pixels[pixel * 4 + 3] = 0;
  }
  return { width, height, pixels };
}
