import { GuffError } from "../../core/errors.js";
import { looksLikeHtml } from "../files/layer.js";
import { badImage, checkImageSize, type ImageSize } from "./decoded-image.js";
import { looksLikeTga } from "./tga.js";

export type ImageFormat = "tga" | "bmp" | "jpeg" | "png" | "webp";

const PNG_SIGNATURE_BYTES = 8;
const SIZE_READERS = { tga: tgaSize, bmp: bmpSize, jpeg: jpegSize, png: pngSize, webp: webpSize };

/** Tells an image's format by its content, and refuses an oversized one before a browser unpacks it. */
export function identifyImage(bytes: Uint8Array, name: string): ImageFormat {
  const format = formatOf(bytes, name);
  if (format !== "tga") sizeOf(bytes, format, name);
  if (format === "png" && endsInsidePixels(bytes)) throw badImage(name, "its PNG data is truncated");
  return format;
}

/** An image's size, from its header alone. */
export function readImageSize(bytes: Uint8Array, name: string): ImageSize {
  return sizeOf(bytes, formatOf(bytes, name), name);
}

/** Whether an image's header leaves room for pixels that are not opaque. A BMP never counts. */
export function mayHaveAlpha(bytes: Uint8Array, name: string): boolean {
  const format = formatOf(bytes, name);
  // The depths of a TGA's pixels, and of its palette.
  if (format === "tga") return bytes[16] === 32 || (bytes[1] === 1 && bytes[7] === 32);
  if (format === "png") return (bytes[25] & 4) !== 0 || hasPngChunk(bytes, (type) => type === "tRNS");
  if (format !== "webp") return false;
  const variant = String.fromCharCode(bytes[15]);
  return variant !== " " && (bytes[variant === "X" ? 20 : 24] & 0x10) !== 0;
}

function sizeOf(bytes: Uint8Array, format: ImageFormat, name: string): ImageSize {
  let size: ImageSize;
  try {
    size = SIZE_READERS[format](new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
  } catch (cause) {
    throw badImage(name, `its ${format.toUpperCase()} header is truncated`, cause);
  }
  checkImageSize(size, name);
  return size;
}

function formatOf(bytes: Uint8Array, name: string): ImageFormat {
  const opening = String.fromCharCode(...bytes.subarray(0, 12));
  if (opening.startsWith("\xff\xd8\xff")) return "jpeg";
  if (opening.startsWith("\x89PNG")) return "png";
  if (opening.startsWith("RIFF") && opening.endsWith("WEBP")) return "webp";
  if (opening.startsWith("BM")) return "bmp";
  if (looksLikeTga(bytes)) return "tga";
  if (bytes.length === 0) throw badImage(name, "it is empty");
  if (looksLikeHtml(bytes)) throw new GuffError("html-page", `${name} is an HTML page, not an image.`);
  throw new GuffError("unsupported-image", `${name} is not a TGA, BMP, JPEG, PNG or WebP image.`);
}

/** Firefox decodes what there is of such a PNG, and leaves the rest blank without a word. */
function endsInsidePixels(png: Uint8Array): boolean {
  return hasPngChunk(png, (type, dataEnd) => type === "IDAT" && dataEnd > png.length);
}

function hasPngChunk(png: Uint8Array, matches: (type: string, dataEnd: number) => boolean): boolean {
  const view = new DataView(png.buffer, png.byteOffset, png.length);
  for (let at = PNG_SIGNATURE_BYTES; at + 8 <= png.length;) {
    const type = String.fromCharCode(...png.subarray(at + 4, at + 8));
    const dataEnd = at + 8 + view.getUint32(at);
    if (type === "IEND") return false;
    if (matches(type, dataEnd)) return true;
    at = dataEnd + 4;
  }
  return false;
}

function tgaSize(view: DataView): ImageSize {
  return { width: view.getUint16(12, true), height: view.getUint16(14, true) };
}

function pngSize(view: DataView): ImageSize {
  return { width: view.getUint32(16), height: view.getUint32(20) };
}

function bmpSize(view: DataView): ImageSize {
  const isOs2 = view.getUint32(14, true) === 12;
  if (isOs2) return { width: view.getUint16(18, true), height: view.getUint16(20, true) };
  // A negative height means that the top row comes first.
  return { width: view.getInt32(18, true), height: Math.abs(view.getInt32(22, true)) };
}

function jpegSize(view: DataView): ImageSize {
  for (let at = 2; ;) {
    const marker = view.getUint8(at + 1);
    // Decoders step over padding and stray bytes between segments.
    if (view.getUint8(at) !== 0xff || marker === 0xff || marker === 0) {
      at++;
      continue;
    }
    // C0 to CF start a frame, but for three that hold tables or are reserved.
    if (marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker)) {
      return { width: view.getUint16(at + 7), height: view.getUint16(at + 5) };
    }
    const hasLength = marker !== 0x01 && (marker < 0xd0 || marker > 0xd9);
    at += 2 + (hasLength ? view.getUint16(at + 2) : 0);
  }
}

function webpSize(view: DataView): ImageSize {
  const variant = String.fromCharCode(view.getUint8(15));
  if (variant === "X") {
    return { width: (view.getUint32(23, true) >>> 8) + 1, height: (view.getUint32(26, true) >>> 8) + 1 };
  }
  if (variant === "L") {
    const bits = view.getUint32(21, true);
    return { width: (bits & 0x3fff) + 1, height: ((bits >>> 14) & 0x3fff) + 1 };
  }
  return { width: view.getUint16(26, true) & 0x3fff, height: view.getUint16(28, true) & 0x3fff };
}
