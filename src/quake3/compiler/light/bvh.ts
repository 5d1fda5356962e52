import { emptyBox, growBox, halfArea } from "../../../level/packed-boxes.js";
import { sharedFloats } from "./shared-arrays.js";

/** A tree of boxes around triangles, laid out for `wasm/cast-ray.ts`. */
export interface Bvh {
  /**
   * From the address `ROOT`: nodes and leaves, and then the two arrays below. A node has the sides of four boxes, and the
   * addresses of what they hold. A leaf has four triangles side by side, and their indices.
   */
  words: Float32Array;
  /** The address of each triangle's leaf. */
  leaves: Int32Array;
  /** Nine numbers each, as they were given: a corner, and the edges from it to the other two. */
  triangles: Float32Array;
}

/** Below it are the ray and the stack. */
export const ROOT = 4096;
const WIDTH = 4;
const [NODE_WORDS, CHILDREN] = [28, 24];
const [LEAF_WORDS, TRIANGLE_IDS] = [40, 36];
/** Set in the address of a leaf. */
const LEAF = 1;
/** Deeper down, every cut is through the middle, which keeps a walk within its stack. */
const DEEPEST_CHOICE = 64;
const BINS = 12;
/** Boxes are too large by this, or by this share of the level's extent, so that no ray slips past a flat one. */
const MARGIN = 0.02;
const MARGIN_SHARE = 5e-7;
/** And by this share of their own size, since the kernel takes triangles to overlap a little. */
const OVERLAP_SHARE = 3e-5;

/** `corners` has nine numbers a triangle. A `hasty` tree is for few rays: it is quicker to build, and slower to find the same hits. */
export function buildBvh(corners: readonly number[], hasty = false): Bvh {
  const builder = new Builder(corners, hasty);
  builder.build(0, 0, builder.order.length, 1);
  return new Packer(builder, corners).pack();
}

/** Joins the levels of a tree of pairs, so that each node has up to four children. */
class Packer {
  readonly #tree: Builder;
  readonly #corners: readonly number[];
  #words: Float32Array = new Float32Array();
  #integers: Int32Array = new Int32Array();
  #leaves: Int32Array = new Int32Array();
  #triangles: Float32Array = new Float32Array();
  #end = 0;

  constructor(tree: Builder, corners: readonly number[]) {
    this.#tree = tree;
    this.#corners = corners;
  }

  pack(): Bvh {
    const corners = this.#corners;
    const treeWords = this.#wordsOf(0);
    const count = corners.length / 9;
    const words = (this.#words = sharedFloats(treeWords + count + corners.length));
    const triangles = (this.#triangles = words.subarray(treeWords + count));
    this.#integers = new Int32Array(words.buffer);
    const leaves = (this.#leaves = this.#integers.subarray(treeWords, treeWords + count));
    for (let at = 0; at < corners.length; at += 9) {
      for (let part = 0; part < 9; part++) {
        triangles[at + part] = corners[at + part] - (part < 3 ? 0 : corners[at + (part % 3)]);
      }
    }
    this.#packNode(0);
    return { words, leaves, triangles };
  }

  #wordsOf(node: number): number {
    let words = NODE_WORDS;
    for (const child of this.#childrenOf(node)) words += this.#tree.isLeaf(child) ? LEAF_WORDS : this.#wordsOf(child);
    return words;
  }

  /** Opens the largest box each time, since the most rays meet it. */
  #childrenOf(node: number): number[] {
    const tree = this.#tree;
    const children = this.#corners.length > 0 ? [node] : [];
    while (children.length < WIDTH) {
      let largest = -1;
      let mostArea = -1;
      for (let index = 0; index < children.length; index++) {
        if (tree.isLeaf(children[index])) continue;
        const area = tree.areas[children[index]];
        if (area <= mostArea) continue;
        largest = index;
        mostArea = area;
      }
      if (largest < 0) break;
      children[largest] = tree.links[children[largest] * 2];
      children.push(children[largest] + 1);
    }
    return children;
  }

  /** Gives its address. */
  #packNode(node: number): number {
    const { boxes } = this.#tree;
    const at = this.#end;
    this.#end += NODE_WORDS;
    const children = this.#childrenOf(node);
    for (let lane = 0; lane < WIDTH; lane++) {
      const child = children.at(lane);
      for (let axis = 0; axis < 3; axis++) {
        this.#words[at + axis * 8 + lane] = child === undefined ? Infinity : boxes[child * 6 + axis];
        this.#words[at + axis * 8 + WIDTH + lane] = child === undefined ? -Infinity : boxes[child * 6 + axis + 3];
      }
      if (child === undefined) continue;
      this.#integers[at + CHILDREN + lane] = this.#tree.isLeaf(child) ? this.#packLeaf(child) : this.#packNode(child);
    }
    return ROOT + at * 4;
  }

  /** A lane that is left over holds a triangle of no size, which nothing hits. */
  #packLeaf(node: number): number {
    const { links, order } = this.#tree;
    const at = this.#end;
    this.#end += LEAF_WORDS;
    for (let lane = 0; lane < links[node * 2 + 1]; lane++) {
      const triangle = order[links[node * 2] + lane];
      for (let part = 0; part < 9; part++) this.#words[at + part * WIDTH + lane] = this.#triangles[triangle * 9 + part];
      this.#integers[at + TRIANGLE_IDS + lane] = triangle;
      this.#leaves[triangle] = ROOT + at * 4;
    }
    return ROOT + at * 4 + LEAF;
  }
}

/** Builds a tree of pairs. Node 0 is the root, and a node's two children are next to each other. */
class Builder {
  /** Six numbers a node: its least corner, then its greatest. */
  readonly boxes: Float32Array;
  /** Half the surface of each node's box. */
  readonly areas: Float32Array;
  /** Two numbers a node: a leaf's first place in `order` and its count, or the first child and 0. */
  readonly links: Int32Array;
  /** The triangles, leaf by leaf. */
  readonly order: Int32Array;

