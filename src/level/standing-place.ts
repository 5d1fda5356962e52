import { type Box3, Vector3 } from "three";
import type { TraceResult } from "./trace-result.js";
import { QUAKE_RULES } from "./walker/rules.js";

/** Shares of a level's size, from its middle outwards. */
const ACROSS = [0, 0.1, -0.1, 0.2, -0.2, 0.3, -0.3, 0.4, -0.4];
const HEIGHTS = [0, 0.2, -0.2, 0.4, -0.4];
/** In metres: how far over a level a body is dropped, where there is no room inside it. */
const OVERHEAD = 4;

/**
 * Where to start in a level that has no spawn: the open place nearest its middle that has ground beneath it.
 * `trace` moves the body that is to stand there.
 */
export function findStandingPlace(bounds: Box3, trace: (from: Vector3, to: Vector3) => TraceResult): Vector3 {
  const middle = bounds.getCenter(new Vector3());
  const size = bounds.getSize(new Vector3());
  const columns = ACROSS.flatMap((x) => ACROSS.map((z) => new Vector3(x, 0, z)));
  columns.sort((a, b) => a.lengthSq() - b.lengthSq());
  for (const height of [...HEIGHTS.map((share) => middle.y + share * size.y), bounds.max.y + OVERHEAD]) {
    for (const column of columns) {
      const from = column.clone().multiply(size).add(middle).setY(height);
      const { startSolid, normal, point } = trace(from, from.clone().setY(bounds.min.y - OVERHEAD));
      if (!startSolid && normal.y >= QUAKE_RULES.walkable) return from.equals(middle) ? middle : point.clone();
    }
  }
  return middle;
}
