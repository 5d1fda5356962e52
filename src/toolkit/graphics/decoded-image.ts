import { GuffError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";

export interface ImageSize {
  readonly width: number;
  readonly height: number;
}

/** RGBA bytes, top row first, with straight (not premultiplied) alpha. */
export interface DecodedImage extends ImageSize {
  readonly pixels: Uint8Array;
}

export function checkImageSize({ width, height }: ImageSize, name: string): void {
  if (width < 1 || height < 1) throw badImage(name, `its size is ${width} by ${height}`);
  if (width <= LIMITS.imageSide && height <= LIMITS.imageSide && width * height <= LIMITS.imagePixels) return;
  const limit = `${LIMITS.imageSide} on a side and ${LIMITS.imagePixels} in all`;
  throw new GuffError("image-too-large", `${name} is ${width} by ${height} pixels; the limit is ${limit}.`);
}

export function badImage(name: string, reason: string, cause?: unknown): GuffError {
  return new GuffError("bad-image", `${name} is not a usable image: ${reason}.`, { cause });
}

/** Turns an image upside down, in place. */
export function flipRows({ width, height, pixels }: DecodedImage): void {
  const rowBytes = width * 4;
  const spare = new Uint8Array(rowBytes);
  for (let top = 0, bottom = (height - 1) * rowBytes; top < bottom; top += rowBytes, bottom -= rowBytes) {
    spare.set(pixels.subarray(top, top + rowBytes));
    pixels.copyWithin(top, bottom, bottom + rowBytes);
    pixels.set(spare, bottom);
  }
}
