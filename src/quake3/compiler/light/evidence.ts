// What a piece of lighting learnt of the level's shape. While all of that stays true, so does the piece's light.
import type { Bounds, Triple } from "../../formats/bsp.js";
import { tripleFrom } from "../../formats/triples.js";
import type { Task } from "../job.js";
import { boundsOf } from "../polygon.js";
import type { Occluders } from "./occluders.js";
import type { Probe, Scene } from "./scene.js";
import { isBuried } from "./solids.js";
import { NO_HIT, RAY_NUMBERS, Tracer } from "./tracer.js";

/** A task that learns of the level's shape through its probe alone, and measures light only at points that it probed. */
export interface ProbingTask<Shared, Result> extends Task<Shared, Result> {
  prepare(shared: Shared, probe?: Probe): (index: number) => Result;
}

/** Its box holds all of `clearRays`. */
export interface Evidence extends Bounds {
  /** `RAY_NUMBERS` each, for the stretch of a ray that met nothing. A shadow ray that was blocked has none. */
  clearRays: Float64Array;
  /** The triangles that rays met, each once. */
  blockers: number[];
  /** `POINT_NUMBERS` each: a place, and 1 if that is in a wall. */
  points: number[];
  pointBounds: Bounds;
}

export const POINT_NUMBERS = 4;

export interface Proven<Result> {
  result: Result;
  evidence: Evidence;
}

/** A task that runs the `chosen` pieces of another, and gives the evidence for each too. */
export function withEvidence<Shared extends { scene: Scene }, Result>(
  task: ProbingTask<Shared, Result>,
): Task<{ shared: Shared; chosen: number[] }, Proven<Result>> {
  return {
    name: `${task.name}-with-evidence`,
    prepare({ shared, chosen }) {
      const tracer = new RecordingTracer(shared.scene.occluders);
      const points: number[] = [];
      const probePoint = (point: Triple): boolean => {
        const answer = isBuried(shared.scene.solids, point);
        points.push(point[0], point[1], point[2], Number(answer));
        return answer;
      };
      const run = task.prepare(shared, { tracer, isBuried: probePoint });
      return (index) => {
        const result = run(chosen[index]);
        const clearRays = tracer.takeClearRays();
        const { min, max } = boundsOfRays(clearRays);
        const blockers = tracer.takeBlockers();
        const pointBounds = boundsOfPoints(points);
        return { result, evidence: { min, max, clearRays, blockers, points: points.splice(0), pointBounds } };
      };
    },
  };
}

class RecordingTracer extends Tracer {
  #clearRays = new Float64Array(RAY_NUMBERS * 1024);
  #end = 0;
  readonly #blockers: number[] = [];
  readonly #isBlocker: Uint8Array;

  constructor(occluders: Occluders) {
    super(occluders);
    this.#isBlocker = new Uint8Array(occluders.samples.length);
  }

  override nearest(): number {
    const hit = super.nearest();
    this.#noteClearRay();
    if (hit !== NO_HIT) this.#noteBlocker(hit);
    return hit;
  }

  override any(suspect?: number): number {
    const hit = super.any(suspect);
    if (hit === NO_HIT) this.#noteClearRay();
    else this.#noteBlocker(hit);
    return hit;
  }

  takeClearRays(): Float64Array {
    const rays = this.#clearRays.slice(0, this.#end);
    this.#end = 0;
    return rays;
  }

  takeBlockers(): number[] {
    for (const triangle of this.#blockers) this.#isBlocker[triangle] = 0;
    return this.#blockers.splice(0);
  }

  #noteClearRay(): void {
    if (this.#end === this.#clearRays.length) {
      const full = this.#clearRays;
      this.#clearRays = new Float64Array(full.length * 2);
      this.#clearRays.set(full);
    }
    this.copyRay(this.#clearRays, this.#end);
    this.#end += RAY_NUMBERS;
  }

  #noteBlocker(triangle: number): void {
    if (this.#isBlocker[triangle] === 0) this.#blockers.push(triangle);
    this.#isBlocker[triangle] = 1;
  }
}

function boundsOfPoints(points: readonly number[]): Bounds {
  return boundsOf(
    Array.from({ length: points.length / POINT_NUMBERS }, (_, at) => tripleFrom(points, at * POINT_NUMBERS)),
  );
}

function boundsOfRays(rays: Float64Array): Bounds {
  const min: Triple = [Infinity, Infinity, Infinity];
  const max: Triple = [-Infinity, -Infinity, -Infinity];
  for (let at = 0; at < rays.length; at += RAY_NUMBERS) {
    for (let axis = 0; axis < 3; axis++) {
      const start = rays[at + axis];
      const end = start + rays[at + 3 + axis] * rays[at + 6];
      min[axis] = Math.min(min[axis], start, end);
      max[axis] = Math.max(max[axis], start, end);
    }
  }
  return { min, max };
}
