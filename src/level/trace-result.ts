import { type Box3, Vector3 } from "three";
import { GuffError } from "../core/errors.js";

/** What a trace met. Make one and pass it as a trace's last argument, and the trace allocates nothing. */
export class TraceResult {
  /** How much of the move was made; 1 if nothing was hit. */
  fraction = 1;
  /** Where the move ended: 1/256 metre short of the surface, if it hit one. */
  readonly point = new Vector3();
  /** Of the surface hit; zero if there was none. */
  readonly normal = new Vector3();
  /** The move began inside something. If it got out, `fraction` can still be 1. */
  startSolid = false;
  /** The move never got out, and `fraction` is 0. */
  allSolid = false;
  /** The `Contents` bits of what was hit. */
  contents = 0;
  /** The `Surface` bits of what was hit. */
  surfaceFlags = 0;
  /** The name of its texture or material, such as "textures/base/floor"; "" if it has none. */
  texture = "";
}

/** Anything that a `Walker` can walk in. */
export interface Tracer {
  traceBox(from: Vector3, to: Vector3, box: Box3, mask: number, result: TraceResult): TraceResult;
  /** Without it, there is no water. */
  contentsAt?(point: Vector3, mask?: number): number;
  /** Negative outside the map. It keeps a walker that frees itself from a wall on the inner side. */
  clusterAt?(point: Vector3): number;
}

export function badRadius(radius: number): GuffError {
  return new GuffError("bad-argument", `A trace's radius must be finite and not negative, not ${radius}.`);
}

export function badBox(min: Vector3, max: Vector3): GuffError {
  return badPoints("A trace's box must be finite, with min <= max", min, max);
}

export function badEnds(from: Vector3, to: Vector3): GuffError {
  return badPoints("A trace's ends must be finite", from, to);
}

function badPoints(rule: string, first: Vector3, second: Vector3): GuffError {
  const points = [first, second].map(({ x, y, z }) => `(${x}, ${y}, ${z})`);
  return new GuffError("bad-argument", `${rule}, not ${points.join(" and ")}.`);
}
