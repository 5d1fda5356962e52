import {
  AdditiveBlending,
  type Material,
  type MeshPhysicalMaterial,
  type Texture,
  type WebGLProgramParametersWithUniforms,
} from "three";
import { FOG_VOLUME_FRAGMENT, MODEL_FOG_VERTEX } from "../script/fog-volumes.js";
import type { LightSources, ObjectLight } from "./object-light.js";
import { PROBE_CHUNK } from "./reflection-probes.js";
import { SURFACE_LIGHT_CHUNK, SurfaceLight } from "./surface-light.js";

/** The materials that take light from three.js's lights. A physical one is a standard one too. */
const LIT_KINDS = ["isMeshStandardMaterial", "isMeshPhongMaterial", "isMeshLambertMaterial", "isMeshToonMaterial"];

/** A rougher surface mirrors no more than the light grid tells. Metal shows what it mirrors more plainly. */
const ROUGHEST_GLOSS = 0.45;
const ROUGHEST_METAL = 0.85;

const LIGHTING = /* glsl */ `
directLight.visible = true;
for (int slot = -1; slot < dynamicLightCount; slot++) {
  directLight.direction = gridDirection;
  directLight.color = slot < 0 ? gridDirected * PI : dynamicLightFrom(slot, geometryPosition, geometryNormal, directLight.direction);
  RE_Direct(directLight, geometryPosition, geometryNormal, geometryViewDir, geometryClearcoatNormal, material, reflectedLight);
}
irradiance += gridAmbient * PI;
#ifdef STANDARD
  // Without a probe, light from all around is what a metal mirrors.
  radiance += mirrored(geometryViewDir, geometryNormal, material.roughness, gridAmbient);
  #ifdef USE_CLEARCOAT
    clearcoatRadiance += mirrored(geometryViewDir, geometryClearcoatNormal, material.clearcoatRoughness, gridAmbient);
  #endif
#endif
`;

/** Quake mixes fog in gamma space. */
const FOGGING = /* glsl */ `
if (vFogLook.a > 0.0) {
  gl_FragColor = sRGBTransferOETF(max(gl_FragColor, 0.0));
  gl_FragColor = sRGBTransferEOTF(vec4(mix(gl_FragColor.rgb, fogTint, fogAmount()), gl_FragColor.a));
}
`;

/** An unlit material has a copy only for a level's fog. */
export function needsCopy(material: Material, sources: LightSources): boolean {
  return takesLight(material) || ("isMeshBasicMaterial" in material && takesFog(material, sources));
}

/** A copy of one of three.js's materials that takes an object's light as well as the scene's. */
export function litCopy(original: Material, light: ObjectLight): Material {
  const surface = new SurfaceLight(light);
  const reflections = { probe: { value: null as Texture | null }, probeKind: { value: 0 } };
  const { probes } = light.sources;
  const isFogged = takesFog(original, light.sources);
  const isAdded = original.blending === AdditiveBlending;
  const copy = original.clone();
  copy.defines = { ...original.defines };
  copy.customProgramCacheKey = () => `grid-lit ${isFogged} ${isFogged && isAdded} ${original.customProgramCacheKey()}`;
  copy.onBeforeCompile = (program, renderer) => {
    original.onBeforeCompile.call(copy, program, renderer);
    Object.assign(program.uniforms, surface.uniforms, reflections);
    if (isFogged) addFog(program, isAdded);
    if (!takesLight(original)) return;
    const withProbe = insertBefore(program.fragmentShader, "void main()", PROBE_CHUNK);
    program.fragmentShader = SURFACE_LIGHT_CHUNK + insertBefore(withProbe, "#include <lights_fragment_end>", LIGHTING);
  };
  copy.onBeforeRender = (renderer, scene, camera, ...rest) => {
    original.onBeforeRender.call(copy, renderer, scene, camera, ...rest);
    surface.update(scene, camera);
    const hasOwn = Boolean((copy as MeshPhysicalMaterial).envMap ?? scene.environment);
    const probe = isGlossy(copy) && !hasOwn ? probes.probeFor(light, renderer, scene, camera) : undefined;
    reflections.probe.value = probe?.target.texture ?? null;
    reflections.probeKind.value = probe?.kind ?? 0;
  };
  return copy;
}

function takesLight(material: Material): boolean {
  return LIT_KINDS.some((kind) => kind in material);
}

function takesFog(material: Material, { fogs }: LightSources): boolean {
  return fogs.length > 0 && "fog" in material && material.fog === true;
}

function isGlossy(material: Material): boolean {
  if (!("isMeshStandardMaterial" in material)) return false;
  const { roughness, roughnessMap, metalness, clearcoat } = material as MeshPhysicalMaterial;
  return roughnessMap !== null || clearcoat > 0 || roughness < (metalness > 0 ? ROUGHEST_METAL : ROUGHEST_GLOSS);
}

/** A glow that is added to the picture fades to black. */
function addFog(program: WebGLProgramParametersWithUniforms, isAdded: boolean): void {
  const vertex = insertBefore(program.vertexShader, "void main()", MODEL_FOG_VERTEX);
  program.vertexShader = insertBefore(vertex, "#include <fog_vertex>", "enterFog(mvPosition.xyz);");
  const tint = `#define fogTint ${isAdded ? "vec3(0.0)" : "vFogLook.rgb"}`;
  const fragment = insertBefore(program.fragmentShader, "void main()", `${FOG_VOLUME_FRAGMENT}\n${tint}`);
  program.fragmentShader = insertBefore(fragment, "#include <tonemapping_fragment>", FOGGING);
}

function insertBefore(source: string, mark: string, code: string): string {
  return source.replace(mark, `${code}\n${mark}`);
}
