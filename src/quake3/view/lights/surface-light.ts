import { type Camera, Color, Matrix4, type Object3D, Vector3, Vector4 } from "three";
import { DYNAMIC_LIGHT_CHUNK, LightSlots } from "./light-slots.js";
import type { ObjectLight } from "./object-light.js";
import type { PlacedLight } from "./placed-light.js";

/** Declares the uniforms of a `SurfaceLight`. They are in the camera's space, and in linear light. */
export const SURFACE_LIGHT_CHUNK = /* glsl */ `
uniform vec3 gridAmbient;
uniform vec3 gridDirected;
uniform vec3 gridDirection;
${DYNAMIC_LIGHT_CHUNK}
`;

/** Brings an object's light to one material. */
export class SurfaceLight {
  /** Without one, the level gives no light. */
  source: ObjectLight | undefined;
  readonly #slots = new LightSlots();
  readonly #toLevel = new Matrix4();
  readonly #unseen: PlacedLight[] = [];
  readonly uniforms = {
    gridAmbient: { value: new Color() },
    gridDirected: { value: new Color() },
    gridDirection: { value: new Vector3() },
    fogLook: { value: new Vector4() },
    fogSurface: { value: new Vector4() },
    ...this.#slots.uniforms,
  };

  constructor(source?: ObjectLight) {
    this.source = source;
  }

  /** Call it before each draw. */
  update(scene: Object3D, camera: Camera): void {
    const { source } = this;
    const { gridAmbient, gridDirected, gridDirection, dynamicLightCount } = this.uniforms;
    source?.update();
    this.#updateFog(camera);
    if (!source) {
      gridAmbient.value.setScalar(0);
      gridDirected.value.setScalar(0);
      gridDirection.value.setScalar(0);
      dynamicLightCount.value = 0;
      this.uniforms.dynamicShadows.value = null;
      return;
    }
    toLinear(source, gridAmbient.value, gridDirected.value);
    gridDirection.value.copy(source.direction).transformDirection(camera.matrixWorldInverse);
    this.uniforms.dynamicShadows.value = source.sources.lights.uniforms.dynamicShadows.value;
    this.#unseen.length = 0;
    for (const placed of source.sources.lights.shining) {
      if (!isRendered(placed.light, scene, camera) && !source.isSparedBy(placed)) this.#unseen.push(placed);
    }
    this.#slots.fill(this.#unseen, source.position, camera.matrixWorldInverse);
  }

  #updateFog(camera: Camera): void {
    const { source } = this;
    const [look, surface] = [this.uniforms.fogLook.value, this.uniforms.fogSurface.value];
    if (!source?.fog) {
      look.setScalar(0);
      surface.set(0, 0, 0, 1);
      return;
    }
    const toLevel = this.#toLevel.multiplyMatrices(source.toLevel, camera.matrixWorld);
    look.copy(source.fog.look).w *= toLevel.getMaxScaleOnAxis();
    surface.copy(source.fog.surface).applyMatrix4(toLevel.transpose());
  }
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
