import type { Triple } from "../../formats/bsp.js";
import { cross, normalize, tripleFrom } from "../../formats/triples.js";
import { BVH_DEPTH } from "./bvh.js";
import { type Grates, isHole } from "./grates.js";
import type { Occluders } from "./occluders.js";

export const NO_HIT = -1;
/** Triangles overlap by this share of their size, so that no ray passes between two that meet. */
const OVERLAP = 1e-5;
/** Stands for 1/0, which would give NaN for a ray that starts on the side of a box. */
const STEEP = 1e30;

/** Casts one ray at a time: `start`, `aim`, then `nearest` or `any`. Triangles block from both sides. */
export class Tracer {
  /** Of the last hit: how far it was, the weights of the second and third corner, and whether it met the front. */
  distance = 0.5;
  u = 0.5;
  v = 0.5;
  front = false;

  readonly #boxes: Float32Array;
  readonly #links: Int32Array;
  readonly #triangles: Float32Array;
  readonly #grates: Grates | undefined;
  /** The start, then the direction. */
  readonly #ray = new Float64Array(6);
  readonly #stack = new Int32Array(BVH_DEPTH);
  readonly #entries = new Float64Array(BVH_DEPTH);

  constructor({ bvh: { boxes, links, triangles }, grates }: Pick<Occluders, "bvh" | "grates">) {
    this.#grates = grates;
    this.#boxes = boxes;
    this.#links = links;
    this.#triangles = triangles;
  }

  start(x: number, y: number, z: number): void {
    this.#ray[0] = x;
    this.#ray[1] = y;
    this.#ray[2] = z;
  }

  /** `reach` and `distance` are in lengths of the direction. */
  aim(x: number, y: number, z: number, reach: number): void {
    this.#ray[3] = x;
    this.#ray[4] = y;
    this.#ray[5] = z;
    this.distance = reach;
  }

  nearest(): number {
    return this.#walk(false);
  }

  /** Any triangle in the way. `suspect` is tried first: what shades one point mostly shades the next. */
  any(suspect = NO_HIT): number {
    return suspect !== NO_HIT && this.#hits(suspect) ? suspect : this.#walk(true);
  }

  normalOf(triangle: number): Triple {
    const edges = this.#triangles;
    const at = triangle * 9;
    return normalize(cross(tripleFrom(edges, at + 6), tripleFrom(edges, at + 3)));
  }

  // Most of a build is spent here, so the two box tests are written out.
  #walk(stopAtFirst: boolean): number {
    if (this.#triangles.length === 0) return NO_HIT;
    const boxes = this.#boxes;
    const links = this.#links;
    const ray = this.#ray;
    const stack = this.#stack;
    const entries = this.#entries;
    const x = ray[0];
    const y = ray[1];
    const z = ray[2];
    const perX = ray[3] === 0 ? STEEP : 1 / ray[3];
    const perY = ray[4] === 0 ? STEEP : 1 / ray[4];
    const perZ = ray[5] === 0 ? STEEP : 1 / ray[5];
    const nearX = perX < 0 ? 3 : 0;
    const nearY = perY < 0 ? 4 : 1;
    const nearZ = perZ < 0 ? 5 : 2;
    const farX = 3 - nearX;
    const farY = 5 - nearY;
    const farZ = 7 - nearZ;
    let reach = this.distance;
    let found = NO_HIT;
    let depth = 0;
    let node = 0;
    for (;;) {
      const first = links[node * 2];
      const count = links[node * 2 + 1];
      if (count === 0) {
        const a = first * 6;
        const b = a + 6;
        const inA = most((boxes[a + nearX] - x) * perX, (boxes[a + nearY] - y) * perY, (boxes[a + nearZ] - z) * perZ);
        const outA = least((boxes[a + farX] - x) * perX, (boxes[a + farY] - y) * perY, (boxes[a + farZ] - z) * perZ);
        const inB = most((boxes[b + nearX] - x) * perX, (boxes[b + nearY] - y) * perY, (boxes[b + nearZ] - z) * perZ);
        const outB = least((boxes[b + farX] - x) * perX, (boxes[b + farY] - y) * perY, (boxes[b + farZ] - z) * perZ);
        const meetsA = inA <= outA && outA >= 0 && inA <= reach;
        const meetsB = inB <= outB && outB >= 0 && inB <= reach;
        if (meetsA && meetsB) {
          node = inA <= inB ? first : first + 1;
          stack[depth] = inA <= inB ? first + 1 : first;
          entries[depth++] = inA <= inB ? inB : inA;
          continue;
        }
        if (meetsA || meetsB) {
          node = meetsA ? first : first + 1;
          continue;
        }
      }
      for (let triangle = first; triangle < first + count; triangle++) {
        if (!this.#hits(triangle)) continue;
        if (stopAtFirst) return triangle;
        found = triangle;
        reach = this.distance;
      }
      do {
        if (depth === 0) return found;
      } while (entries[--depth] > reach);
      node = stack[depth];
    }
  }

  /** Möller and Trumbore's test. */
  #hits(triangle: number): boolean {
    const data = this.#triangles;
    const ray = this.#ray;
    const at = triangle * 9;
    const px = ray[4] * data[at + 8] - ray[5] * data[at + 7];
    const py = ray[5] * data[at + 6] - ray[3] * data[at + 8];
    const pz = ray[3] * data[at + 7] - ray[4] * data[at + 6];
    const inverse = 1 / (data[at + 3] * px + data[at + 4] * py + data[at + 5] * pz);
    const x = ray[0] - data[at];
    const y = ray[1] - data[at + 1];
    const z = ray[2] - data[at + 2];
    const u = (x * px + y * py + z * pz) * inverse;
    if (!(u >= -OVERLAP && u <= 1 + OVERLAP)) return false;
    const qx = y * data[at + 5] - z * data[at + 4];
    const qy = z * data[at + 3] - x * data[at + 5];
    const qz = x * data[at + 4] - y * data[at + 3];
    const v = (ray[3] * qx + ray[4] * qy + ray[5] * qz) * inverse;
    if (!(v >= -OVERLAP && u + v <= 1 + OVERLAP)) return false;
    const distance = (data[at + 6] * qx + data[at + 7] * qy + data[at + 8] * qz) * inverse;
    if (!(distance > 0 && distance < this.distance)) return false;
    if (this.#grates && isHole(this.#grates, triangle, u, v)) return false;
    this.distance = distance;
    this.u = u;
    this.v = v;
    this.front = inverse < 0;
    return true;
  }
}

// Math.max and Math.min look out for NaN and -0, which is slower.
function most(a: number, b: number, c: number): number {
  const larger = a > b ? a : b;
  return larger > c ? larger : c;
}

function least(a: number, b: number, c: number): number {
  const smaller = a < b ? a : b;
  return smaller < c ? smaller : c;
}
