import type { ColorRepresentation } from "three";
import { GuffError } from "../../core/errors.js";
import { type Anchor, ANCHORS, checkChoice } from "./anchors.js";

const MODES = ["texture", "bitmap", "pixmap", "outline", "polygon"] as const;

/** How glyphs are drawn. "bitmap" and "pixmap" face the screen and keep their size in CSS pixels. */
export type TextMode = (typeof MODES)[number];

/** The look and layout of a text. */
export interface TextOptions {
  /** Default: "texture". */
  readonly mode?: TextMode;
  /** The font's em: metres in a scene; CSS pixels on an overlay, and as a bitmap or pixmap. Default: 16. */
  readonly size?: number;
  /** Default: white. */
  readonly color?: ColorRepresentation;
  /** From 0 to 1. Default: 1. */
  readonly opacity?: number;
  /** The point of the text's box that lies at its position. Default: "top-left". */
  readonly anchor?: Anchor;
  /** How lines stand to one another. Default: the side of the anchor. */
  readonly align?: "left" | "center" | "right";
  /** Lines wrap to stay within it. In the units of `size`. */
  readonly maxWidth?: number;
  /** From one baseline to the next, in multiples of `size`. Default: the font's own. */
  readonly lineHeight?: number;
  /** Default: true. */
  readonly kerning?: boolean;
  /** Gives all digits one width, if the font can, so that a counter stands still. Default: false. */
  readonly tabular?: boolean;
  /** Texels to the em, for the mode "texture" in a scene. Default: 96. */
  readonly resolution?: number;
}

type Unset = "align" | "lineHeight";

/** Options, checked, with their defaults. */
export type Style = Required<Omit<TextOptions, Unset>> & Pick<TextOptions, Unset>;

const DEFAULTS: Style = {
  mode: "texture",
  size: 16,
  color: 0xffffff,
  opacity: 1,
  anchor: "top-left",
  align: undefined,
  maxWidth: Infinity,
  lineHeight: undefined,
  kerning: true,
  tabular: false,
  resolution: 96,
};

/** Lays options over a style. One that is given as `undefined` goes back to its default. */
export function restyle(options: TextOptions, base: Style = DEFAULTS): Style {
  if (typeof options !== "object" || options === null) {
    throw new GuffError("bad-argument", "A text's options must be an object.");
  }
  const style = { ...base };
  for (const [key, value] of Object.entries(options)) {
    checkChoice("option", key, Object.keys(DEFAULTS));
    Object.assign(style, { [key]: value ?? DEFAULTS[key as keyof Style] });
  }
  checkChoice("mode", style.mode, MODES);
  checkChoice("anchor", style.anchor, Object.keys(ANCHORS));
  checkChoice("alignment", style.align ?? "left", ["left", "center", "right"]);
  checkPositive("size", style.size);
  checkPositive("resolution", style.resolution);
  checkPositive("lineHeight", style.lineHeight ?? 1);
  if (style.maxWidth !== Infinity) checkPositive("maxWidth", style.maxWidth);
  if (!Number.isFinite(style.opacity)) {
    throw new GuffError("bad-argument", `A text's "opacity" must be a number, not ${style.opacity}.`);
  }
  return style;
}

function checkPositive(field: string, value: number): void {
  if (Number.isFinite(value) && value > 0) return;
  throw new GuffError("bad-argument", `A text's "${field}" must be a number above 0, not ${value}.`);
}
