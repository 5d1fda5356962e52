/** Writes the program of a pass, or one for several passes that read alike: see `SharedPrograms`. */
import { DYNAMIC_LIGHT_CHUNK } from "../lights/light-slots.js";
import { PROJECT_VERTEX } from "../project-vertex.js";
import { FOG_VOLUME_FRAGMENT, FOG_VOLUME_VERTEX, MODEL_FOG_VERTEX } from "./fog-volumes.js";
import { SCRIPT_FUNCTIONS } from "./functions.js";
import type { Parameters } from "./parameters.js";
import type { PassCode, Varying } from "./pass-code.js";

export interface PassShader {
  vertexShader: string;
  fragmentShader: string;
}

type TextOf = (code: PassCode) => string | undefined;

/** With several passes, the uniform `passBit` says which is being drawn: 1 for the first, 2 for the next, then 4. */
export function writePassShader(codes: readonly PassCode[]): PassShader {
  const varyings = varyingsOf(codes).map(([name, { type }]) => `varying ${type} ${name};`);
  const declarations = /* glsl */ `
${SCRIPT_FUNCTIONS}
uniform int passBit;
${declareLongest(codes.map(({ parameters }) => parameters))}
${declareLongest(codes.map(({ deformParameters }) => deformParameters))}
${varyings.join("\n")}
#ifdef DYNAMIC_LIGHTS
  varying vec3 vLevelPoint, vLevelFacing;
#endif
`;
  return { vertexShader: vertexShader(codes, declarations), fragmentShader: fragmentShader(codes, declarations) };
}

function declareLongest(lists: readonly Parameters[]): string {
  const vectors = Math.max(...lists.map((list) => list.vectors));
  return vectors > 0 ? `uniform vec4 ${lists[0].name}[${vectors}];` : "";
}

/** Each different text among the passes, with the test for the passes that have it. No test is needed if all do. */
function choices(codes: readonly PassCode[], textOf: TextOf): { text: string; test: string | undefined }[] {
  const masks = new Map<string, number>();
  for (const [index, text] of codes.map(textOf).entries()) {
    if (text) masks.set(text, (masks.get(text) ?? 0) | (1 << index));
  }
  const all = 2 ** codes.length - 1;
  return Array.from(masks, ([text, mask]) => ({ text, test: mask === all ? undefined : `(passBit & ${mask}) != 0` }));
}

/** Statements that run each pass's own. */
function eachOwn(codes: readonly PassCode[], statementOf: TextOf): string {
  return choices(codes, statementOf)
    .map(({ text, test }) => (test ? `if (${test}) { ${text} }` : text))
    .join("\n  ");
}

// A vertex shader works out every pass's value and then picks one, since a uniform in a branch is slow to compile.

function deformStatements(codes: readonly PassCode[]): string {
  const pick = (text: string, test: string): string => /* glsl */ `{
    vec3 pointBefore = point, facingBefore = facing;
    ${text}
    point = mix(pointBefore, point, bvec3(${test}));
    facing = mix(facingBefore, facing, bvec3(${test}));
  }`;
  return choices(codes, ({ deforms }) => deforms)
    .map(({ text, test }) => (test ? pick(text, test) : text))
    .join("\n  ");
}

/** A pass that does not read the varying gets the first value. */
function varyingStatements(codes: readonly PassCode[], name: string, type: Varying["type"]): string {
  const pick = (value: string, test?: string): string =>
    `${name} = ${test ? `mix(${name}, ${value}, b${type}(${test}))` : value};`;
  const values = choices(codes, ({ varyings }) => varyings.get(name)?.value);
  const ripples = choices(codes, ({ varyings }) => varyings.get(name)?.ripples);
  return [
    ...values.map(({ text, test }, index) => pick(text, index > 0 ? test : undefined)),
    ...ripples.map(({ text, test }) => pick(`${name} + ${text}`, test)),
  ].join("\n  ");
}

function varyingsOf(codes: readonly PassCode[]): [name: string, Varying][] {
  return [...new Map(codes.flatMap(({ varyings }) => [...varyings]))];
}

