import { badImage, checkImageSize, flipRows, type DecodedImage, type ImageSize } from "./decoded-image.js";

const HEADER_BYTES = 18;
const PALETTE = 1;
const TRUE_COLOUR = 2;
const GREY = 3;
const DEPTHS: Readonly<Record<number, readonly number[]>> = {
  [PALETTE]: [8, 16],
  [TRUE_COLOUR]: [15, 16, 24, 32],
  [GREY]: [8, 16],
};
const RUN_LENGTH_FLAG = 8;
const LONGEST_PACKET = 128;
/** Pixels are handled as 32-bit words, whose bytes lie as R, G, B, A on the little-endian machines that browsers use. */
const OPAQUE = 0xff << 24;

interface Header extends ImageSize {
  readonly kind: number;
  readonly packed: boolean;
  readonly depth: number;
  readonly alphaBits: number;
  readonly rightFirst: boolean;
  readonly topFirst: boolean;
  readonly palette: { readonly start: number; readonly first: number; readonly count: number; readonly depth: number };
  readonly dataStart: number;
}

/** Converts `count` stored pixels, from byte `at`, into `target` from pixel `to`. */
type Convert = (at: number, target: Int32Array, to: number, count: number) => void;

/** TGA has no signature, so this asks whether the header makes sense. */
export function looksLikeTga(bytes: Uint8Array): boolean {
  return bytes.length >= HEADER_BYTES && bytes[1] <= 1 && (bytes[2] & ~RUN_LENGTH_FLAG) in DEPTHS;
}

export function decodeTga(bytes: Uint8Array, name: string): DecodedImage {
  const header = readHeader(bytes, name);
  const { width, height } = header;
  const count = width * height;
  const stride = Math.ceil(header.depth / 8);
  const leastBytes = header.packed ? Math.ceil(count / LONGEST_PACKET) * (1 + stride) : count * stride;
  if (header.dataStart + leastBytes > bytes.length) throw badImage(name, "it is truncated");

  const convert =
    header.kind === PALETTE ? paletteConverter(bytes, header, name) : converter(bytes, header.depth, header);
  const words = new Int32Array(count);
  if (!header.packed) convert(header.dataStart, words, 0, count);
  else if (!unpack(bytes, header.dataStart, stride, convert, words)) throw badImage(name, "it is truncated");

  // Many 32-bit files declare no alpha bits and use them all the same (OpenArena's fan.tga), so only an
  // undeclared channel that is zero throughout is taken for padding.
  if (header.alphaBits === 0 && words.every((word) => (word & OPAQUE) === 0)) {
    for (let index = 0; index < count; index++) words[index] |= OPAQUE;
  }
  if (header.rightFirst) {
    for (let row = 0; row < height; row++) words.subarray(row * width, (row + 1) * width).reverse();
  }
  const image = { width, height, pixels: new Uint8Array(words.buffer) };
  if (!header.topFirst) flipRows(image);
  return image;
}

function readHeader(bytes: Uint8Array, name: string): Header {
  const word = (at: number): number => bytes[at] | (bytes[at + 1] << 8);
  const palette = { start: HEADER_BYTES + bytes[0], first: word(3), count: bytes[1] ? word(5) : 0, depth: bytes[7] };
  const header = {
    kind: bytes[2] & ~RUN_LENGTH_FLAG,
    packed: (bytes[2] & RUN_LENGTH_FLAG) !== 0,
    width: word(12),
    height: word(14),
    depth: bytes[16],
    alphaBits: bytes[17] & 0x0f,
    rightFirst: (bytes[17] & 0x10) !== 0,
    topFirst: (bytes[17] & 0x20) !== 0,
    palette,
    dataStart: palette.start + palette.count * Math.ceil(palette.depth / 8),
  };
  if (!DEPTHS[header.kind].includes(header.depth)) {
    throw badImage(name, `a TGA of type ${bytes[2]} cannot have ${header.depth} bits a pixel`);
  }
  checkImageSize(header, name);
  return header;
}

/** Expands run-length packets, which may cross rows. Gives false if the data ends too soon. */
function unpack(bytes: Uint8Array, start: number, stride: number, convert: Convert, target: Int32Array): boolean {
  let at = start;
  for (let to = 0; to < target.length;) {
    const packet = bytes[at++];
    const count = Math.min((packet & 0x7f) + 1, target.length - to);
    const stored = packet & 0x80 ? 1 : count;
    if (at + stored * stride > bytes.length) return false;
    convert(at, target, to, stored);
    for (let index = stored; index < count; index++) target[to + index] = target[to];
    at += stored * stride;
    to += count;
  }
  return true;
}

function converter(bytes: Uint8Array, depth: number, { kind, alphaBits }: Header): Convert {
  if (kind === GREY) {
    return (at, target, to, count) => {
      for (const end = to + count; to < end; to++) {
        const grey = bytes[at++] * 0x010101;
        target[to] = grey | (depth === 16 ? bytes[at++] << 24 : OPAQUE);
      }
    };
  }
  if (depth === 32) {
    return (at, target, to, count) => {
      for (const end = to + count; to < end; to++, at += 4) {
        target[to] = bytes[at + 2] | (bytes[at + 1] << 8) | (bytes[at] << 16) | (bytes[at + 3] << 24);
      }
    };
  }
  if (depth === 24) {
    return (at, target, to, count) => {
      for (const end = to + count; to < end; to++, at += 3) {
        target[to] = bytes[at + 2] | (bytes[at + 1] << 8) | (bytes[at] << 16) | OPAQUE;
      }
    };
  }
  const hasAlpha = depth === 16 && alphaBits > 0;
  return (at, target, to, count) => {
    for (const end = to + count; to < end; to++, at += 2) {
      const word = bytes[at] | (bytes[at + 1] << 8);
      const alpha = hasAlpha && word < 0x8000 ? 0 : OPAQUE;
      target[to] = widen(word >> 10) | (widen(word >> 5) << 8) | (widen(word) << 16) | alpha;
    }
  };
}

function paletteConverter(bytes: Uint8Array, header: Header, name: string): Convert {
  const { start, first, count, depth } = header.palette;
  if (count === 0 || !DEPTHS[TRUE_COLOUR].includes(depth)) throw badImage(name, "its palette is missing or damaged");
  const colours = new Int32Array(count);
  converter(bytes, depth, header)(start, colours, 0, count);

  return (at, target, to, pixels) => {
    for (const end = to + pixels; to < end; to++) {
      const index = (bytes[at++] | (header.depth === 16 ? bytes[at++] << 8 : 0)) - first;
      if (index < 0 || index >= count) throw badImage(name, `colour ${index + first} is not in its palette`);
      target[to] = colours[index];
    }
  };
}

/** Stretches the low five bits to eight, so that 31 becomes 255. */
function widen(bits: number): number {
  return Math.round(((bits & 31) * 255) / 31);
}
