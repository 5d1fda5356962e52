/** Turns the stages of a pass into GLSL statements. Scripts that differ only in numbers, `tcMod`s and waves get the same ones. */
import type { ShaderSpec, StageSpec } from "../../formats/shader-spec.js";
import { blendCode, hiddenColor, START_COLORS } from "./blend-code.js";
import { Parameters } from "./parameters.js";
import type { PassPlan } from "./plan-passes.js";
import type { ScriptHost } from "./script-host.js";
import { coordsCode, deformCode, isEven, tintCode } from "./stage-code.js";

/** Up to so many stages, every device has room for a varying for each tint. */
export const FEW_STAGES = 5;

/** What the vertex shader gives the fragment shader: `value`, plus `ripples`. */
export interface Varying {
  type: "vec2" | "vec4";
  value: string;
  ripples?: string;
}

/** A pass's own part of a program. `writePassShader` puts the rest around it. */
export interface PassCode {
  pass: PassPlan;
  host: ScriptHost;
  parameters: Parameters;
  /** Apart from the others, so that a deform has the same statements whatever the stages are. */
  deformParameters: Parameters;
  /** The stages that read an image. That of the nth is the uniform `map<n>`. */
  images: StageSpec[];
  readsLightmap: boolean;
  /** Whether dynamic lights reach its pixels, once `DYNAMIC_LIGHTS` is defined. */
  takesLights: boolean;
  deforms: string;
  /** By name. */
  varyings: Map<string, Varying>;
  /** For each image, the statement that sets `texel<n>`. */
  reads: string[];
  /** Sets `color` from the texels and `lightmap`. */
  blends: string;
  /** Sets `share`: what `color` has been multiplied by. */
  share: string;
  /** Sets `hidden`: what `color` becomes in the scene's thickest fog. */
  hidden: string;
}

/** A pass without stages is a fog's surface. */
export function writePassCode(spec: ShaderSpec, pass: PassPlan, host: ScriptHost): PassCode {
  const isSprite = ({ type }: { type: string }): boolean => type.startsWith("autosprite");
  // A sprite has no shape to deform until it is unfolded.
  const sprite = host.sprites ? spec.deforms.filter(isSprite).slice(0, 1) : [];
  const deforms = [...sprite, ...spec.deforms.filter((deform) => !isSprite(deform))];
  const readsLightmap = pass.stages.some(({ source }) => source.type === "lightmap");
  const hasLight = readsLightmap || pass.stages.some(({ color }) => color.type === "vertex");
  const covers = pass.kind === "over" && !pass.stages.every((stage) => stage.blend?.target === "one");
  const code: PassCode = {
    pass,
    host,
    parameters: new Parameters("parameters"),
    deformParameters: new Parameters("deformParameters"),
    images: pass.stages.filter(({ source }) => source.type === "images"),
    readsLightmap,
    takesLights: hasLight && host.dynamicLights === true && !spec.ignoresDynamicLights,
    deforms: "",
    varyings: new Map(),
    reads: [],
    blends: "",
    share: covers ? "share = max(max(color.a, max3(color.rgb)), 1e-4);" : "share = 1.0;",
    hidden: `hidden = ${hiddenColor(pass, "fogColor")};`,
  };

  // Images come first, so that scripts name them and their numbers alike, wherever their lightmaps stand.
  const sources = new Map<StageSpec, string>();
  for (const stage of new Set([...code.images, ...pass.stages])) {
    sources.set(stage, `${addTexel(code, stage, sources.size)} * ${addTint(code, stage, sources.size)}`);
  }
  code.deforms = deforms.map((deform) => deformCode(deform, code.deformParameters)).join("\n  ");
  code.blends = [
    `color = ${host.beneath ? `vec4(${host.beneath}, 1.0)` : START_COLORS[pass.kind]};`,
    ...pass.stages.map((stage) => `source = ${sources.get(stage)}; ${blendCode(pass, stage)}`),
    host.fogged || host.foggedAsModel ? fogCode(pass) : "",
  ].join("\n  ");
  return code;
}

function addTexel(code: PassCode, stage: StageSpec, index: number): string {
  if (stage.source.type === "white") return "vec4(1.0)";
  if (stage.source.type === "lightmap") return "lightmap";
  const perPixel = code.host.pixelCoords !== undefined && ["base", "vector"].includes(stage.coords.type);
  const { straight, ripples } = coordsCode(stage, code.parameters);
  const name = `vCoords${index}`;
  const coords = perPixel ? `${straight} + ${ripples ?? "0.0"}` : name;
  code.reads.push(`texel${index} = texture(map${index}, ${coords});`);
  if (!perPixel) code.varyings.set(name, { type: "vec2", value: straight, ripples });
  return `texel${index}`;
}

function addTint(code: PassCode, stage: StageSpec, index: number): string {
  if (stage.source.type === "lightmap" && isWhite(stage)) return "vec4(1.0)";
  const tint = tintCode(stage, code.parameters);
  if (code.pass.stages.length > FEW_STAGES && isEven(stage.color) && isEven(stage.alpha)) return tint;
  const name = `vTint${index}`;
  code.varyings.set(name, { type: "vec4", value: tint });
  return stage.color.type === "vertex" ? `WITH_LIGHTS(${name})` : name;
}

function isWhite({ color, alpha }: StageSpec): boolean {
  const isOpaque = alpha.type === "constant" && alpha.alpha === 1;
  return isOpaque && color.type === "constant" && color.color.every((channel) => channel === 1);
}

function fogCode(pass: PassPlan): string {
  if (pass.kind === "over" && pass.stages.length === 0) return "color = vec4(vFogLook.rgb, 1.0) * fog;";
  return `color.rgb = mix(color.rgb, ${hiddenColor(pass, "vFogLook.rgb")}, fog);`;
}
