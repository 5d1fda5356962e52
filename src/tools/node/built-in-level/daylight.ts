import type { Triple } from "../../../quake3/formats/bsp.js";
import { Surface } from "../../../quake3/formats/flags.js";
import { add, dot, normalize, scale } from "../../../quake3/formats/triples.js";
import type { BrushPlan } from "./assemble.js";
import { makeConvex, type Plane } from "./convex.js";
import type { Lighting } from "./face-builder.js";

const SUN_COLOR: Triple = [40, 32, 20];
const SKY_COLOR: Triple = [38, 41, 49];
/** A sun with some width softens the shadows' edges, which the coarse lightmaps would show as steps. */
const SUN_RAYS: readonly Triple[] = [
  normalize([0.5, -0.46, 0.8]),
  normalize([0.55, -0.42, 0.8]),
  normalize([0.47, -0.39, 0.8]),
];
/** How far from a surface to look for what crowds it. */
const PROBE_DISTANCES: readonly number[] = [16, 48, 112];

/** Sunlight with shadows, and light from the sky that fades in corners. */
export function daylight(brushes: readonly BrushPlan[]): Lighting {
  const isOpaque = ({ surfaceFlags = 0 }: BrushPlan) => (surfaceFlags & (Surface.sky | Surface.nonSolid)) === 0;
  const blockers = brushes.filter(isOpaque).map((brush) => makeConvex(brush).sides);
  return (point, normal) => {
    // A ray that starts on the surface would be stopped by it.
    const start = add(point, normal);
    let sun = 0;
    for (const ray of SUN_RAYS) {
      const facing = dot(normal, ray);
      if (facing > 0 && !blockers.some((sides) => isHit(sides, start, ray))) sun += facing / SUN_RAYS.length;
    }
    let openness = 0;
    for (const distance of PROBE_DISTANCES) {
      const room = clearance(blockers, add(point, scale(normal, distance)), distance);
      openness += Math.max(0, room) / distance / PROBE_DISTANCES.length;
    }
    return add(scale(SUN_COLOR, sun), scale(SKY_COLOR, 0.55 + 0.45 * openness));
  };
}

function isHit(sides: readonly Plane[], start: Triple, direction: Triple): boolean {
  let enter = 0;
  let leave = Infinity;
  for (const { normal, distance } of sides) {
    const approach = dot(normal, direction);
    const depth = distance - dot(normal, start);
    if (approach > 0) leave = Math.min(leave, depth / approach);
    else if (approach < 0) enter = Math.max(enter, depth / approach);
    else if (depth < 0) return false;
    if (enter >= leave) return false;
  }
  return true;
}

/** Roughly how far a point is from the nearest brush, up to `most`. */
function clearance(blockers: readonly Plane[][], point: Triple, most: number): number {
  let nearest = most;
  for (const sides of blockers) {
    let outside = -Infinity;
    for (let at = 0; at < sides.length && outside < nearest; at++) {
      outside = Math.max(outside, dot(sides[at].normal, point) - sides[at].distance);
    }
    nearest = Math.min(nearest, outside);
  }
  return nearest;
}
