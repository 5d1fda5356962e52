import { MathUtils, type Object3D, Quaternion, Vector3 } from "three";
import type { Placement } from "../placement.js";
import { type Angles, turnByAngles, turnToAngles } from "../space/rotation.js";

const [start, end, middle] = [new Quaternion(), new Quaternion(), new Vector3()];
const between: Angles = { yaw: 0, pitch: 0, roll: 0 };

/** Puts an object `alpha` of the way from an entity's last place to its present one. */
export function poseBetweenTicks(object: Object3D, to: Placement, alpha: number): void {
  const { previous: from, shape, brush } = to;
  const { yaw, pitch, roll } = anglesBetween(from, to, alpha);
  object.position.lerpVectors(from.position, to.position, alpha);
  object.rotation.set(pitch, yaw, roll, "YXZ");
  // The position of brushes with a shape is their middle, and not their origin.
  if (shape && brush) object.position.sub(brush.bounds.getCenter(middle).applyQuaternion(object.quaternion));
}

/** The result lasts until the next call. */
export function anglesBetween(from: Angles, to: Angles, part: number): Angles {
  if (from.roll === to.roll) {
    between.yaw = from.yaw + turnBetween(from.yaw, to.yaw) * part;
    between.pitch = from.pitch + turnBetween(from.pitch, to.pitch) * part;
    between.roll = from.roll;
  } else {
    // As something tumbles through straight up, its yaw and roll jump by half a turn.
    turnToAngles(turnByAngles(from, start).slerp(turnByAngles(to, end), part), between);
  }
  return between;
}

/** The shorter way round. */
export function turnBetween(from: number, to: number): number {
  return MathUtils.euclideanModulo(to - from + Math.PI, 2 * Math.PI) - Math.PI;
}
