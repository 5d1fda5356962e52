import { GuffError } from "../../core/errors.js";
import { badImage, type DecodedImage } from "./decoded-image.js";
import type { ImageFormat } from "./image-format.js";

export interface BitmapOptions {
  /** Puts the bottom row first, as three.js's own geometry expects. */
  readonly flipY?: boolean;
}

/** Has the browser decode an image off the main thread, to the values that the file stores. */
export async function decodeBitmap(
  bytes: Uint8Array,
  format: ImageFormat,
  name: string,
  { flipY }: BitmapOptions = {},
): Promise<ImageBitmap> {
  const label = format.toUpperCase();
  if (typeof createImageBitmap !== "function") {
    throw new GuffError("needs-browser", `${name} is a ${label} image, which only a browser can decode.`);
  }
  const blob = new Blob([bytes as Uint8Array<ArrayBuffer>], { type: `image/${format}` });
  try {
    return await createImageBitmap(blob, {
      premultiplyAlpha: "none",
      colorSpaceConversion: "none",
      ...(flipY && { imageOrientation: "flipY" }),
    });
  } catch (cause) {
    throw badImage(name, `its ${label} data is truncated or damaged`, cause);
  }
}

export function readBitmap(bitmap: ImageBitmap, format: ImageFormat): DecodedImage {
  const { width, height } = bitmap;
  const pixels = readThroughCanvas(bitmap);
  // A 2D canvas premultiplies, which loses colour wherever alpha is below 255.
  if (format !== "jpeg" && !isOpaque(pixels)) readThroughWebGl(bitmap, pixels);
  return { width, height, pixels };
}

/** A thread's first use of a canvas waits for the GPU, so it is best had before that is busy with programs. */
export function prepareCanvas(): void {
  new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })?.fillRect(0, 0, 1, 1);
}

function readThroughCanvas(bitmap: ImageBitmap): Uint8Array {
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new GuffError("no-canvas", `The browser refused a canvas of ${width} by ${height} pixels.`);
  context.drawImage(bitmap, 0, 0);
  return new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
}

/** Leaves `pixels` as they are where WebGL is missing or refuses the size. */
function readThroughWebGl(bitmap: ImageBitmap, pixels: Uint8Array): void {
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2", { antialias: false, depth: false });
  if (!gl) return;
  const texture = gl.createTexture();
  const framebuffer = gl.createFramebuffer();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, bitmap.width, bitmap.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
  // A page has about 16 contexts, and loses its oldest, the game's, to the next. So give this one back now.
  gl.getExtension("WEBGL_lose_context")?.loseContext();
}

function isOpaque(pixels: Uint8Array): boolean {
  for (let at = 3; at < pixels.length; at += 4) if (pixels[at] !== 255) return false;
  return true;
}
