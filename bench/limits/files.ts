import { zipSync } from "fflate";
import { HEADER_BYTES, LUMP_NAMES, type LumpName } from "../../src/quake3/formats/bsp-layout.js";
import type { Triple } from "../../src/quake3/formats/bsp.js";
import { levelBytes } from "../../test/support/levels.js";

export const FACE = "( -272 -272 48 ) ( -272 -272 -16 ) ( -272 -208 -16 ) base/paving 0 0 0 0.5 0.5 0 0 0\n";
export const SHORT_FACE = "(0 0 0)(0 1 0)(1 0 0) a 0 0 0 1 1\n";
export const ENTITY = '{\n"classname" "light"\n"origin" "64 -128 256"\n"light" "300"\n}\n';

/** `piece` many times over, between an opening and an ending. */
export function repeated(opening: string, piece: string, count: number, ending = ""): Buffer {
  return Buffer.concat([
    Buffer.from(opening),
    Buffer.alloc(Buffer.byteLength(piece) * count, piece),
    Buffer.from(ending),
  ]);
}

export function numbered(count: number, piece: (index: number) => string): Buffer {
  return Buffer.from(Array.from({ length: count }, (_, index) => piece(index)).join(""));
}

export function bspWith(lumps: Partial<Record<LumpName, Uint8Array>>): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  header.write("IBSP.");
  const contents = LUMP_NAMES.map((name) => lumps[name] ?? new Uint8Array());
  let offset = HEADER_BYTES;
  for (const [index, { length }] of contents.entries()) {
    header.writeUInt32LE(offset, 8 + index * 8);
    header.writeUInt32LE(length, 12 + index * 8);
    offset += length;
  }
  return Buffer.concat([header, ...contents]);
}

export function pk3Of(count: number): Uint8Array {
  const entries = Array.from(
    { length: count },
    (_, index) => [`textures/set/${index}.tga`, new Uint8Array(1)] as const,
  );
  return zipSync(Object.fromEntries(entries), { level: 0 });
}

/** A Zip64 archive that lists one empty file `count` times. */
export function crowdedPk3(count: number): Buffer {
  const one = Buffer.from(pk3Of(1));
  const start = one.readUInt32LE(one.length - 6);
  const record = one.subarray(start, -22);
  const directory = Buffer.alloc(record.length * count, record);
  const wideEnd = Buffer.alloc(56);
  wideEnd.write("PK\x06\x06,");
  for (const [index, value] of [count, count, directory.length, start].entries()) {
    wideEnd.writeBigUInt64LE(BigInt(value), 24 + index * 8);
  }
  const locator = Buffer.alloc(20);
  locator.write("PK\x06\x07");
  locator.writeBigUInt64LE(BigInt(start + directory.length), 8);
  const end = Buffer.from(one.subarray(-22)).fill(0xff, 8, 20);
  return Buffer.concat([one.subarray(0, start), directory, wideEnd, locator, end]);
}

export function tgaOf(width: number, height: number, pixels = width * height): Buffer {
  const bytes = Buffer.alloc(18 + pixels * 3, 128).fill(0, 0, 18);
  bytes[2] = 2;
  bytes.writeUInt16LE(width, 12);
  bytes.writeUInt16LE(height, 14);
  bytes[16] = 24;
  return bytes;
}

/** A floor of separate pillars whose tops are drawn, with a curve and a light for every tenth. */
export function levelOf(count: number): Uint8Array {
  const corners = Array.from({ length: count }, (_, index) => [(index % 200) * 64, Math.floor(index / 200) * 64]);
  const tenths = corners.filter((_, index) => index % 10 === 0);
  const arch = (x: number, y: number) => [0, 1, 2].map((step): Triple => [x + step * 16, y, step === 1 ? 96 : 64]);
  const texture = ([, , up]: Triple) => (up > 0 ? "textures/top" : undefined);
  return levelBytes({
    brushes: corners.map(([x, y]) => ({ min: [x, y, 0], max: [x + 32, y + 32, 64], texture })),
    patches: tenths.map(([x, y]) => ({ rows: [0, 16, 32].map((step) => arch(x, y + step)) })),
    entities: tenths.map(([x, y]) => ({ classname: "light", origin: `${x} ${y} 128` })),
  });
}

/** 16-bit stereo at 44.1 kHz. */
export function wavOf(seconds: number): Buffer {
  const bytes = Buffer.alloc(44 + seconds * 44_100 * 4, 1);
  bytes.write("RIFF....WAVEfmt \x10\0\0\0\x01\0\x02\0........\x04\0\x10\0data");
  bytes.writeUInt32LE(bytes.length - 8, 4);
  bytes.writeUInt32LE(44_100, 24);
  bytes.writeUInt32LE(44_100 * 4, 28);
  bytes.writeUInt32LE(bytes.length - 44, 40);
  return bytes;
}
