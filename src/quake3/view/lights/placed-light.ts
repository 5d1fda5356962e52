import { type Sphere, Vector3 } from "three";
import type { DynamicLight, DynamicLightOptions } from "../../../level/level.js";
import { Projection } from "./shadow-chunk.js";

/** The shadows of a wider spot light would be too coarse in one picture. In radians from its middle. */
const WIDEST_CONE = 1.2;

/** A dynamic light of any kind as it stands in this frame, in the world's space. */
export class PlacedLight {
  readonly light: DynamicLight;
  options: DynamicLightOptions = {};
  /** How often it has been added. */
  uses = 0;

  /** A directional light stands at the edge of the level. */
  readonly position = new Vector3();
  readonly forward = new Vector3(0, 0, -1);
  readonly right = new Vector3(1, 0, 0);
  /** Where its light ends, or 0 for nowhere. */
  reach = 0;
  decay = 0;
  /** The cosines at which a spot light is gone, and at its brightest. No direction is outside those of other lights. */
  rim = -3;
  middle = -2;

  projection: number = Projection.cube;
  /** Where its shadows are. -1 if it has none. */
  cell = -1;
  /** Half the width of its shadows' picture: at a distance of 1, unless its rays are parallel. */
  spread = 1;
  /** How far its shadows go. */
  range = 1;

  constructor(light: DynamicLight) {
    this.light = light;
  }

  get shadows(): boolean | "level" {
    return this.options.shadows ?? ("isSpotLight" in this.light || this.light.castShadow);
  }

  /** A directional light is near everything. */
  distanceTo(point: Vector3): number {
    return this.projection === Projection.parallel ? 0 : this.position.distanceTo(point);
  }

  /** `level` is the sphere around the level. Tells whether all numbers are finite: one NaN would blacken every wall. */
  update(level: Sphere): boolean {
    const { light, position, forward } = this;
    light.getWorldPosition(position);
    if ("target" in light) this.#aim(light.target.getWorldPosition(forward).sub(position));
    if ("isDirectionalLight" in light) {
      position.copy(level.center).addScaledVector(forward, -level.radius * 1.1);
      this.projection = Projection.parallel;
      this.spread = level.radius;
    } else {
      this.reach = light.distance;
      this.decay = light.decay;
    }
    if ("isSpotLight" in light) {
      this.rim = Math.cos(light.angle);
      this.middle = Math.max(Math.cos(light.angle * (1 - light.penumbra)), this.rim + 1e-4);
      this.projection = light.angle > WIDEST_CONE ? Projection.cube : Projection.cone;
      this.spread = light.angle > WIDEST_CONE ? 1 : Math.max(Math.tan(light.angle), 1e-3);
    }
    this.range = this.reach > 0 ? this.reach : position.distanceTo(level.center) + level.radius;
    return Number.isFinite(position.lengthSq() + forward.x + light.intensity + this.reach + this.decay + this.middle);
  }

  #aim(forward: Vector3): void {
    if (forward.lengthSq() === 0) forward.y = -1;
    forward.normalize();
    const isUpright = Math.abs(forward.y) > 0.999;
    this.right
      .set(0, isUpright ? 0 : 1, isUpright ? 1 : 0)
      .crossVectors(forward, this.right)
      .normalize();
  }
}
