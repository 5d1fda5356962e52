/**
 * Writes the GLSL of a pass. Scripts that differ only in numbers, `tcMod`s and waves get the same text, and so share a program.
 * Blending stays in the text: a renderer without a GPU is slow to compile and to run a pixel's read of a uniform, and one
 * program for every way to blend took it longer than all the special ones.
 */
import type { ShaderSpec, StageSpec } from "../../formats/shader-spec.js";
import { DYNAMIC_LIGHT_CHUNK } from "../lights/light-slots.js";
import { PROJECT_VERTEX } from "../project-vertex.js";
import { blendCode, hiddenColor, START_COLORS } from "./blend-code.js";
import { FOG_VOLUME_FRAGMENT, FOG_VOLUME_VERTEX, MODEL_FOG_VERTEX } from "./fog-volumes.js";
import { SCRIPT_FUNCTIONS } from "./functions.js";
import { Parameters } from "./parameters.js";
import type { PassPlan } from "./plan-passes.js";
import type { ScriptHost } from "./script-host.js";
import { coordsCode, deformCode, isEven, tintCode } from "./stage-code.js";

/** Up to so many stages, every device has room for a varying for each tint. */
const FEW_STAGES = 5;

export interface PassShader {
  vertexShader: string;
  fragmentShader: string;
  parameters: Parameters;
  /** Whether dynamic lights reach its pixels. */
  takesLights: boolean;
}

interface Parts {
  varyings: string[];
  samplers: string[];
  vertex: string[];
  fragment: string[];
  parameters: Parameters;
}

/** The image of a pass's stage n is the uniform `map<n>`. A pass without stages is a fog's surface. */
export function writePassShader(spec: ShaderSpec, pass: PassPlan, host: ScriptHost): PassShader {
  const parameters = new Parameters();
  const parts: Parts = { varyings: [], samplers: [], vertex: [], fragment: [], parameters };
  const isSprite = ({ type }: { type: string }): boolean => type.startsWith("autosprite");
  // A sprite has no shape to deform until it is unfolded.
  const sprite = host.sprites ? spec.deforms.filter(isSprite).slice(0, 1) : [];
  const deforms = [...sprite, ...spec.deforms.filter((deform) => !isSprite(deform))];
  const deforming = deforms.map((deform) => deformCode(deform, parameters));
  const hasLight = pass.stages.some(({ source, color }) => source.type === "lightmap" || color.type === "vertex");
  const lit = hasLight && host.dynamicLights === true && !spec.ignoresDynamicLights;
  if (lit) parts.fragment.push("vec3 addedLight = dynamicLight(vLevelPoint, vLevelFacing);");
  if (lit) parts.varyings.push("varying vec3 vLevelPoint, vLevelFacing;");
  if (lit)
    parts.vertex.push("vLevelPoint = levelPoint;", "vLevelFacing = mat3(worldToLevel) * (mat3(modelMatrix) * facing);");
  if (host.fogged) parts.vertex.push("enterFog(levelPoint, -mvPosition.z);");
  if (host.foggedAsModel) parts.vertex.push("enterFog(mvPosition.xyz);");

  pass.stages.forEach((stage, index) => {
    const texel = addTexel(parts, stage, index, host);
    const tint = addTint(parts, stage, index, pass);
    const litTexel = lit && stage.source.type === "lightmap" ? `withLights(${texel}, addedLight)` : texel;
    const litTint = lit && stage.color.type === "vertex" ? `withLights(${tint}, addedLight)` : tint;
    parts.fragment.push(`source = ${litTexel} * ${litTint};`, blendCode(pass, stage));
  });
  if (host.fogged || host.foggedAsModel) parts.fragment.push(fogCode(pass));
  return {
    vertexShader: vertexShader(parts, deforming, host),
    fragmentShader: fragmentShader(parts, pass, host, lit),
    parameters,
    takesLights: lit,
  };
}

function addTexel(parts: Parts, stage: StageSpec, index: number, host: ScriptHost): string {
  if (stage.source.type === "white") return "vec4(1.0)";
  if (stage.source.type === "lightmap") return host.lightmap ?? "vec4(1.0)";
  const perPixel = host.pixelCoords !== undefined && (stage.coords.type === "base" || stage.coords.type === "vector");
  const coords = coordsCode(stage, parts.parameters);
  parts.samplers.push(`uniform sampler2D map${index};`);
  if (perPixel) return `texture(map${index}, ${coords})`;
  parts.varyings.push(`varying vec2 vCoords${index};`);
  parts.vertex.push(`vCoords${index} = ${coords};`);
  return `texture(map${index}, vCoords${index})`;
}

