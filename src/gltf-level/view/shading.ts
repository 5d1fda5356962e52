// What a level adds to three.js's own materials: the sky's light, its lamps and its fog. None of it is set on the scene,
// so the rest of a game's picture stays as it is, and no program is rebuilt when a light comes or goes.
import { AdditiveBlending, Color, type Material, Vector3, type WebGLProgramParametersWithUniforms } from "three";
import type { Lighting } from "../lighting.js";

/** The most lights that shine at once. */
export const LAMP_SLOTS = 16;
/** Vectors a slot: position and range; colour and reach; direction; the cone's cosines and the decay. */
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

const DECLARATIONS = /* glsl */ `
${ATMOSPHERE}
uniform vec3 levelShadeAbove, levelShadeBelow, levelUp;
uniform float levelAmbient;
uniform vec4 levelLamps[${LAMP_SLOTS * SLOT_VECTORS}];
uniform int levelLampCount;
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
  vec4 place = levelLamps[slot], glow = levelLamps[slot + 1], aim = levelLamps[slot + 2], cone = levelLamps[slot + 3];
  #ifdef USE_LIGHTMAP
    if (glow.w > 0.5) continue;
  #else
    if (glow.w < -0.5) continue;
  #endif
  bool isDistant = aim.w > 0.5;
  vec3 toLamp = isDistant ? -aim.xyz : place.xyz - geometryPosition;
  directLight.direction = normalize(toLamp);
  directLight.color = glow.rgb * getSpotAttenuation(cone.x, cone.y, -dot(directLight.direction, aim.xyz));
  if (!isDistant) directLight.color *= getDistanceAttenuation(length(toLamp), place.w, cone.z);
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

/** A copy of a material that the level lights and fogs. */
export function shadedCopy<Kind extends Material>(original: Kind, uniforms: Uniforms): Kind {
  const copy = original.clone();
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
