// What a level adds to three.js's own materials: the sky's light, its lamps and its fog. None of it is set on the scene,
// so the rest of a game's picture stays as it is, and no program is rebuilt when a light comes or goes.
import {
  AdditiveBlending,
  Color,
  type Material,
  type ShaderMaterial,
  Vector3,
  type WebGLProgramParametersWithUniforms,
} from "three";
import type { Lighting } from "../lighting.js";

/** The most lights that shine at once. */
export const LAMP_SLOTS = 16;
/** Vectors a slot: position and range; colour and reach; direction and whether it is distant; the cone's cosines, the decay and whether a game added it. */
export const SLOT_VECTORS = 4;

/** The surfaces that a light falls on: those with a lightmap, those without, or both. */
export const Reach = { baked: -1, all: 0, unbaked: 1 } as const;

export type Uniforms = ReturnType<typeof createUniforms>;

export function createUniforms({ sky, horizon, ground, ambient, shadeAbove, shadeBelow }: Lighting) {
  return {
    levelSky: { value: sky },
    levelHorizon: { value: horizon },
    levelGround: { value: ground },
    levelAmbient: { value: ambient },
    levelShadeAbove: { value: shadeAbove },
    levelShadeBelow: { value: shadeBelow },
    levelFogColor: { value: new Color() },
    levelFogDensity: { value: 0 },
    /** These are in the camera's space. */
    levelUp: { value: new Vector3(0, 1, 0) },
    levelLamps: { value: new Float32Array(LAMP_SLOTS * SLOT_VECTORS * 4) },
    levelLampCount: { value: 0 },
  };
}

export const ATMOSPHERE = /* glsl */ `
uniform vec3 levelSky, levelHorizon, levelGround, levelFogColor;
uniform float levelFogDensity;

vec3 levelSkyAt(float height) {
  return mix(levelHorizon, height > 0.0 ? levelSky : levelGround, 1.0 - pow(max(1.0 - abs(height), 0.0), 3.0));
}

float levelFogAt(float away) {
  float depth = away * levelFogDensity;
  return 1.0 - exp(-depth * depth);
}
`;

/** Light fades as three.js's own does. */
const SLOTS = /* glsl */ `
uniform vec4 levelLamps[${LAMP_SLOTS * SLOT_VECTORS}];
uniform int levelLampCount;

vec3 levelLampAt(int slot, vec3 point, out vec3 towards) {
  vec4 place = levelLamps[slot], aim = levelLamps[slot + 2], cone = levelLamps[slot + 3];
  vec3 color = levelLamps[slot + 1].rgb;
  towards = -aim.xyz;
  if (aim.w > 0.5) return color;
  float away = max(distance(place.xyz, point), 1e-4);
  towards = (place.xyz - point) / away;
  float within = place.w > 0.0 ? clamp(1.0 - pow(away / place.w, 4.0), 0.0, 1.0) : 1.0;
  return color * within * within * smoothstep(cone.x, cone.y, -dot(towards, aim.xyz)) / max(pow(away, cone.z), 0.01);
}
`;

const DECLARATIONS = /* glsl */ `
${ATMOSPHERE}
uniform vec3 levelShadeAbove, levelShadeBelow, levelUp;
uniform float levelAmbient;
${SLOTS}
varying vec3 vLevelOffset;
`;

const DIRECT_LIGHT = /* glsl */ `
#ifdef USE_LIGHTMAP
  reflectedLight.directDiffuse = reflectedLight.directSpecular = irradiance = vec3(0.0);
#else
  vec3 levelShade = mix(levelShadeBelow, levelShadeAbove, 0.5 + 0.5 * dot(geometryNormal, levelUp));
  irradiance += PI * levelShade;
#endif
for (int slot = 0; slot < levelLampCount * ${SLOT_VECTORS}; slot += ${SLOT_VECTORS}) {
  #ifdef USE_LIGHTMAP
    if (levelLamps[slot + 1].w > 0.5) continue;
  #else
    if (levelLamps[slot + 1].w < -0.5) continue;
  #endif
  directLight.color = levelLampAt(slot, geometryPosition, directLight.direction);
  directLight.visible = true;
  RE_Direct(directLight, geometryPosition, geometryNormal, geometryViewDir, geometryClearcoatNormal, material, reflectedLight);
}
`;

