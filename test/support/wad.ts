export interface WadPicture {
  name: string;
  width: number;
  height: number;
  indexAt: (x: number, y: number) => number;
}

/** Index 1 is green, 2 red and 255 blue. The rest are black. */
export const PALETTE = new Uint8Array(768);
PALETTE.set([0, 200, 0, 200, 0, 0], 3);
PALETTE.set([0, 0, 255], 765);

/** A WAD2, or a WAD3 whose textures each have `PALETTE`. */
export function wad(version: 2 | 3, pictures: WadPicture[]): Uint8Array {
  const lumps = pictures.map((picture) => textureLump(picture, version === 3));
  let offset = 12;
  const directory = pictures.flatMap(({ name }, index) => {
    const { length } = lumps[index];
    offset += length;
    return [...words(offset - length, length, length), version === 3 ? 0x43 : 0x44, 0, 0, 0, ...text(name, 16)];
  });
  return Uint8Array.from([
    ...text(`WAD${version}`, 4),
    ...words(pictures.length, offset),
    ...lumps.flat(),
    ...directory,
  ]);
}

function textureLump({ name, width, height, indexAt }: WadPicture, hasPalette: boolean): number[] {
  const levels = [1, 2, 4, 8].map((step) =>
    Array.from({ length: (width / step) * (height / step) }, (_, at) =>
      indexAt((at * step) % width, Math.floor((at * step) / width) * step),
    ),
  );
  const offsets = levels.map((_, level) => 40 + levels.slice(0, level).flat().length);
  const palette = hasPalette ? [0, 1, ...PALETTE, 0, 0] : [];
  return [...text(name, 16), ...words(width, height, ...offsets), ...levels.flat(), ...palette];
}

const words = (...values: number[]) => new Uint8Array(Uint32Array.from(values).buffer);
const text = (name: string, length: number) => Array.from({ length }, (_, at) => name.charCodeAt(at) || 0);
