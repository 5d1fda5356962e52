import type { Material } from "three";
import type { ObjectLight } from "./object-light.js";
import { SURFACE_LIGHT_CHUNK, SurfaceLight } from "./surface-light.js";

/** The materials that take light from three.js's lights. A physical one is a standard one too. */
const LIT_KINDS = ["isMeshStandardMaterial", "isMeshPhongMaterial", "isMeshLambertMaterial", "isMeshToonMaterial"];

const LIGHTING = /* glsl */ `
directLight.visible = true;
for (int slot = -1; slot < dynamicLightCount; slot++) {
  directLight.direction = gridDirection;
  directLight.color = slot < 0 ? gridDirected * PI : dynamicLightFrom(slot, geometryPosition, geometryNormal, directLight.direction);
  RE_Direct(directLight, geometryPosition, geometryNormal, geometryViewDir, geometryClearcoatNormal, material, reflectedLight);
}
irradiance += gridAmbient * PI;
#ifdef STANDARD
  // Light from all around is also what a metal mirrors. Without it one would be black.
  radiance += gridAmbient;
#endif
`;

export function takesLight(material: Material): boolean {
  return LIT_KINDS.some((kind) => kind in material);
}

/** A copy of one of three.js's materials that takes an object's light as well as the scene's. */
export function litCopy(original: Material, light: ObjectLight): Material {
  const surface = new SurfaceLight(light);
  const copy = original.clone();
  copy.defines = { ...original.defines };
  copy.customProgramCacheKey = () => `grid-lit ${original.customProgramCacheKey()}`;
  copy.onBeforeCompile = (program, renderer) => {
    original.onBeforeCompile.call(copy, program, renderer);
    Object.assign(program.uniforms, surface.uniforms);
    const end = "#include <lights_fragment_end>";
    program.fragmentShader = SURFACE_LIGHT_CHUNK + program.fragmentShader.replace(end, LIGHTING + end);
  };
  copy.onBeforeRender = (renderer, scene, camera, ...rest) => {
    original.onBeforeRender.call(copy, renderer, scene, camera, ...rest);
    surface.update(scene, camera);
  };
  return copy;
}
