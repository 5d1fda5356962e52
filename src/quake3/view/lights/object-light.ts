import { Box3, Color, Matrix4, type Object3D, Vector3 } from "three";
import type { LightSample } from "../../../level/level.js";
import type { BakedLight } from "./baked-light.js";
import type { DynamicLights } from "./dynamic-lights.js";
import { fogAround, type FogVolume } from "./model-fog.js";
import type { PlacedLight } from "./placed-light.js";
import type { ReflectionProbes } from "./reflection-probes.js";
import type { ShaderLight } from "./shader-light.js";
import type { ShadowCasters } from "./shadow-casters.js";

/** Where an object's light comes from. */
export interface LightSources {
  baked: BakedLight;
  /** The level's view. It may be moved, turned and scaled. */
  view: Object3D;
  lights: DynamicLights;
  casters: ShadowCasters;
  probes: ReflectionProbes;
  fogs: readonly FogVolume[];
  shaders: ShaderLight;
}

/** The light grid's light at the middle of one object. */
export class ObjectLight {
  /** In gamma space, where Quake sums them. */
  readonly ambient = new Color();
  readonly directed = new Color();
  /** Towards the light, in the world. */
  readonly direction = new Vector3();
  /** Where it was measured, in the world. */
  readonly position = new Vector3();
  /** The same place in the level's space. */
  readonly point = new Vector3();
  /** From the world to the level's space. */
  readonly toLevel = new Matrix4();
  fog: FogVolume | undefined;
  readonly sources: LightSources;

  readonly #object: Object3D;
  /** In the object's own space. Its origin is often at its feet, which may be in the floor. */
  readonly #middle = new Vector3();
  readonly #radius: number;
  readonly #sampledAt = new Vector3(NaN);
  #sample: LightSample | undefined;
  #version = 0;

  constructor(object: Object3D, sources: LightSources) {
    this.#object = object;
    this.sources = sources;
    object.updateWorldMatrix(true, true);
    const bounds = new Box3().setFromObject(object);
    // An object that is scaled to nothing has no inverse.
    const isMeasurable = !bounds.isEmpty() && object.matrixWorld.determinant() !== 0;
    if (isMeasurable) object.worldToLocal(bounds.getCenter(this.#middle));
    this.#radius = isMeasurable ? bounds.min.distanceTo(bounds.max) / 2 : 0;
  }

  /** A torch does not shine on what its holder has in hand, which is so near that it would glare. */
  isSparedBy({ light, options }: PlacedLight): boolean {
    if (!options.holder || !("isSpotLight" in light)) return false;
    for (let part: Object3D | null = this.#object; part; part = part.parent) {
      if (part.userData.heldBy === options.holder.uuid) return true;
    }
    return false;
  }

  update(): void {
    const { baked, view, fogs } = this.sources;
    this.position.copy(this.#middle).applyMatrix4(this.#object.matrixWorld);
    const point = this.point.copy(this.position).applyMatrix4(this.toLevel.copy(view.matrixWorld).invert());
    if (!this.#sample || !point.equals(this.#sampledAt) || this.#version !== baked.version) {
      this.#version = baked.version;
      this.#sampledAt.copy(point);
      if (fogs.length > 0) this.fog = fogAround(fogs, point, this.#radius / view.matrixWorld.getMaxScaleOnAxis());
      this.#sample = baked.lightAt(point, this.#sample);
      this.ambient.copyLinearToSRGB(this.#sample.ambient);
      this.directed.copyLinearToSRGB(this.#sample.directed);
    }
    this.direction.copy(this.#sample.direction).transformDirection(view.matrixWorld);
  }
}
