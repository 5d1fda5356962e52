import type { BlendFactor, StageSpec } from "../../formats/shader-spec.js";
import type { PassPlan } from "./plan-passes.js";

/** The game's screen stores no alpha, so what is behind a stage always counts as opaque. */
const FACTORS: Record<BlendFactor, string> = {
  zero: "0.0",
  one: "1.0",
  src_color: "source.rgb",
  one_minus_src_color: "(1.0 - source.rgb)",
  dst_color: "color.rgb",
  one_minus_dst_color: "(1.0 - color.rgb)",
  src_alpha: "source.a",
  one_minus_src_alpha: "(1.0 - source.a)",
  dst_alpha: "1.0",
  one_minus_dst_alpha: "0.0",
  src_alpha_saturate: "0.0",
};

const ALPHA_TESTS = { gt0: "source.a > 0.0", lt128: "source.a < 0.5", ge128: "source.a >= 0.5" };

/** What `color` holds before a pass's first stage. In an `over` pass, its alpha is how much it hides. */
export const START_COLORS: Record<PassPlan["kind"], string> = {
  solid: "vec4(0.0, 0.0, 0.0, 1.0)",
  over: "vec4(0.0)",
  filter: "vec4(1.0)",
  single: "vec4(0.0)",
};

/** GLSL that lays a stage's `source` on the pass's `color`. */
export function blendCode(pass: PassPlan, stage: StageSpec): string {
  const blend = pass.kind === "single" ? "color = source;" : combine(pass, stage);
  if (!stage.alphaTest) return blend;
  const test = ALPHA_TESTS[stage.alphaTest];
  return pass.cutout && stage === pass.stages[0] ? `if (!(${test})) discard; ${blend}` : `if (${test}) { ${blend} }`;
}

function combine({ kind }: PassPlan, { blend }: StageSpec): string {
  if (!blend) return "color.rgb = source.rgb;";
  const kept = FACTORS[blend.target];
  const color = `color.rgb = min(source.rgb * ${FACTORS[blend.source]} + color.rgb * ${kept}, 1.0);`;
  return kind === "over" ? `${color} color.a = 1.0 - (1.0 - color.a) * ${kept};` : color;
}

/** GLSL for the `vec3` that a pass gives where fog of a colour hides it completely. */
export function hiddenColor({ kind, stages }: PassPlan, fog: string): string {
  if (kind === "solid") return fog;
  if (kind === "over") return `${fog} * color.a`;
  if (kind === "filter") return "vec3(1.0)";
  const doubles = stages[0].blend?.source === "dst_color" && stages[0].blend.target === "src_color";
  return doubles ? "vec3(0.5)" : "vec3(0.0)";
}
