import type { ColorRepresentation } from "three";
import { checkChoice, checkNumber, checkOptions, POSITIVE } from "../../core/checks.js";
import { type Anchor, ANCHORS } from "./anchors.js";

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
  checkOptions(options, Object.keys(DEFAULTS), "A text");
  const style = { ...base };
  for (const [key, value] of Object.entries(options)) {
    Object.assign(style, { [key]: value ?? DEFAULTS[key as keyof Style] });
  }
  checkChoice(style.mode, MODES, `A text's "mode"`);
  checkChoice(style.anchor, Object.keys(ANCHORS), `A text's "anchor"`);
  checkChoice(style.align ?? "left", ["left", "center", "right"], `A text's "align"`);
  checkNumber(style.size, `A text's "size"`, POSITIVE);
  checkNumber(style.resolution, `A text's "resolution"`, POSITIVE);
  checkNumber(style.lineHeight ?? 1, `A text's "lineHeight"`, POSITIVE);
  if (style.maxWidth !== Infinity) checkNumber(style.maxWidth, `A text's "maxWidth"`, POSITIVE);
  checkNumber(style.opacity, `A text's "opacity"`);
  return style;
}
