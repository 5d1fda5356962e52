import { BoxGeometry, type BufferGeometry, CylinderGeometry, SphereGeometry, TorusGeometry, Vector3 } from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";

export type Triple = readonly [number, number, number];
type Axis = "x" | "y" | "z";

export function box(size: Triple, at: Triple): BufferGeometry {
  return new BoxGeometry(...size).translate(...at);
}

/** A box with its edges cut off, so that they catch the light. `taper` scales its bottom. */
export function block(size: Triple, at: Triple, taper = 1): BufferGeometry {
  const bevel = Math.min(...size) * 0.18;
  const points = [];
  for (let corner = 0; corner < 8; corner++) {
    const signs = new Vector3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
    const spread = signs.y < 0 ? taper : 1;
    for (let axis = 0; axis < 3; axis++) {
      const point = new Vector3(size[0] * spread, size[1], size[2] * spread).divideScalar(2).subScalar(bevel);
      points.push(point.setComponent(axis, point.getComponent(axis) + bevel).multiply(signs));
    }
  }
  return new ConvexGeometry(points).translate(...at);
}

export function rod(axis: Axis, radius: number, length: number, at: Triple): BufferGeometry {
  const geometry = new CylinderGeometry(radius, radius, length, sidesFor(radius));
  if (axis === "x") geometry.rotateZ(Math.PI / 2);
  if (axis === "z") geometry.rotateX(Math.PI / 2);
  return geometry.translate(...at);
}

/** A ring around the Z axis. */
export function ring(radius: number, thickness: number, at: Triple): BufferGeometry {
  return new TorusGeometry(radius, thickness, 6, sidesFor(radius)).translate(...at);
}

export function ball(radius: number, at: Triple): BufferGeometry {
  return new SphereGeometry(radius, sidesFor(radius), sidesFor(radius) / 2).translate(...at);
}

/** Copies of a shape, evenly turned about the Z axis. */
export function around(count: number, shape: BufferGeometry): BufferGeometry[] {
  return Array.from({ length: count }, (_, index) => shape.clone().rotateZ((2 * Math.PI * index) / count));
}

function sidesFor(radius: number): number {
  if (radius > 0.2) return 24;
  return radius > 0.03 ? 12 : 8;
}
