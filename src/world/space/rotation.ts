import { type Box3, Matrix3, type Quaternion, type Vector3 } from "three";
import { exact } from "../../core/exact.js";

export interface Angles {
  yaw: number;
  pitch: number;
  roll: number;
}

/** The turn that "YXZ" Euler angles make, computed alike in every engine. */
export class Rotation {
  readonly toWorld = new Matrix3();
  readonly toLocal = new Matrix3();
  isIdentity = true;
  readonly #angles: Angles = { yaw: 0, pitch: 0, roll: 0 };

  set({ yaw, pitch, roll }: Angles): this {
    const angles = this.#angles;
    if (yaw === angles.yaw && pitch === angles.pitch && roll === angles.roll) return this;
    angles.yaw = yaw;
    angles.pitch = pitch;
    angles.roll = roll;
    this.isIdentity = yaw === 0 && pitch === 0 && roll === 0;

    const [sy, cy] = [exact.sin(yaw), exact.cos(yaw)];
    const [sp, cp] = [exact.sin(pitch), exact.cos(pitch)];
    const [sr, cr] = [exact.sin(roll), exact.cos(roll)];
    // prettier-ignore
    this.toWorld.set(
      cy * cr + sy * sp * sr, sy * sp * cr - cy * sr, sy * cp,
      cp * sr,                cp * cr,                0 - sp,
      cy * sp * sr - sy * cr, sy * sr + cy * sp * cr, cy * cp,
    );
    this.toLocal.copy(this.toWorld).transpose();
    return this;
  }
}

/** Makes `target` the turn that "YXZ" angles make. */
export function turnByAngles({ yaw, pitch, roll }: Angles, target: Quaternion): Quaternion {
  const [sy, cy] = [exact.sin(yaw / 2), exact.cos(yaw / 2)];
  const [sp, cp] = [exact.sin(pitch / 2), exact.cos(pitch / 2)];
  const [sr, cr] = [exact.sin(roll / 2), exact.cos(roll / 2)];
  const [x, y] = [sp * cy * cr + cp * sy * sr, cp * sy * cr - sp * cy * sr];
  return target.set(x, y, cp * cy * sr - sp * sy * cr, cp * cy * cr + sp * sy * sr);
}

/** Undoes `turnByAngles`. It finds the sum and the difference of yaw and roll, and so stays exact when looking straight up. */
export function turnToAngles({ x, y, z, w }: Quaternion, target: Angles): void {
  const halfSum = exact.atan2(y + z, w - x);
  const halfDifference = exact.atan2(y - z, w + x);
  target.yaw = exact.wrapAngle(halfSum + halfDifference);
  target.pitch = exact.atan2(2 * (w * x - y * z), exact.hypot(w + x, y - z) * exact.hypot(w - x, y + z));
  target.roll = exact.wrapAngle(halfSum - halfDifference);
}

/** Makes `target` the smallest box that holds `box` once that is turned about the origin. */
export function turnBox({ min, max }: Box3, { elements }: Matrix3, target: Box3): Box3 {
  for (let axis = 0; axis < 3; axis++) {
    const [x, y, z] = [elements[axis], elements[axis + 3], elements[axis + 6]];
    const middle = (x * (min.x + max.x) + y * (min.y + max.y) + z * (min.z + max.z)) / 2;
    const half = (Math.abs(x) * (max.x - min.x) + Math.abs(y) * (max.y - min.y) + Math.abs(z) * (max.z - min.z)) / 2;
    target.min.setComponent(axis, middle - half);
    target.max.setComponent(axis, middle + half);
  }
  return target;
}

/** The direction that a camera with these angles looks in. */
export function directionOf(yaw: number, pitch: number, target: Vector3): Vector3 {
  const level = pitch === 0 ? 1 : exact.cos(pitch);
  return target.set(0 - exact.sin(yaw) * level, pitch === 0 ? 0 : exact.sin(pitch), 0 - exact.cos(yaw) * level);
}
