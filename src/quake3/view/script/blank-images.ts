// What a stage draws until its own image has come.
import type { BlendFactor, StageSpec } from "../../formats/shader-spec.js";
import { blankImage } from "../pixels.js";

/** Each one's shade and alpha, by names that no file has. */
const BLANKS = { $clear: [0, 0], $black: [0, 1], $white: [1, 1], $grey: [0.5, 0] } as const;
/** Any shade would do, but for those of the blanks. */
const BEHIND = 0.3;

type BlankName = keyof typeof BLANKS;

export const BLANK_IMAGES = new Map(
  Object.entries(BLANKS).map(([name, [shade, alpha]]) => [name, blankImage(Math.round(shade * 255), alpha * 255)]),
);

/** Grey for the first image of a solid pass. For any other, the blank that best leaves what is behind as it is. */
export function blankNameFor({ blend }: StageSpec, isBase: boolean): BlankName {
  if (isBase || !blend) return "$grey";
  const changeBy = (name: BlankName): number => {
    const [shade, alpha] = BLANKS[name];
    const result = shade * factorOf(blend.source, shade, alpha) + BEHIND * factorOf(blend.target, shade, alpha);
    return Math.abs(result - BEHIND);
  };
  return (Object.keys(BLANKS) as BlankName[]).reduce((best, name) => (changeBy(name) < changeBy(best) ? name : best));
}

/** As in `blend-code.ts`, what is behind counts as opaque. */
function factorOf(factor: BlendFactor, shade: number, alpha: number): number {
  const values: Record<string, number> = {
    one: 1,
    src_color: shade,
    src_alpha: alpha,
    dst_color: BEHIND,
    dst_alpha: 1,
  };
  const [, inverted] = factor.split("one_minus_");
  return inverted ? 1 - values[inverted] : (values[factor] ?? 0);
}
