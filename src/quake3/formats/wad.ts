// A WAD is the archive of textures that Quake (WAD2) and Half-Life (WAD3) use. All numbers are little-endian.
//
//   The header: the magic, the count of entries, and the offset of their directory.
//   An entry, of 32 bytes: an offset, two lengths, a type, a compression, padding and a name of 16 bytes.
//   A texture: its name again, a width, a height, and the offsets of four ever smaller pictures, a byte to a pixel.
//
// A pixel is an index into 256 colours. In a WAD3 those follow the texture, and in a WAD2 they are the game's.
import { GuffError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { checkImageSize, type DecodedImage, type ImageSize } from "../../toolkit/graphics/decoded-image.js";
import { punchHoles } from "./cutouts.js";

export const PALETTE_BYTES = 256 * 3;

const HEADER_BYTES = 12;
const ENTRY_BYTES = 32;
const TEXTURE_HEADER_BYTES = 40;
const TYPES = { palette: 0x40, halfLifeTexture: 0x43, quakeTexture: 0x44 };
/** The index that is a hole, in a texture whose name begins with a brace. */
const CLEAR = 255;

export interface Wad {
  /** By their names in lower case. Each is read, and checked, only when it is called for. */
  textures: Map<string, () => WadTexture>;
  /** A WAD2 may hold its game's colours. */
  palette: Uint8Array | undefined;
}

export interface WadTexture extends ImageSize {
  name: string;
  indices: Uint8Array;
  /** Undefined in a WAD2. */
  palette: Uint8Array | undefined;
}

/** Reads a WAD's directory. The result shares its memory with `bytes`. `fileName` is for errors. */
export function readWad(bytes: Uint8Array, fileName: string): Wad {
  const magic = String.fromCharCode(...bytes.subarray(0, 4));
  if (magic === "IWAD" || magic === "PWAD") throw badWad(fileName, "it is Doom's, not Quake's or Half-Life's");
  if (magic !== "WAD2" && magic !== "WAD3") throw badWad(fileName, 'it does not start with "WAD2" or "WAD3"');
  const header = viewOf(cut(bytes, 0, HEADER_BYTES, fileName, "its header"));
  const count = header.getUint32(4, true);
  if (count > LIMITS.wadEntries) throw badWad(fileName, `it has ${count} entries; the limit is ${LIMITS.wadEntries}`);
  const directory = cut(bytes, header.getUint32(8, true), count * ENTRY_BYTES, fileName, "its directory");

  const wad: Wad = { textures: new Map(), palette: undefined };
  const view = viewOf(directory);
  const isHalfLife = magic === "WAD3";
  for (let at = 0; at < directory.length; at += ENTRY_BYTES) {
    const lump = bytes.subarray(view.getUint32(at, true));
    const [type, compression] = directory.subarray(at + 12, at + 14);
    const [written] = String.fromCharCode(...directory.subarray(at + 16, at + ENTRY_BYTES)).split("\0");
    const name = written.toLowerCase();
    if (type === TYPES.palette && name === "palette" && lump.length >= PALETTE_BYTES) {
      wad.palette = lump.subarray(0, PALETTE_BYTES);
    }
    if (type !== TYPES.quakeTexture && !(isHalfLife && type === TYPES.halfLifeTexture)) continue;
    wad.textures.set(name, () => {
      if (compression !== 0) throw badWad(fileName, `the texture ${name} is compressed`);
      return readTexture(lump, { name, hasPalette: type === TYPES.halfLifeTexture, fileName });
    });
  }
  return wad;
}

/** A texture's pixels, in the colours of a palette. */
export function paintTexture({ name, width, height, indices }: WadTexture, palette: Uint8Array): DecodedImage {
  const pixels = new Uint8Array(indices.length * 4).fill(255);
  for (let pixel = 0; pixel < indices.length; pixel++) {
    for (let channel = 0; channel < 3; channel++) pixels[pixel * 4 + channel] = palette[indices[pixel] * 3 + channel];
  }
  const image = { width, height, pixels };
  return name.startsWith("{") ? punchHoles(image, (pixel) => indices[pixel] === CLEAR) : image;
}

function readTexture(
  lump: Uint8Array,
  { name, hasPalette, fileName }: { name: string; hasPalette: boolean; fileName: string },
): WadTexture {
  const part = (start: number, length: number) => cut(lump, start, length, fileName, `the texture ${name}`);
  const header = viewOf(part(0, TEXTURE_HEADER_BYTES));
  const width = header.getUint32(16, true);
  const height = header.getUint32(20, true);
  checkImageSize({ width, height }, `${name} in ${fileName}`);
  const indices = part(header.getUint32(24, true), width * height);
  if (!hasPalette) return { name, width, height, indices, palette: undefined };

  const smallestEnd = header.getUint32(36, true) + (width >> 3) * (height >> 3);
  const colors = viewOf(part(smallestEnd, 2)).getUint16(0, true);
  const palette = new Uint8Array(PALETTE_BYTES);
  palette.set(part(smallestEnd + 2, Math.min(colors * 3, PALETTE_BYTES)));
  return { name, width, height, indices, palette };
}

function cut(bytes: Uint8Array, start: number, length: number, fileName: string, what: string): Uint8Array {
  if (start + length > bytes.length) throw badWad(fileName, `${what} is cut short`);
  return bytes.subarray(start, start + length);
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

function badWad(fileName: string, cause: string): GuffError {
  return new GuffError("bad-wad", `${fileName} is not a usable WAD: ${cause}.`);
}