function vertexShader(codes: readonly PassCode[], declarations: string): string {
  const [{ host }] = codes;
  const isFogged = codes.some((code) => code.host.fogged);
  const varyings = varyingsOf(codes).map(([name, { type }]) => varyingStatements(codes, name, type));
  return /* glsl */ `
#include <common>
#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>
#include <clipping_planes_pars_vertex>
uniform mat4 worldToLevel;
${declarations}
${isFogged ? FOG_VOLUME_VERTEX : ""}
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
  ${deformStatements(codes)}

  vec3 levelPoint = mat4x3(worldToLevel) * vec4(mat4x3(modelMatrix) * vec4(point, 1.0), 1.0);
  vec3 mapPoint = toMapAxes(point) * UNITS_PER_METRE;
  vec3 towardsEye = unitOrZero(isOrthographic ? viewToObject[2] : eye - point);
  vec4 mvPosition = modelViewMatrix * vec4(point, 1.0);
  ${PROJECT_VERTEX}
  #ifdef DYNAMIC_LIGHTS
    vLevelPoint = levelPoint;
    vLevelFacing = mat3(worldToLevel) * (mat3(modelMatrix) * facing);
  #endif
  ${isFogged ? "enterFog(levelPoint, -mvPosition.z);" : ""}
  ${host.foggedAsModel ? "enterFog(mvPosition.xyz);" : ""}
  ${varyings.join("\n  ")}
  ${host.vertexEnd ?? ""}
  #include <logdepthbuf_vertex>
  #include <clipping_planes_vertex>
  #include <fog_vertex>
}
`;
}

function fragmentShader(codes: readonly PassCode[], declarations: string): string {
  const [{ host }] = codes;
  const images = Array.from({ length: Math.max(...codes.map(({ reads }) => reads.length)) }, (_, index) => index);
  const isFogged = host.foggedAsModel || codes.some((code) => code.host.fogged);
  const readsLightmap = codes.some((code) => code.readsLightmap);
  return /* glsl */ `
#include <common>
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>
#include <clipping_planes_pars_fragment>
${declarations}
${images.map((index) => `uniform sampler2D map${index};`).join("\n")}
#ifdef DYNAMIC_LIGHTS
  ${DYNAMIC_LIGHT_CHUNK}
  #define WITH_LIGHTS(baked) vec4(withLight(baked.rgb, addedLight), baked.a)
#else
  #define WITH_LIGHTS(baked) baked
#endif
${isFogged ? FOG_VOLUME_FRAGMENT : ""}
${host.fragmentDeclarations ?? ""}

void main() {
  vec4 diffuseColor = vec4(1.0);
  #include <clipping_planes_fragment>
  #include <logdepthbuf_fragment>
  ${host.pixelCoords ?? ""}
  #ifdef DYNAMIC_LIGHTS
    vec3 addedLight = dynamicLight(vLevelPoint, vLevelFacing);
  #endif
  ${images.map((index) => `vec4 texel${index} = vec4(0.0); ${eachOwn(codes, ({ reads }) => reads.at(index))}`).join("\n  ")}
  vec4 lightmap = ${(readsLightmap && host.lightmap) || "vec4(1.0)"};
  lightmap = WITH_LIGHTS(lightmap);
  ${isFogged ? "float fog = fogAmount();" : ""}
  // In gamma space, where Quake combines its colours.
  vec4 source, color;
  ${eachOwn(codes, ({ blends }) => blends)}

  #if defined(SRGB_OUTPUT) && !defined(TONE_MAPPING)
    gl_FragColor = color;
  #else
    // The curves apply to a colour itself, not to its product with its alpha.
    float share;
    ${eachOwn(codes, ({ share }) => share)}
    gl_FragColor = sRGBTransferEOTF(vec4(color.rgb / share, color.a));
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
    gl_FragColor.rgb *= share;
  #endif
  #ifdef USE_FOG
    vec3 hidden;
    ${eachOwn(codes, ({ hidden }) => hidden)}
    #define fogColor hidden
  #endif
  #include <fog_fragment>
}
`;
}
