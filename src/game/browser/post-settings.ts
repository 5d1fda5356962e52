import type { ColorRepresentation } from "three";
import { checkChoice, checkNumber, checkOptions } from "../../core/checks.js";
import { checkColor } from "../../toolkit/graphics/check-color.js";

/** What is done to a game's picture. The defaults do nothing. */
export interface PostSettings {
  /** How strongly bright things glow, such as 0.4. Default: 0. */
  readonly bloom: number;
  /** How bright a thing must be to glow, where a fully lit white wall is 1. Default: 1. */
  readonly bloomThreshold: number;
  /** How light beyond white is brought onto the screen. Default: "none", which cuts it off. */
  readonly toneMapping: "none" | "neutral" | "aces" | "agx" | "reinhard";
  /** The colour grade: three factors and a colour to multiply by. Defaults: 1, and white. */
  readonly exposure: number;
  readonly contrast: number;
  readonly saturation: number;
  readonly tint: ColorRepresentation;
  /** How dark the corners are, from 0 to 1. Default: 0. */
  readonly vignette: number;
}

export const DEFAULTS: PostSettings = {
  bloom: 0,
  bloomThreshold: 1,
  toneMapping: "none",
  exposure: 1,
  contrast: 1,
  saturation: 1,
  tint: 0xffffff,
  vignette: 0,
};
const FACTORS = ["bloom", "bloomThreshold", "exposure", "contrast", "saturation"] as const;

export function changeSettings(settings: PostSettings, changes: Partial<PostSettings>): PostSettings {
  checkOptions(changes, [...FACTORS, "toneMapping", "tint", "vignette"], "postProcessing");
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const changed: PostSettings = { ...settings, ...Object.fromEntries(given) };
  for (const name of FACTORS) checkNumber(changed[name], `"${name}"`, { min: 0 });
  checkNumber(changed.vignette, '"vignette"', { min: 0, max: 1 });
  checkColor(changed.tint, '"tint"');
  checkChoice(changed.toneMapping, ["none", "neutral", "aces", "agx", "reinhard"], '"toneMapping"');
  return Object.freeze(changed);
}
