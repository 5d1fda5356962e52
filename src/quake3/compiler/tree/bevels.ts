import type { Triple } from "../../formats/bsp.js";
import { cross, dot, length, normalize, subtract } from "../../formats/triples.js";
import { axialPlane, axisOf, flipPlane, type Plane } from "../plane.js";
import type { SourceBrush } from "../source.js";
import { BACK, FRONT, sidesReached } from "../polygon.js";
import { THINNEST } from "./cell.js";

export interface CollisionSide {
  plane: Plane;
  material: number;
}

/** Normals closer than this, a quarter of a degree, stop a player's box within an eighth of a unit of each other. */
const SAME_DIRECTION = 0.99999;
/** An edge that leaves an axis by less than this many units has no reliable direction across it. */
const SHORTEST_RUN = 0.1;
const AXES: readonly Triple[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/**
 * A brush's sides as the engine wants them: its box first (-X, +X, -Y, +Y, -Z, +Z), its slanted sides, then bevels.
 * A box is traced by pushing each plane out, which gives the right shape only if every plane that can separate the two
 * is there: the sides of both, and those that run along an edge of each.
 */
export function collisionSides(brush: SourceBrush, corners: Triple[]): CollisionSide[] {
  const sides: CollisionSide[] = [];
  for (let axis = 0; axis < 3; axis++) {
    for (const plane of [axialPlane(axis, brush.min[axis], -1), axialPlane(axis, brush.max[axis])]) {
      sides.push(nearestSide(brush, plane));
    }
  }
  const slanted = brush.sides.filter((side) => axisOf(side.plane) < 0);
  sides.push(...slanted);

  for (const { polygon } of slanted) {
    for (const [index, corner] of polygon.entries()) {
      const edge = subtract(corner, polygon.at(index - 1)!);
      for (const axis of AXES) {
        const bevel = bevelAlong(cross(edge, axis), corner, corners);
        if (!bevel || sides.some((side) => dot(side.plane.normal, bevel.normal) > SAME_DIRECTION)) continue;
        sides.push(nearestSide(brush, bevel));
      }
    }
  }
  return sides;
}

/** The plane through a corner that faces along or against a direction, if the whole brush is behind it. */
function bevelAlong(direction: Triple, corner: Triple, corners: Triple[]): Plane | undefined {
  if (length(direction) < SHORTEST_RUN) return undefined;
  const normal = normalize(direction);
  const plane = { normal, distance: dot(normal, corner) };
  const sides = sidesReached(corners, plane, THINNEST);
  if (!(sides & FRONT)) return plane;
  return sides & BACK ? undefined : flipPlane(plane);
}

/** A bevel feels like the side that faces most nearly its way: the top of a slick ramp is slick. */
function nearestSide({ sides }: SourceBrush, plane: Plane): CollisionSide {
  let nearest = sides[0];
  for (const side of sides) {
    if (dot(side.plane.normal, plane.normal) > dot(nearest.plane.normal, plane.normal)) nearest = side;
  }
  return { plane, material: nearest.material };
}
