import { Triangle } from "three";
import { type LevelModel, Surface } from "../../world/public.js";

const UNMARKED = Surface.sky | Surface.noDraw | Surface.noMarks | Surface.noImpact;
/** Floats a triangle: three corners and a normal. */
export const TRIANGLE = 12;
const LEAF_TRIANGLES = 8;
/** Numbers a node: its box, its first and last triangle, and the node that follows all of its children. */
const NODE = 9;

const known = new WeakMap<LevelModel, Surfaces>();

/** The triangles of a level or a door that take marks, in a tree of boxes. */
export class Surfaces {
  readonly triangles: Float32Array;
  readonly #order: Uint32Array;
  /** In depth-first order, so that a search needs no stack. */
  readonly #nodes: Float64Array;

  static of(model: LevelModel): Surfaces {
    if (!known.has(model)) known.set(model, new Surfaces(model));
    return known.get(model)!;
  }

  private constructor(model: LevelModel) {
    const { positions, indices, surfaceFlags } = model.triangles();
    const floats: number[] = [];
    const triangle = new Triangle();
    const normal = triangle.a.clone();
    for (let index = 0; index < surfaceFlags.length; index++) {
      if (surfaceFlags[index] & UNMARKED) continue;
      const corners = [triangle.a, triangle.b, triangle.c];
      corners.forEach((corner, which) => corner.fromArray(positions, indices[index * 3 + which] * 3));
      if (triangle.getNormal(normal).lengthSq() === 0) continue;
      for (const { x, y, z } of [...corners, normal]) floats.push(x, y, z);
    }
    this.triangles = Float32Array.from(floats);
    this.#order = Uint32Array.from({ length: floats.length / TRIANGLE }, (_, index) => index * TRIANGLE);
    const nodes: number[] = [];
    this.#build(nodes, 0, this.#order.length);
    this.#nodes = Float64Array.from(nodes);
  }

  /** Lists where the triangles start that may meet a box, given as its least and its greatest corner. Gives how many. */
  find(box: Float64Array, found: Uint32Array): number {
    const nodes = this.#nodes;
    let count = 0;
    for (let at = 0; at < nodes.length;) {
      let meets = true;
      for (let axis = 0; axis < 3; axis++)
        meets &&= nodes[at + axis] <= box[axis + 3] && nodes[at + axis + 3] >= box[axis];
      const after = nodes[at + 8] | 0;
      if (meets && after === at + NODE) {
        for (let slot = nodes[at + 6] | 0; slot < nodes[at + 7] && count < found.length; slot++) {
          found[count++] = this.#order[slot];
        }
      }
      at = meets ? at + NODE : after;
    }
    return count;
  }

  #build(nodes: number[], first: number, end: number): void {
    const { triangles } = this;
    const slots = this.#order.subarray(first, end);
    const box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
    for (const start of slots) {
      for (let offset = 0; offset < 9; offset++) {
        box[offset % 3] = Math.min(box[offset % 3], triangles[start + offset]);
        box[(offset % 3) + 3] = Math.max(box[(offset % 3) + 3], triangles[start + offset]);
      }
    }
    const at = nodes.length;
    nodes.push(...box, first, end, 0);
    if (slots.length > LEAF_TRIANGLES) {
      const sides = [0, 1, 2].map((axis) => box[axis + 3] - box[axis]);
      const axis = sides.indexOf(Math.max(...sides));
      const middleOf = (start: number): number =>
        triangles[start + axis] + triangles[start + axis + 3] + triangles[start + axis + 6];
      slots.sort((a, b) => middleOf(a) - middleOf(b));
      const half = (first + end) >> 1;
      this.#build(nodes, first, half);
      this.#build(nodes, half, end);
    }
    nodes[at + 8] = nodes.length;
  }
}
