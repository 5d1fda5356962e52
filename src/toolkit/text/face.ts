import * as fontkit from "fontkit";
import { GuffError, messageOf } from "../../core/errors.js";
import { checkFontFile } from "./check-font-file.js";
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