  readonly #triangleBoxes: Float32Array;
  readonly #binBoxes = new Float32Array(BINS * 6);
  readonly #binCounts = new Int32Array(BINS);
  readonly #costs = new Float64Array(BINS);
  readonly #sweep = new Float32Array(6);
  readonly #hasty: boolean;
  #nodeCount = 1;

  constructor(corners: readonly number[], hasty: boolean) {
    this.#hasty = hasty;
    const count = corners.length / 9;
    let extent = 0;
    for (let at = 0; at < corners.length; at++) extent = Math.max(extent, Math.abs(corners[at]));
    const margin = Math.max(MARGIN, extent * MARGIN_SHARE);
    this.boxes = new Float32Array((count * 2 + 1) * 6);
    this.areas = new Float32Array(count * 2 + 1);
    this.links = new Int32Array((count * 2 + 1) * 2);
    this.order = new Int32Array(count);
    this.#triangleBoxes = new Float32Array(count * 6);
    for (let index = 0; index < count; index++) {
      this.order[index] = index;
      for (let axis = 0, at = index * 9; axis < 3; axis++, at++) {
        const low = Math.min(corners[at], corners[at + 3], corners[at + 6]);
        const high = Math.max(corners[at], corners[at + 3], corners[at + 6]);
        this.#triangleBoxes[index * 6 + axis] = low - margin - (high - low) * OVERLAP_SHARE;
        this.#triangleBoxes[index * 6 + axis + 3] = high + margin + (high - low) * OVERLAP_SHARE;
      }
    }
  }

  isLeaf(node: number): boolean {
    return this.links[node * 2 + 1] > 0;
  }

  build(node: number, first: number, end: number, depth: number): void {
    this.#fitBox(node, first, end);
    this.areas[node] = halfArea(this.boxes, node * 6);
    if (end - first <= WIDTH) {
      this.links[node * 2] = first;
      this.links[node * 2 + 1] = end - first;
      return;
    }
    const middle = depth < DEEPEST_CHOICE ? this.#divide(node, first, end) : (first + end) >> 1;
    const child = this.#nodeCount;
    this.#nodeCount += 2;
    this.links[node * 2] = child;
    this.build(child, first, middle, depth + 1);
    this.build(child + 1, middle, end, depth + 1);
  }

  /** Each long loop has a method to itself. The engine optimises it in the root, before it has seen what follows. */
  #fitBox(node: number, first: number, end: number): void {
    emptyBox(this.boxes, node * 6);
    for (let at = first; at < end; at++) growBox(this.boxes, node * 6, this.#triangleBoxes, this.order[at] * 6);
  }

  /** Parts the triangles where the two boxes have the least area per triangle, and says where the second half starts. */
  #divide(node: number, first: number, end: number): number {
    let best = { cost: Infinity, axis: -1, bin: 0 };
    const firstAxis = this.#hasty ? this.#longestAxis(node) : 0;
    for (let turn = 0; turn < 3; turn++) {
      const axis = (firstAxis + turn) % 3;
      this.#fillBins(node, first, end, axis);
      this.#priceCuts();
      for (let bin = 1; bin < BINS; bin++) {
        if (this.#costs[bin] < best.cost) best = { cost: this.#costs[bin], axis, bin };
      }
      if (this.#hasty && best.axis >= 0) break;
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

  #longestAxis(node: number): number {
    const side = (axis: number): number => this.boxes[node * 6 + axis + 3] - this.boxes[node * 6 + axis];
    const longer = side(1) > side(0) ? 1 : 0;
    return side(2) > side(longer) ? 2 : longer;
  }

  #fillBins(node: number, first: number, end: number, axis: number): void {
    const counts = this.#binCounts.fill(0);
    for (let bin = 0; bin < BINS; bin++) emptyBox(this.#binBoxes, bin * 6);
    for (let at = first; at < end; at++) {
      const bin = this.#binOf(this.order[at], node, axis);
      counts[bin]++;
      growBox(this.#binBoxes, bin * 6, this.#triangleBoxes, this.order[at] * 6);
    }
  }

  /** The cost of a cut before each bin. */
  #priceCuts(): void {
    const counts = this.#binCounts;
    emptyBox(this.#sweep, 0);
    for (let bin = 1, before = 0; bin < BINS; bin++) {
      before += counts[bin - 1];
      if (counts[bin - 1] > 0) growBox(this.#sweep, 0, this.#binBoxes, (bin - 1) * 6);
      this.#costs[bin] = before > 0 ? leavesFor(before) * halfArea(this.#sweep) : Infinity;
    }
    emptyBox(this.#sweep, 0);
    for (let bin = BINS - 1, after = 0; bin > 0; bin--) {
      after += counts[bin];
      if (counts[bin] > 0) growBox(this.#sweep, 0, this.#binBoxes, bin * 6);
      this.#costs[bin] += after > 0 ? leavesFor(after) * halfArea(this.#sweep) : Infinity;
    }
  }

  #binOf(triangle: number, node: number, axis: number): number {
    const low = this.boxes[node * 6 + axis];
    const centre = (this.#triangleBoxes[triangle * 6 + axis] + this.#triangleBoxes[triangle * 6 + axis + 3]) / 2;
    return Math.min(BINS - 1, (((centre - low) * BINS) / (this.boxes[node * 6 + axis + 3] - low)) | 0);
  }
}

/** A full leaf takes no longer to test than one with a single triangle. */
function leavesFor(triangles: number): number {
  return Math.ceil(triangles / WIDTH);
}