function addTint({ parameters, varyings, vertex }: Parts, stage: StageSpec, index: number, pass: PassPlan): string {
  if (stage.source.type === "lightmap" && isWhite(stage)) return "vec4(1.0)";
  const tint = tintCode(stage, parameters);
  if (pass.stages.length > FEW_STAGES && isEven(stage.color) && isEven(stage.alpha)) return tint;
  varyings.push(`varying vec4 vTint${index};`);
  vertex.push(`vTint${index} = ${tint};`);
  return `vTint${index}`;
}

function isWhite({ color, alpha }: StageSpec): boolean {
  const isOpaque = alpha.type === "constant" && alpha.alpha === 1;
  return isOpaque && color.type === "constant" && color.color.every((channel) => channel === 1);
}

function fogCode(pass: PassPlan): string {
  if (pass.kind === "over" && pass.stages.length === 0) return "color = vec4(vFogLook.rgb, 1.0) * fogAmount();";
  return `color.rgb = mix(color.rgb, ${hiddenColor(pass, "vFogLook.rgb")}, fogAmount());`;
}

function vertexShader(parts: Parts, deforming: string[], host: ScriptHost): string {
  return /* glsl */ `
#include <common>
#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>
#include <clipping_planes_pars_vertex>
uniform mat4 worldToLevel;
${SCRIPT_FUNCTIONS}
${parts.parameters.declaration}
${parts.varyings.join("\n")}
${host.fogged ? FOG_VOLUME_VERTEX : ""}
${host.foggedAsModel ? MODEL_FOG_VERTEX : ""}
${host.vertexDeclarations ?? ""}
// Later passes test for an equal depth.
invariant gl_Position;

void main() {
  vec3 point = position, facing = normal, diffuseLight = vec3(1.0);
  vec3 towardsLight = vec3(-0.36, 0.48, -0.8); // For the highlights of a model that has no light.
  vec2 baseCoords = uv, lightmapCoords = uv;
  vec4 vertexColor = vec4(1.0), entityColor = vec4(1.0);
  mat3 viewToObject = inverse(mat3(modelViewMatrix));
  vec3 eye = viewToObject * -modelViewMatrix[3].xyz;
  ${host.vertex ?? ""}
  ${deforming.join("\n  ")}

  vec3 levelPoint = mat4x3(worldToLevel) * vec4(mat4x3(modelMatrix) * vec4(point, 1.0), 1.0);
  vec3 mapPoint = toMapAxes(point) * UNITS_PER_METRE;
  vec3 towardsEye = unitOrZero(isOrthographic ? viewToObject[2] : eye - point);
  vec4 mvPosition = modelViewMatrix * vec4(point, 1.0);
  ${PROJECT_VERTEX}
  ${parts.vertex.join("\n  ")}
  ${host.vertexEnd ?? ""}
  #include <logdepthbuf_vertex>
  #include <clipping_planes_vertex>
  #include <fog_vertex>
}
`;
}

const WITH_LIGHTS = /* glsl */ `
${DYNAMIC_LIGHT_CHUNK}
vec4 withLights(vec4 baked, vec3 added) { return vec4(withLight(baked.rgb, added), baked.a); }
`;

function fragmentShader(parts: Parts, pass: PassPlan, host: ScriptHost, lit: boolean): string {
  const covers = pass.kind === "over" && !pass.stages.every((stage) => stage.blend?.target === "one");
  return /* glsl */ `
#include <common>
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>
#include <clipping_planes_pars_fragment>
${SCRIPT_FUNCTIONS}
${parts.parameters.declaration}
${[...parts.varyings, ...parts.samplers].join("\n")}
${lit ? WITH_LIGHTS : ""}
${host.fogged || host.foggedAsModel ? FOG_VOLUME_FRAGMENT : ""}
${host.fragmentDeclarations ?? ""}

void main() {
  vec4 diffuseColor = vec4(1.0);
  #include <clipping_planes_fragment>
  #include <logdepthbuf_fragment>
  ${host.pixelCoords ?? ""}
  // In gamma space, where Quake combines its colours.
  vec4 source, color = ${host.beneath ? `vec4(${host.beneath}, 1.0)` : START_COLORS[pass.kind]};
  ${parts.fragment.join("\n  ")}

  #if defined(SRGB_OUTPUT) && !defined(TONE_MAPPING)
    gl_FragColor = color;
  #else
    // The curves apply to a colour itself, not to its product with its alpha.
    float share = ${covers ? "max(max(color.a, max3(color.rgb)), 1e-4)" : "1.0"};
    gl_FragColor = sRGBTransferEOTF(vec4(color.rgb / share, color.a));
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
    gl_FragColor.rgb *= share;
  #endif
  #ifdef USE_FOG
    vec3 hidden = ${hiddenColor(pass, "fogColor")};
    #define fogColor hidden
  #endif
  #include <fog_fragment>
}
`;
}
