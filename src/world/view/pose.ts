import { MathUtils, type Object3D } from "three";
import type { Placement } from "../placement.js";

/** Puts an object `alpha` of the way from an entity's last place to its present one. */
export function poseBetweenTicks(object: Object3D, to: Placement, alpha: number): void {
  const from = to.previous;
  object.position.lerpVectors(from.position, to.position, alpha);
  object.rotation.set(
    from.pitch + turnBetween(from.pitch, to.pitch) * alpha,
    from.yaw + turnBetween(from.yaw, to.yaw) * alpha,
    from.roll + turnBetween(from.roll, to.roll) * alpha,
    "YXZ",
  );
}

/** The shorter way round. */
export function turnBetween(from: number, to: number): number {
  return MathUtils.euclideanModulo(to - from + Math.PI, 2 * Math.PI) - Math.PI;
}
