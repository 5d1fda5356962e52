import { type BoxTree, buildBoxTree, LINK, MAX_DEPTH, NODE_WORDS } from "../../collision/box-tree.js";
import type { Bounds } from "../../formats/bsp.js";

/** Finds the boxes near a box. */
export class BoxIndex {
  readonly #tree: BoxTree | undefined;
  readonly #stack = new Int32Array(MAX_DEPTH + 2);

  constructor(boxes: readonly Bounds[]) {
    const bounds = new Float32Array(boxes.length * 6);
    for (let index = 0; index < boxes.length; index++) {
      bounds.set(boxes[index].min, index * 6);
      bounds.set(boxes[index].max, index * 6 + 3);
    }
    this.#tree = boxes.length > 0 ? buildBoxTree(bounds, new Int32Array(boxes.length)) : undefined;
  }

  /** The indices of the boxes within `margin`. Neighbours in the list tend to be neighbours in space. */
  near({ min, max }: Bounds, margin: number): number[] {
    const found: number[] = [];
    if (!this.#tree) return found;
    const { floats, integers } = this.#tree;
    const stack = this.#stack;
    stack[0] = 0;
    for (let size = 1; size > 0;) {
      const node = stack[--size];
      if (floats[node] > max[0] + margin || floats[node + 3] < min[0] - margin) continue;
      if (floats[node + 1] > max[1] + margin || floats[node + 4] < min[1] - margin) continue;
      if (floats[node + 2] > max[2] + margin || floats[node + 5] < min[2] - margin) continue;
      const link = integers[node + LINK];
      if (link < 0) {
        found.push(~link);
      } else {
        stack[size++] = link & ~3;
        stack[size++] = (link & ~3) + NODE_WORDS;
      }
    }
    return found;
  }
}

/** Whether two boxes come within `margin`. A negative one asks that they overlap by that much. */
export function boxesMeet(a: Bounds, b: Bounds, margin: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (a.min[axis] > b.max[axis] + margin || a.max[axis] < b.min[axis] - margin) return false;
  }
  return true;
}
