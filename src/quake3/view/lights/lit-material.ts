import { Color, Vector3, type Camera, type Material, type Object3D } from "three";
import { DYNAMIC_LIGHT_CHUNK, LightSlots, type PlacedLight } from "./light-slots.js";
import type { ObjectLight } from "./object-light.js";

/** The materials that take light from three.js's lights. A physical one is a standard one too. */
const LIT_KINDS = ["isMeshStandardMaterial", "isMeshPhongMaterial", "isMeshLambertMaterial", "isMeshToonMaterial"];

const DECLARATIONS = /* glsl */ `
uniform vec3 gridAmbient;
uniform vec3 gridDirected;
uniform vec3 gridDirection;
${DYNAMIC_LIGHT_CHUNK}
`;

const LIGHTING = /* glsl */ `
directLight.visible = true;
for (int slot = -1; slot < dynamicLightCount; slot++) {
  directLight.direction = gridDirection;
  directLight.color = slot < 0 ? gridDirected * PI : dynamicLightFrom(slot, geometryPosition, directLight.direction);
  RE_Direct(directLight, geometryPosition, geometryNormal, geometryViewDir, geometryClearcoatNormal, material, reflectedLight);
}
#ifdef STANDARD
  // Light from all around is also what a metal mirrors. Without it one would be black.
  iblIrradiance += gridAmbient * PI;
  radiance += gridAmbient;
#else
  irradiance += gridAmbient * PI;
#endif
`;

export function takesLight(material: Material): boolean {
  return LIT_KINDS.some((kind) => kind in material);
}

/** A copy of one of three.js's materials that takes an object's light as well as the scene's. */
export function litCopy(original: Material, light: ObjectLight): Material {
  const slots = new LightSlots();
  const grid = {
    gridAmbient: { value: new Color() },
    gridDirected: { value: new Color() },
    gridDirection: { value: new Vector3() },
  };
  const unseen: PlacedLight[] = [];

  const copy = original.clone();
  copy.defines = { ...original.defines };
  copy.customProgramCacheKey = () => `grid-lit ${original.customProgramCacheKey()}`;
  copy.onBeforeCompile = (program, renderer) => {
    original.onBeforeCompile.call(copy, program, renderer);
    Object.assign(program.uniforms, grid, slots.uniforms);
    const end = "#include <lights_fragment_end>";
    program.fragmentShader = DECLARATIONS + program.fragmentShader.replace(end, LIGHTING + end);
  };
  copy.onBeforeRender = (renderer, scene, camera, ...rest) => {
    original.onBeforeRender.call(copy, renderer, scene, camera, ...rest);
    light.update();
    toLinear(light, grid.gridAmbient.value, grid.gridDirected.value);
    grid.gridDirection.value.copy(light.direction).transformDirection(camera.matrixWorldInverse);
    unseen.length = 0;
    for (const placed of light.sources.lights.shining) {
      if (!isRendered(placed.light, scene, camera)) unseen.push(placed);
    }
    slots.fill(unseen, light.position, camera.matrixWorldInverse);
  };
  return copy;
}

/** Quake sums the two in gamma space, up to white. These give the same on the lit side and on the dark side. */
function toLinear(light: ObjectLight, ambient: Color, directed: Color): void {
  ambient.copySRGBToLinear(light.ambient);
  const { r, g, b } = directed.addColors(light.ambient, light.directed);
  directed.setRGB(Math.min(r, 1), Math.min(g, 1), Math.min(b, 1)).convertSRGBToLinear().sub(ambient);
}

/** Whether three.js applies this light itself. */
function isRendered(light: Object3D, scene: Object3D, camera: Camera): boolean {
  let root = light;
  while (root !== scene && root.parent) root = root.parent;
  return root === scene && light.layers.test(camera.layers);
}
