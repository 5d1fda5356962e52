import { type Box3, Matrix3, type Vector3 } from "three";
import { exact } from "../exact.js";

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
    Object.assign(angles, { yaw, pitch, roll });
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
