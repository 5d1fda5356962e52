/** A generated font's glyphs stand for the characters from here on. */
export const FIRST_CHARACTER = 0x4e00;
const POINTS = 24;

/** Fonts are big-endian. */
const shorts = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer).swap16();
const words = (values: number[]) => Buffer.from(Uint32Array.from(values).buffer).swap32();

/** A ring of curves, given as steps from one control point to the next. */
function ringGlyph(): Buffer {
  const steps = (wave: (angle: number) => number) => {
    const at = (index: number) => (index < 0 ? 0 : Math.round(500 + 400 * wave((-index * 2 * Math.PI) / POINTS)));
    return shorts(...Array.from({ length: POINTS }, (_, index) => at(index) - at(index - 1)));
  };
  const header = shorts(1, 100, 100, 900, 900, POINTS - 1, 0);
  return Buffer.concat([header, Buffer.alloc(POINTS, Uint8Array.of(1, 0)), steps(Math.cos), steps(Math.sin)]);
}

/** A TrueType font with `count` glyphs after the one for a missing character. */
export function ttfOf(count: number): Buffer {
  const glyph = ringGlyph();
  const ranges = Array.from({ length: count }, (_, at) => [FIRST_CHARACTER + at, FIRST_CHARACTER + at, at + 1]);
  const tables = Object.entries({
    cmap: Buffer.concat([shorts(0, 1, 3, 10, 0, 12, 12, 0), words([16 + count * 12, 0, count, ...ranges.flat()])]),
    glyf: Buffer.alloc(glyph.length * (count + 1), glyph),
    head: Buffer.concat([shorts(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000), Buffer.alloc(30), shorts(1, 0)]),
    hhea: Buffer.concat([shorts(1, 0, 900, -100, 0), Buffer.alloc(24), shorts(1)]),
    hmtx: Buffer.concat([shorts(1000), Buffer.alloc((count + 1) * 2)]),
    loca: words(Array.from({ length: count + 2 }, (_, index) => index * glyph.length)),
    maxp: Buffer.concat([shorts(1, 0, count + 1), Buffer.alloc(26)]),
  });
  let offset = 12 + tables.length * 16;
  const records = tables.map(([tag, { length }]) => {
    offset += length;
    return Buffer.concat([Buffer.from(tag), words([0, offset - length, length])]);
  });
  return Buffer.concat([shorts(1, 0, tables.length, 0, 0, 0), ...records, ...tables.map(([, table]) => table)]);
}

export function glyphCountOf(ttf: Uint8Array): number {
  // It is in `maxp`, the last table.
  return new DataView(ttf.buffer, ttf.byteOffset).getUint16(ttf.length - 28) - 1;
}
