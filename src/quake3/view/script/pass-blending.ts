import {
  CustomBlending,
  DstColorFactor,
  NoBlending,
  OneFactor,
  OneMinusDstColorFactor,
  OneMinusSrcAlphaFactor,
  OneMinusSrcColorFactor,
  SrcAlphaFactor,
  SrcColorFactor,
  ZeroFactor,
  type BlendingDstFactor,
  type ShaderMaterialParameters,
} from "three";
import type { BlendFactor } from "../../formats/shader-spec.js";
import type { PassPlan } from "./plan-passes.js";

/** As in `blend-code.ts`, what is behind counts as opaque. */
const FACTORS: Record<BlendFactor, BlendingDstFactor> = {
  zero: ZeroFactor,
  one: OneFactor,
  src_color: SrcColorFactor,
  one_minus_src_color: OneMinusSrcColorFactor,
  dst_color: DstColorFactor,
  one_minus_dst_color: OneMinusDstColorFactor,
  src_alpha: SrcAlphaFactor,
  one_minus_src_alpha: OneMinusSrcAlphaFactor,
  dst_alpha: OneFactor,
  one_minus_dst_alpha: ZeroFactor,
  src_alpha_saturate: ZeroFactor,
};

/** How the GPU lays a pass on the picture. */
export function passBlending({ kind, stages }: PassPlan): ShaderMaterialParameters {
  if (kind === "solid") return { blending: NoBlending };
  if (kind === "over") return { blending: CustomBlending, blendSrc: OneFactor, blendDst: OneMinusSrcAlphaFactor };
  const blend = kind === "single" ? stages[0].blend : undefined;
  const blendSrc = FACTORS[blend?.source ?? "dst_color"];
  return {
    blending: CustomBlending,
    blendSrc,
    blendDst: FACTORS[blend?.target ?? "zero"],
    blendSrcAlpha: ZeroFactor,
    blendDstAlpha: OneFactor,
    // A multiplier is no colour.
    toneMapped: blendSrc !== DstColorFactor,
  };
}
