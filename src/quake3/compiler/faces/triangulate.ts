import type { Triple } from "../../formats/bsp.js";
import { length, subtract } from "../../formats/triples.js";
import type { Polygon } from "../polygon.js";
import { bulge } from "./region.js";

/** A corner that stands out by less may be one that mending put on a straight edge. */
const REAL_CORNER = 0.125;

/**
 * Triangles for a convex polygon with extra corners along its edges. Every corner is used and no triangle is flat,
 * since a flat one draws nothing and leaves the T-junction that its middle corner was there to mend.
 */
export function triangulate(polygon: Polygon, normal: Triple): number[] {
  if (polygon.length === 4 && polygon.every((_, at) => isRealCorner(polygon, at, normal))) return [0, 1, 2, 0, 2, 3];
  const ring = [...polygon.keys()];
  const indices: number[] = [];
  const wrap = (place: number) => (place + ring.length) % ring.length;
  const corner = (place: number) => polygon[ring[wrap(place)]];

  /** The shortest cut scores highest, as it makes a plump triangle. Bad cuts score below zero. */
  const scoreOf = (place: number): number => {
    const before = corner(place - 1);
    const after = corner(place + 1);
    // The cut must neither make a flat triangle nor run along an edge of what is left.
    const clearance = Math.min(
      bulge(before, corner(place), after, normal),
      bulge(after, corner(place + 2), before, normal),
      bulge(after, corner(place - 2), before, normal),
    );
    return clearance < REAL_CORNER ? clearance - REAL_CORNER : 1 / length(subtract(after, before));
  };

  const scores = ring.length > 3 ? ring.map(scoreOf) : [];
  while (ring.length > 3) {
    const best = scores.indexOf(Math.max(...scores));
    indices.push(ring[wrap(best - 1)], ring[best], ring[wrap(best + 1)]);
    ring.splice(best, 1);
    scores.splice(best, 1);
    if (ring.length === 3) break;
    for (let place = best - 2; place < best + 2; place++) scores[wrap(place)] = scoreOf(wrap(place));
  }
  return ring.length === 3 ? [...indices, ...ring] : indices;
}

function isRealCorner(polygon: Polygon, at: number, normal: Triple): boolean {
  const count = polygon.length;
  return bulge(polygon[(at + count - 1) % count], polygon[at], polygon[(at + 1) % count], normal) >= REAL_CORNER;
}
