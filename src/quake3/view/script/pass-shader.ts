/** Writes the program of a pass, or one for several passes that read alike: see `SharedPrograms`. */
import { DYNAMIC_LIGHT_CHUNK } from "../lights/light-slots.js";
import { PROJECT_VERTEX } from "../project-vertex.js";
import { FOG_VOLUME_FRAGMENT, FOG_VOLUME_VERTEX, MODEL_FOG_VERTEX } from "./fog-volumes.js";
import { SCRIPT_FUNCTIONS } from "./functions.js";
import type { PassCode } from "./pass-code.js";

export interface PassShader {
  vertexShader: string;
  fragmentShader: string;
}

/** With several passes, the uniform `passBit` says which is being drawn: 1 for the first, 2 for the next, then 4. */
export function writePassShader(codes: readonly PassCode[]): PassShader {
  const vectors = Math.max(...codes.map(({ parameters }) => parameters.vectors));
  const declarations = /* glsl */ `
${SCRIPT_FUNCTIONS}
uniform int passBit;
${vectors > 0 ? `uniform vec4 parameters[${vectors}];` : ""}
${[...new Set(codes.flatMap(({ varyings }) => varyings))].join("\n")}
#ifdef DYNAMIC_LIGHTS
  varying vec3 vLevelPoint, vLevelFacing;
#endif
`;
  return { vertexShader: vertexShader(codes, declarations), fragmentShader: fragmentShader(codes, declarations) };
}

/** Statements that run each pass's own. Passes that agree share theirs, and if all do there is no branch. */
function eachOwn(codes: readonly PassCode[], statementOf: (code: PassCode) => string | undefined): string {
  const bits = new Map<string | undefined, number>();
  for (const [index, statement] of codes.map(statementOf).entries()) {
    bits.set(statement, (bits.get(statement) ?? 0) | (1 << index));
  }
  if (bits.size === 1) return statementOf(codes[0]) ?? "";
  bits.delete(undefined);
  return Array.from(bits, ([statement, mask]) => `if ((passBit & ${mask}) != 0) { ${statement} }`).join("\n  ");
}

/** What only sets a varying may run for the passes that do not read it too. A uniform in a branch is slow to compile. */
function vertexStatements(codes: readonly PassCode[], name: string): string {
  const statementOf = ({ vertex }: PassCode) => vertex.get(name);
  const statements = new Set(codes.flatMap((code) => statementOf(code) ?? []));
  return statements.size === 1 && !name.endsWith("ripples") ? [...statements][0] : eachOwn(codes, statementOf);
}

function vertexShader(codes: readonly PassCode[], declarations: string): string {
  const [{ host }] = codes;
  // Sorted, so that coordinates are set before they ripple.
  const names = [...new Set(codes.flatMap(({ vertex }) => [...vertex.keys()]))].sort();
  return /* glsl */ `
#include <common>
#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>
#include <clipping_planes_pars_vertex>
uniform mat4 worldToLevel;
${declarations}
${codes.some((code) => code.host.fogged) ? FOG_VOLUME_VERTEX : ""}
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
  ${eachOwn(codes, ({ deforms }) => deforms || undefined)}

  vec3 levelPoint = mat4x3(worldToLevel) * vec4(mat4x3(modelMatrix) * vec4(point, 1.0), 1.0);
  vec3 mapPoint = toMapAxes(point) * UNITS_PER_METRE;
  vec3 towardsEye = unitOrZero(isOrthographic ? viewToObject[2] : eye - point);
  vec4 mvPosition = modelViewMatrix * vec4(point, 1.0);
  ${PROJECT_VERTEX}
  #ifdef DYNAMIC_LIGHTS
    vLevelPoint = levelPoint;
    vLevelFacing = mat3(worldToLevel) * (mat3(modelMatrix) * facing);
  #endif
  ${names.map((name) => vertexStatements(codes, name)).join("\n  ")}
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
