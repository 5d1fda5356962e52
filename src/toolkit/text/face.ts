import * as fontkit from "fontkit";
import { GuffError, messageOf } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { type Contour, flatten } from "./contours.js";
import { Glyph, MISSING, type PlacedGlyph } from "./glyph.js";
import type { Style } from "./style.js";

const BOX_ADVANCE = 0.6;
const SPACES_TO_A_TAB = 4;
/** Letters, a kerning pair and an accent: enough to make fontkit read the tables that it otherwise puts off. */
const SAMPLE = "AV fi 08 gÇ";

/** One line's glyphs and its width, in ems. */
export interface ShapedLine {
  readonly glyphs: PlacedGlyph[];
  readonly width: number;
}

/** A parsed font file: its metrics in ems, its glyphs, and the rules that line them up. */
export class Face {
  readonly family: string;
  readonly ascent: number;
  /** Negative below the baseline. */
  readonly descent: number;
  readonly lineHeight: number;

  readonly #path: string;
  readonly #font: fontkit.Font;
  readonly #glyphs = new Map([[MISSING, new Glyph(MISSING, missingBox())]]);

  constructor(bytes: Uint8Array, path: string) {
    checkFontFile(bytes, path);
    this.#path = path;
    try {
      const file = fontkit.create(bytes);
      const font = "fonts" in file ? file.fonts[0] : file;
      this.#font = font;
      this.family = font.familyName ?? path;
      this.ascent = font.ascent / font.unitsPerEm;
      this.descent = font.descent / font.unitsPerEm;
      this.lineHeight = this.ascent - this.descent + font.lineGap / font.unitsPerEm;
      if (!Number.isFinite(this.lineHeight) || this.lineHeight <= 0) throw new Error("its lines have no height");
      this.#shape(SAMPLE, { kerning: true, tabular: false });
    } catch (cause) {
      throw this.#damaged(cause);
    }
  }

  /** Places the glyphs of one line. Blank ones take room, but are not listed. */
  shape(line: string, style: Style): ShapedLine {
    try {
      return this.#shape(line, style);
    } catch (cause) {
      throw this.#damaged(cause);
    }
  }

  #shape(line: string, { kerning, tabular }: Pick<Style, "kerning" | "tabular">): ShapedLine {
    const { unitsPerEm } = this.#font;
    const glyphs: PlacedGlyph[] = [];
    // A space that the font lacks is still a space, not a box.
    const spaced = line.replace(/\p{Zs}/gu, (space) =>
      this.#font.hasGlyphForCodePoint(space.charCodeAt(0)) ? space : " ",
    );
    let pen = 0;
    for (const [column, cell] of spaced.split("\t").entries()) {
      if (column > 0) pen = this.#tabStopAfter(pen);
      const run = this.#font.layout(cell, { kern: kerning, tnum: tabular });
      for (const [index, source] of run.glyphs.entries()) {
        const { xAdvance, xOffset, yOffset } = run.positions[index];
        const glyph = this.#glyph(source);
        if (glyph.contours.length > 0) glyphs.push({ glyph, x: pen + xOffset / unitsPerEm, y: yOffset / unitsPerEm });
        pen += glyph.isMissing ? BOX_ADVANCE : xAdvance / unitsPerEm;
      }
    }
    return { glyphs, width: pen };
  }

  #tabStopAfter(pen: number): number {
    const space = this.#font.glyphsForString(" ")[0].advanceWidth / this.#font.unitsPerEm;
    const step = SPACES_TO_A_TAB * (space || BOX_ADVANCE);
    // Half a space of slack: a tab always leaves a gap, and rounding cannot make it miss its stop.
    return Math.ceil((pen + step / SPACES_TO_A_TAB / 2) / step) * step;
  }

  #glyph(source: fontkit.Glyph): Glyph {
    let glyph = this.#glyphs.get(source.id);
    if (!glyph) {
      glyph = new Glyph(source.id, flatten(source.path.commands, this.#font.unitsPerEm));
      this.#glyphs.set(source.id, glyph);
    }
    return glyph;
  }

  #damaged(cause: unknown): GuffError {
    return new GuffError("bad-font", `The font "${this.#path}" is damaged: ${messageOf(cause)}`, { cause });
  }
}

function missingBox(): Contour[] {
  return [rectangle(0.08, 0, 0.52, 0.72), rectangle(0.14, 0.06, 0.46, 0.66).toReversed()];
}

function rectangle(left: number, bottom: number, right: number, top: number): Contour {
  return [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
}

/** Where a format keeps its count of tables and their records, and a record its table's place and sizes. */
const SFNT = { countAt: 4, recordsAt: 12, recordSize: 16, offsetAt: 8, lengthAt: 12, unpackedAt: 12 };
const WOFF = { countAt: 12, recordsAt: 44, recordSize: 20, offsetAt: 4, lengthAt: 8, unpackedAt: 12 };

const DIRECTORIES = new Map([
  ["\0\u0001\0\0", SFNT],
  ["true", SFNT],
  ["OTTO", SFNT],
  ["wOFF", WOFF],
]);
/** WOFF2 and collections, which fontkit checks by itself. */
const OTHER_SIGNATURES = ["wOF2", "ttcf"];
const OUTLINE_TABLES = ["glyf", "CFF ", "CFF2"];

/** Refuses what is no font, or is cut short. fontkit reads lazily, and would only fail in the middle of a game. */
function checkFontFile(bytes: Uint8Array, path: string): void {
  const tagAt = (offset: number): string => String.fromCharCode(...bytes.subarray(offset, offset + 4));
  const damaged = (why: string): GuffError => new GuffError("bad-font", `The font "${path}" is damaged: ${why}.`);

  if (OTHER_SIGNATURES.includes(tagAt(0))) return;
  const directory = DIRECTORIES.get(tagAt(0));
  if (!directory) throw new GuffError("not-a-font", `"${path}" is not a TrueType, OpenType or WOFF font.`);

  const { countAt, recordsAt, recordSize, offsetAt, lengthAt, unpackedAt } = directory;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const end = recordsAt + (bytes.length < recordsAt ? 0 : view.getUint16(countAt) * recordSize);
  if (end > bytes.length) throw damaged("it ends inside its list of tables");

  let hasOutlines = false;
  for (let record = recordsAt; record < end; record += recordSize) {
    const table = `its table ${JSON.stringify(tagAt(record))}`;
    const tableEnd = view.getUint32(record + offsetAt) + view.getUint32(record + lengthAt);
    if (tableEnd > bytes.length) throw damaged(`it ends before ${table} does`);
    if (view.getUint32(record + unpackedAt) > LIMITS.fileBytes) throw damaged(`${table} is too large to unpack`);
    hasOutlines ||= OUTLINE_TABLES.includes(tagAt(record));
  }
  if (!hasOutlines) throw new GuffError("bad-font", `The font "${path}" has no outlines to draw.`);
}
