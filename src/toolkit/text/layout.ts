import { GuffError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { ANCHORS } from "./anchors.js";
import type { Face } from "./face.js";
import type { PlacedGlyph } from "./glyph.js";
import type { Style } from "./style.js";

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

/** A character with the marks and joiners that must stay on its line. */
const CLUSTER = /.(?:[\p{M}\p{Emoji_Modifier}]|\u200d.?)*/gsu;
const SPACE = /^[ \t\u2000-\u2006\u2008-\u200b\u3000]$/;
const DASH = /^[-\u2010\u2013\u2014]$/;
/** Scripts that are written without spaces, and break between any two characters. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const CLOSING = /^[\p{Pe}\p{Pf}.,!?:;、。，！？：；ー]/u;
const OPENING = /^[\p{Ps}\p{Pi}]/u;

/** Breaks a paragraph into lines that fit: between words if it can, and else inside one. */
export function wrap(paragraph: string, fits: (line: string) => boolean): string[] {
  if (fits(paragraph)) return [paragraph];
  const clusters = paragraph.match(CLUSTER) ?? [];
  const lineOf = (start: number, end: number): string => {
    while (end > start && SPACE.test(clusters[end - 1])) end--;
    return clusters.slice(start, end).join("");
  };

  const lines: string[] = [];
  for (let start = 0; start < clusters.length;) {
    const longest = start + mostThatFit(clusters.length - start, (count) => fits(lineOf(start, start + count)));
    let end = longest;
    while (end > start && end < clusters.length && !mayBreak(clusters[end - 1], clusters[end])) end--;
    if (end === start) end = longest;
    lines.push(lineOf(start, end));
    start = end;
    while (start < clusters.length && SPACE.test(clusters[start])) start++;
  }
  return lines;
}

function mayBreak(before: string, after: string): boolean {
  if (SPACE.test(before)) return true;
  if (CLOSING.test(after) || OPENING.test(before)) return false;
  // A hyphen before a digit may be a minus sign.
  if (DASH.test(before)) return !/\d/.test(after);
  return UNSPACED.test(before) || UNSPACED.test(after);
}

/** At least 1. Kerning makes widths not add up, so each try is shaped whole; doubling and halving keeps them few. */
function mostThatFit(available: number, fits: (count: number) => boolean): number {
  let fitting = 1;
  while (fitting * 2 <= available && fits(fitting * 2)) fitting *= 2;
  for (let step = fitting / 2; step >= 1; step /= 2) {
    if (fitting + step <= available && fits(fitting + step)) fitting += step;
  }
  return fitting;
}
