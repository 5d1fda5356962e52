import { type Box3, Vector3, type Vector3Like } from "three";
import { BLOCKING } from "./flags.js";
import type { Level } from "./level.js";

/** In metres. */
const STEP = 0.25;
const MOST_RISE = 100;

/**
 * Where someone goes on from in an edited level. That is the same place, unless the ground has risen around or over it:
 * under a hill of triangles nothing would stop their fall.
 */
export function riseToGround(level: Level, place: Vector3Like, box: Box3 | undefined): Vector3 {
  const position = new Vector3().copy(place);
  if (!box) return position;
  const bottom = position.clone().setY(level.bounds.min.y - box.max.y);
  // A walker steps sideways out of a wall by itself.
  const mostRise = level.traceBox(position, position, box, BLOCKING).startSolid
    ? box.max.y - box.min.y + STEP
    : MOST_RISE;
  const top = Math.min(level.bounds.max.y - box.min.y + STEP, place.y + mostRise);
  for (const from = position.clone(); from.y <= top; from.y += STEP) {
    const { startSolid, fraction, point } = level.traceBox(from, bottom, box, BLOCKING);
    if (startSolid || fraction === 1 || level.clusterAt(from) < 0) continue;
    return from.y === place.y ? position : point.clone();
  }
  return position;
}
