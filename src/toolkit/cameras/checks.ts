import { Object3D, type Vector3Like } from "three";
import { GuffError } from "../../core/errors.js";

export function checkBetween(field: string, value: number, low: number, high: number): number {
  if (typeof value === "number" && value > low && value < high) return value;
  const bounds = [low > -Infinity ? ` over ${low}` : "", high < Infinity ? ` and under ${high}` : ""].join("");
  throw new GuffError("bad-argument", `A camera's "${field}" must be a finite number${bounds}, not ${String(value)}.`);
}

export function checkPoint<T extends Vector3Like | Object3D>(field: string, point: T): T {
  const { x, y, z } = point instanceof Object3D ? point.position : ((point ?? {}) as Vector3Like);
  if ([x, y, z].every(Number.isFinite)) return point;
  throw new GuffError("bad-argument", `A camera's "${field}" must have a finite x, y and z, as a Vector3 does.`);
}

export function checkOrder(field: string, min: number, max: number): void {
  if (min <= max) return;
  throw new GuffError("bad-argument", `A camera's "min${field}" (${min}) must not exceed its "max${field}" (${max}).`);
}
