import { GuffError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { ANCHORS } from "./anchors.js";
import type { Face } from "./face.js";
import type { PlacedGlyph } from "./glyph.js";
import type { Style } from "./style.js";
import { wrap } from "./wrap.js";

const LINE_BREAK = /\r\n|[\n\r\u0085\u2028\u2029]/;
const CONTROLS_BUT_TAB = /(?!\t)\p{Cc}/gu;
/** In ems. Text must fit in its own measured width, whatever the rounding on the way there and back. */
const WIDTH_SLACK = 1e-9;

/** The box that text takes, in the units of its `size`. */
export interface TextSize {
  /** Of the widest line. */
  readonly width: number;
  readonly height: number;
  /** From the top of the box down to the first line's baseline. */
  readonly baseline: number;
  /** The lines, after wrapping. */
  readonly lines: readonly string[];
}

export interface Layout {
  readonly size: TextSize;
  /** In ems from the anchor, with Y up. */
  readonly glyphs: readonly PlacedGlyph[];
}

export function layOut(face: Face, content: string, style: Style): Layout {
  const lines = breakLines(face, content, style);
  const shaped = lines.map((line) => face.shape(line, style));
  const lineHeight = style.lineHeight ?? face.lineHeight;
  const width = shaped.reduce((widest, line) => Math.max(widest, line.width), 0);
  const height = lines.length * lineHeight;
  // As in CSS, a line's spare height goes half above its letters and half below.
  const baseline = (lineHeight + face.ascent + face.descent) / 2;

  const { across, down } = ANCHORS[style.anchor];
  const alignment = style.align ? ANCHORS[style.align].across : across;
  const glyphs = shaped.flatMap((line, row) => {
    const left = (width - line.width) * alignment - width * across;
    const base = height * down - baseline - row * lineHeight;
    return line.glyphs.map(({ glyph, x, y }) => ({ glyph, x: left + x, y: base + y }));
  });
  const { size } = style;
  return { glyphs, size: { width: width * size, height: height * size, baseline: baseline * size, lines } };
}

function breakLines(face: Face, content: string, style: Style): string[] {
  if (typeof content !== "string") throw new GuffError("bad-argument", `Text must be a string, not ${typeof content}.`);
  if (content.length > LIMITS.textLength) {
    throw new GuffError("text-too-long", `A text has ${content.length} characters; the limit is ${LIMITS.textLength}.`);
  }
  // Fonts draw a composed letter better than a letter and its accent, and small ones have only that.
  const paragraphs = content
    .normalize("NFC")
    .split(LINE_BREAK)
    .map((line) => line.replace(CONTROLS_BUT_TAB, ""));
  if (style.maxWidth === Infinity) return paragraphs;
  const room = style.maxWidth / style.size + WIDTH_SLACK;
  return paragraphs.flatMap((paragraph) => wrap(paragraph, (line) => face.shape(line, style).width <= room));
}
