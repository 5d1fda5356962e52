import { zlibSync } from "fflate";
import { crc32 } from "../../../src/toolkit/files/crc32.js";

export type Pixel = readonly number[];

export interface TgaOptions {
  type: number;
  depth: number;
  descriptor?: number;
  size?: readonly [number, number];
  palette?: { first: number; depth: number; colours: readonly Pixel[] };
  data: readonly number[];
}

const little = (value: number, bytes: number) => Array.from({ length: bytes }, (_, at) => (value >> (8 * at)) & 255);
const big = (value: number) => little(value, 4).reverse();
const ascii = (text: string) => Array.from(new TextEncoder().encode(text));

/** Two by two, from the top left: red, green, blue, grey. */
export const QUARTERS: readonly Pixel[] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [128, 128, 128, 255],
];

export function tga({ type, depth, descriptor = 0, size = [2, 2], palette, data }: TgaOptions): Uint8Array {
  const id = ascii("id");
  const map = [...little(palette?.first ?? 0, 2), ...little(palette?.colours.length ?? 0, 2), palette?.depth ?? 0];
  const image = [0, 0, 0, 0, ...little(size[0], 2), ...little(size[1], 2), depth, descriptor];
  const header = [id.length, palette ? 1 : 0, type, ...map, ...image];
  return new Uint8Array([...header, ...id, ...(palette?.colours.flat() ?? []), ...data]);
}

export function quartersTga(): Uint8Array {
  return tga({ type: 2, depth: 24, descriptor: 0x20, data: QUARTERS.flatMap(([r, g, b]) => [b, g, r]) });
}

/** A PNG whose gamma chunk would change its colours if a decoder obeyed it. */
export function png(width: number, height: number, pixels: readonly Pixel[]): Uint8Array<ArrayBuffer> {
  const chunk = (name: string, data: readonly number[]) => {
    const body = [...ascii(name), ...data];
    return [...big(data.length), ...body, ...big(crc32(new Uint8Array(body)))];
  };
  const rows = pixels.flatMap((pixel, index) => (index % width === 0 ? [0, ...pixel] : pixel));
  return new Uint8Array([
    0x89,
    ...ascii("PNG\r\n\x1a\n"),
    ...chunk("IHDR", [...big(width), ...big(height), 8, 6, 0, 0, 0]),
    ...chunk("gAMA", big(100_000)),
    ...chunk("IDAT", [...zlibSync(new Uint8Array(rows))]),
    ...chunk("IEND", []),
  ]);
}

export function quartersBmp(topFirst = false): Uint8Array {
  const row = (pixels: readonly Pixel[]) => [...pixels.flatMap(([r, g, b]) => [b, g, r]), 0, 0];
  const rows = [row(QUARTERS.slice(0, 2)), row(QUARTERS.slice(2))];
  const fields = [70, 0, 54, 40, 2, topFirst ? -2 : 2, 1 | (24 << 16), 0, 16, 0, 0, 0, 0];
  const header = fields.flatMap((field) => little(field, 4));
  return new Uint8Array([...ascii("BM"), ...header, ...(topFirst ? rows : rows.reverse()).flat()]);
}

/** The quarters at 64 by 32 pixels, encoded by the browser. */
export async function encodedQuarters(type: string, quality = 1): Promise<Uint8Array> {
  const canvas = new OffscreenCanvas(64, 32);
  const context = canvas.getContext("2d", { alpha: false })!;
  for (const [index, [r, g, b]] of QUARTERS.entries()) {
    context.fillStyle = `rgb(${r} ${g} ${b})`;
    context.fillRect((index % 2) * 32, (index >> 1) * 16, 32, 16);
  }
  return new Uint8Array(await (await canvas.convertToBlob({ type, quality })).arrayBuffer());
}
