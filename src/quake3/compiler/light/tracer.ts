import type { Triple } from "../../formats/bsp.js";
import { cross, normalize, tripleFrom } from "../../formats/triples.js";
import { PAGE_BYTES, startKernel } from "../kernel.js";
import { ROOT } from "./bvh.js";
import { CAST_RAY_WASM } from "./cast-ray-wasm.js";
import { isHole } from "./grates.js";
import type { Occluders } from "./occluders.js";

export const NO_HIT = -1;
/** Where the numbers of the ray and its last hit are, at the start of the kernel's memory. */
const [START, DIRECTION, DISTANCE, U, V, SIDE] = [0, 3, 6, 7, 8, 9];
export const RAY_NUMBERS = 7;

/** What `wasm/cast-ray.ts` exports. */
interface Kernel {
  prepare(trianglesAt: number, leavesAt: number, hasHoles: number): void;
  nearest: () => number;
  blocker: (suspect: number) => number;
}

/** Casts one ray at a time: `start`, `aim`, then `nearest` or `any`. Triangles block from both sides. */
export class Tracer {
  readonly #triangles: Float32Array;
  readonly #ray: Float64Array;
  readonly #nearest: Kernel["nearest"];
  readonly #blocker: Kernel["blocker"];

  constructor({ bvh: { words, leaves, triangles }, grates }: Pick<Occluders, "bvh" | "grates">) {
    const memory = new WebAssembly.Memory({ initial: Math.ceil((ROOT + words.byteLength) / PAGE_BYTES) });
    new Float32Array(memory.buffer, ROOT).set(words);
    const imports = {
      env: { memory },
      "cast-ray": { isHole: (triangle: number, u: number, v: number) => isHole(grates!, triangle, u, v) },
    };
    const kernel = startKernel(CAST_RAY_WASM, imports) as Kernel;
    kernel.prepare(ROOT + triangles.byteOffset, ROOT + leaves.byteOffset, grates ? 1 : 0);
    this.#triangles = triangles;
    this.#ray = new Float64Array(memory.buffer, 0, SIDE + 1);
    this.#nearest = kernel.nearest;
    this.#blocker = kernel.blocker;
  }

  /** How far the last hit was, or else the ray's reach. */
  get distance(): number {
    return this.#ray[DISTANCE];
  }

  /** The weight of the second corner at the last hit. */
  get u(): number {
    return this.#ray[U];
  }

  /** The weight of the third corner. */
  get v(): number {
    return this.#ray[V];
  }

  /** Whether the last hit met the triangle's front. */
  get front(): boolean {
    return this.#ray[SIDE] < 0;
  }

  start(x: number, y: number, z: number): void {
    this.#ray[START] = x;
    this.#ray[START + 1] = y;
    this.#ray[START + 2] = z;
  }

  /** `reach` and `distance` are in lengths of the direction. */
  aim(x: number, y: number, z: number, reach: number): void {
    this.#ray[DIRECTION] = x;
    this.#ray[DIRECTION + 1] = y;
    this.#ray[DIRECTION + 2] = z;
    this.#ray[DISTANCE] = reach;
  }

  /** Both `start` and `aim`, for a ray that stops `clearance` short of the three numbers at `at`. */
  join(from: Triple, targets: Float64Array, at: number, clearance: number): void {
    const ray = this.#ray;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const way = targets[at + axis] - from[axis];
      ray[START + axis] = from[axis];
      ray[DIRECTION + axis] = way;
      squared += way * way;
    }
    ray[DISTANCE] = 1 - clearance / Math.sqrt(squared);
  }

  nearest(): number {
    return this.#nearest();
  }

  /** Any triangle in the way. `suspect` is tried first: what shades one point mostly shades the next. */
  any(suspect = NO_HIT): number {
    return this.#blocker(suspect);
  }

  /** Writes `RAY_NUMBERS` numbers: the last ray's start and direction, and how far it went. */
  copyRay(to: Float64Array, at: number): void {
    for (let part = 0; part < RAY_NUMBERS; part++) to[at + part] = this.#ray[part];
  }

  normalOf(triangle: number): Triple {
    const edges = this.#triangles;
    const at = triangle * 9;
    return normalize(cross(tripleFrom(edges, at + 6), tripleFrom(edges, at + 3)));
  }
}
