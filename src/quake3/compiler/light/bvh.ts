import { emptyBox, growBox, halfArea } from "../../../level/packed-boxes.js";
import { sharedFloats, sharedInts } from "./shared-arrays.js";

/** A tree of boxes around triangles. Node 0 is the root, and a node's two children are next to each other. */
export interface Bvh {
  /** Six numbers a node: its least corner, then its greatest. */
  boxes: Float32Array;
  /** Two numbers a node: a leaf's first triangle and their count, or the first child and 0. */
  links: Int32Array;
  /** Nine numbers each, in the order of the leaves: a corner, and the edges from it to the other two. */
  triangles: Float32Array;
  /** For each of those, its index as it was given. */
  order: Int32Array;
}

/** The deepest that a tree gets, which is the stack that a walk needs. */
export const BVH_DEPTH = 64;
const LEAF_TRIANGLES = 4;
const BINS = 12;
/** Boxes are this much too large, so that rounding never lets a ray slip past a flat one. */
const MARGIN = 0.02;

/** `corners` has nine numbers a triangle. */
export function buildBvh(corners: readonly number[]): Bvh {
  const count = corners.length / 9;
  const builder = new Builder(corners);
  builder.build(0, 0, count, 1);
  const triangles = sharedFloats(count * 9);
  for (let index = 0; index < count; index++) {
    const from = builder.order[index] * 9;
    for (let part = 0; part < 9; part++) {
      triangles[index * 9 + part] = corners[from + part] - (part < 3 ? 0 : corners[from + (part % 3)]);
    }
  }
  return { boxes: builder.boxes, links: builder.links, triangles, order: builder.order };
}

class Builder {
  readonly boxes: Float32Array;
  readonly links: Int32Array;
  readonly order: Int32Array;

  readonly #triangleBoxes: Float32Array;
  readonly #binBoxes = new Float32Array(BINS * 6);
  readonly #binCounts = new Int32Array(BINS);
  readonly #costs = new Float64Array(BINS);
  readonly #sweep = new Float32Array(6);
  #nodeCount = 1;

  constructor(corners: readonly number[]) {
    const count = corners.length / 9;
    this.boxes = sharedFloats((count * 2 + 1) * 6);
    this.links = sharedInts((count * 2 + 1) * 2);
    this.order = sharedInts(count);
    this.#triangleBoxes = new Float32Array(count * 6);
    for (let index = 0; index < count; index++) {
      this.order[index] = index;
      for (let axis = 0, at = index * 9; axis < 3; axis++, at++) {
        this.#triangleBoxes[index * 6 + axis] = Math.min(corners[at], corners[at + 3], corners[at + 6]) - MARGIN;
        this.#triangleBoxes[index * 6 + axis + 3] = Math.max(corners[at], corners[at + 3], corners[at + 6]) + MARGIN;
      }
    }
  }

  build(node: number, first: number, end: number, depth: number): void {
    emptyBox(this.boxes, node * 6);
    for (let at = first; at < end; at++) growBox(this.boxes, node * 6, this.#triangleBoxes, this.order[at] * 6);
    if (end - first <= LEAF_TRIANGLES || depth === BVH_DEPTH) {
      this.links[node * 2] = first;
      this.links[node * 2 + 1] = end - first;
      return;
    }
    const middle = this.#divide(node, first, end);
    const child = this.#nodeCount;
    this.#nodeCount += 2;
    this.links[node * 2] = child;
    this.build(child, first, middle, depth + 1);
    this.build(child + 1, middle, end, depth + 1);
  }

  /** Parts the triangles where the two boxes have the least area per triangle, and says where the second half starts. */
  #divide(node: number, first: number, end: number): number {
    let best = { cost: Infinity, axis: -1, bin: 0 };
    for (let axis = 0; axis < 3; axis++) {
      this.#priceCuts(node, first, end, axis);
      for (let bin = 1; bin < BINS; bin++) {
        if (this.#costs[bin] < best.cost) best = { cost: this.#costs[bin], axis, bin };
      }
    }
    if (best.axis < 0) return (first + end) >> 1;
    let middle = first;
    for (let at = first; at < end; at++) {
      const triangle = this.order[at];
      if (this.#binOf(triangle, node, best.axis) >= best.bin) continue;
      this.order[at] = this.order[middle];
      this.order[middle++] = triangle;
    }
    return middle;
  }

  /** The cost of a cut before each bin. */
  #priceCuts(node: number, first: number, end: number, axis: number): void {
    const counts = this.#binCounts.fill(0);
    for (let bin = 0; bin < BINS; bin++) emptyBox(this.#binBoxes, bin * 6);
    for (let at = first; at < end; at++) {
      const bin = this.#binOf(this.order[at], node, axis);
      counts[bin]++;
      growBox(this.#binBoxes, bin * 6, this.#triangleBoxes, this.order[at] * 6);
    }
    emptyBox(this.#sweep, 0);
    for (let bin = 1, before = 0; bin < BINS; bin++) {
      before += counts[bin - 1];
      if (counts[bin - 1] > 0) growBox(this.#sweep, 0, this.#binBoxes, (bin - 1) * 6);
      this.#costs[bin] = before > 0 ? before * halfArea(this.#sweep) : Infinity;
    }
    emptyBox(this.#sweep, 0);
    for (let bin = BINS - 1, after = 0; bin > 0; bin--) {
      after += counts[bin];
      if (counts[bin] > 0) growBox(this.#sweep, 0, this.#binBoxes, bin * 6);
      this.#costs[bin] += after > 0 ? after * halfArea(this.#sweep) : Infinity;
    }
  }

  #binOf(triangle: number, node: number, axis: number): number {
    const low = this.boxes[node * 6 + axis];
    const centre = (this.#triangleBoxes[triangle * 6 + axis] + this.#triangleBoxes[triangle * 6 + axis + 3]) / 2;
    return Math.min(BINS - 1, (((centre - low) * BINS) / (this.boxes[node * 6 + axis + 3] - low)) | 0);
  }
}
