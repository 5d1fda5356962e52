import type { Triple } from "../../src/quake3/formats/bsp.js";
import type { BspLevel } from "../../src/quake3/level/level.js";
import { boxToWorld, toWorld, UNIT, UNITS_PER_METRE } from "../../src/level/map-units.js";
import type { TraceResult } from "../../src/level/trace-result.js";

/** A line of the reference's traces/ or spheres/, in map units. */
export interface ReferenceTrace {
  start: Triple;
  end: Triple;
  mins?: Triple;
  maxs?: Triple;
  radius?: number;
  mask: number;
  fraction: number;
  normal: Triple;
  startSolid: boolean;
  allSolid: boolean;
  contents: number;
  surfaceFlags: number;
  hit: "none" | "brush" | "patch";
  borderline?: boolean;
}

export function isRay(line: ReferenceTrace): boolean {
  return line.maxs?.every((half) => half === 0) ?? false;
}

/** Makes the same move through the public methods. */
export function traceAsReference(level: BspLevel, line: ReferenceTrace): TraceResult {
  const from = toWorld(...line.start);
  const to = toWorld(...line.end);
  if (line.radius !== undefined) return level.traceSphere(from, to, line.radius * UNIT, line.mask);
  if (isRay(line)) return level.traceRay(from, to, line.mask);
  return level.traceBox(from, to, boxToWorld({ min: line.mins!, max: line.maxs! }), line.mask);
}

/** Whether a trace ends where the line does along the normal: within 8 map units on a patch, or else within 1/4. */
export function endsAsReference(hit: TraceResult, line: ReferenceTrace): boolean {
  const move = toWorld(...line.end).sub(toWorld(...line.start));
  const normal = line.fraction < 1 ? toWorld(...line.normal).normalize() : hit.normal;
  const miss = Math.abs((hit.fraction - line.fraction) * move.dot(normal)) * UNITS_PER_METRE;
  return miss <= (line.hit === "patch" ? 8 : 1 / 4);
}