/** With nothing to mirror, a metal would be black. */
const REFLECTIONS = /* glsl */ `
#if defined(RE_IndirectSpecular) && !defined(USE_ENVMAP)
  #ifdef USE_LIGHTMAP
    radiance += irradiance * RECIPROCAL_PI;
  #else
    vec3 levelMirrored = levelAmbient * levelSkyAt(dot(reflect(-geometryViewDir, geometryNormal), levelUp));
    radiance += mix(levelMirrored, levelShade, material.roughness);
  #endif
#endif
`;

/** What a `ShaderMaterial` with the define `LEVEL_LIGHT` may call, in both of its shaders. */
const SHADER_FUNCTIONS = /* glsl */ `
${ATMOSPHERE}
${SLOTS}

vec3 levelLight(vec3 worldPoint, vec3 worldNormal) {
  vec3 point = (viewMatrix * vec4(worldPoint, 1.0)).xyz, facing = mat3(viewMatrix) * worldNormal, sum = vec3(0.0);
  for (int slot = 0; slot < levelLampCount * ${SLOT_VECTORS}; slot += ${SLOT_VECTORS}) {
    if (levelLamps[slot + 3].w < 0.5) continue;
    vec3 towards, arriving = levelLampAt(slot, point, towards);
    sum += arriving * (length(facing) > 0.0 ? max(dot(normalize(facing), towards), 0.0) : 0.6);
  }
  return sum / 3.14159265;
}

vec4 levelFog(vec3 worldPoint) {
  return vec4(pow(levelFogColor, vec3(1.0 / 2.2)), levelFogAt(distance(worldPoint, cameraPosition)));
}
`;

/** Gives those functions to a material that asks for them, or takes them away. It is changed in place, as its owner keeps it. */
export function lendFunctions(material: ShaderMaterial, uniforms: Uniforms, isLent: boolean): void {
  if (material.defines?.LEVEL_LIGHT === undefined) return;
  if (isLent) Object.assign(material.uniforms, uniforms);
  // Another view may have lit it since.
  else if (material.uniforms.levelLamps !== uniforms.levelLamps) return;
  for (const shader of ["vertexShader", "fragmentShader"] as const) {
    material[shader] = (isLent ? SHADER_FUNCTIONS : "") + material[shader].replace(SHADER_FUNCTIONS, "");
  }
  material.defines.LEVEL_LIGHT = isLent;
  material.needsUpdate = true;
}

const originals = new WeakMap<Material, Material>();

/** A copy of a material that the level lights and fogs. */
export function shadedCopy<Kind extends Material>(material: Kind, uniforms: Uniforms): Kind {
  const copy = material.clone();
  // A mesh that is cloned while it is lit has such a copy already, whose code must not be added twice.
  const original = originals.get(material) ?? material;
  originals.set(copy, original);
  // A glow that is added to the picture fades to black.
  const fogColor = original.blending === AdditiveBlending ? "vec3(0.0)" : "levelFogColor";
  const isFogged = "fog" in original && original.fog === true;
  const fogging = isFogged
    ? `gl_FragColor.rgb = mix(gl_FragColor.rgb, ${fogColor}, levelFogAt(length(vLevelOffset)));`
    : "";
  copy.customProgramCacheKey = () => `gltf-level ${fogging} ${original.customProgramCacheKey()}`;
  copy.onBeforeRender = original.onBeforeRender.bind(copy);
  copy.onBeforeCompile = (program, renderer) => {
    original.onBeforeCompile.call(copy, program, renderer);
    Object.assign(program.uniforms, uniforms);
    insert(program, "vertexShader", "void main()", "varying vec3 vLevelOffset;");
    insert(program, "vertexShader", "#include <fog_vertex>", "vLevelOffset = mvPosition.xyz;");
    insert(program, "fragmentShader", "void main()", DECLARATIONS);
    insert(program, "fragmentShader", "#include <lights_fragment_maps>", DIRECT_LIGHT);
    insert(program, "fragmentShader", "#include <lights_fragment_end>", REFLECTIONS);
    insert(program, "fragmentShader", "#include <tonemapping_fragment>", fogging);
  };
  return copy;
}

function insert(
  program: WebGLProgramParametersWithUniforms,
  shader: "vertexShader" | "fragmentShader",
  before: string,
  code: string,
): void {
  program[shader] = program[shader].replace(before, `${code}\n${before}`);
}
