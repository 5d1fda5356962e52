import type { Box3, Vector3 } from "three";
import { boxToMap, UNITS_PER_METRE } from "../../level/map-units.js";
import type { Bsp } from "../formats/bsp.js";

/** A node is its plane's normal and distance, and then its two children. */
const [DISTANCE, FRONT, BACK, NODE_WORDS] = [3, 4, 5, 6];

/**
 * Finds a map's leaves by place. Each walker asks several times a tick, and the time goes in waiting for memory, so
 * this keeps the nodes in one array, each with its plane.
 */
export class LeafTree {
  readonly #planes: Float32Array;
  /** The same memory. A child is a node's offset, or `~leaf`. */
  readonly #children: Int32Array;

  constructor({ nodes, planes }: Bsp) {
    this.#planes = new Float32Array(nodes.length * NODE_WORDS);
    this.#children = new Int32Array(this.#planes.buffer);
    for (const [index, { plane, front, back }] of nodes.entries()) {
      const at = index * NODE_WORDS;
      for (let part = 0; part <= DISTANCE; part++) this.#planes[at + part] = planes[plane * 4 + part];
      this.#children[at + FRONT] = front < 0 ? front : front * NODE_WORDS;
      this.#children[at + BACK] = back < 0 ? back : back * NODE_WORDS;
    }
  }

  /** The index of the leaf that holds a point in the world. */
  leafAt(point: Vector3): number {
    const planes = this.#planes;
    const children = this.#children;
    const x = point.x * UNITS_PER_METRE;
    const y = -point.z * UNITS_PER_METRE;
    const z = point.y * UNITS_PER_METRE;
    let at = planes.length > 0 ? 0 : ~0;
    while (at >= 0) {
      const isBehind = planes[at] * x + planes[at + 1] * y + planes[at + 2] * z < planes[at + DISTANCE];
      // With a branch, the processor would guess wrong at every other node.
      at = children[at + FRONT + +isBehind];
    }
    return ~at;
  }

  /** The indices of the leaves that a box in the world meets. */
  leavesIn(box: Box3): number[] {
    const planes = this.#planes;
    const children = this.#children;
    const { min, max } = boxToMap(box);
    const found: number[] = [];
    const waiting = planes.length > 0 ? [0] : [];
    for (let at = waiting.pop(); at !== undefined; at = waiting.pop()) {
      if (at < 0) {
        found.push(~at);
        continue;
      }
      let least = 0;
      let greatest = 0;
      for (let axis = 0; axis < 3; axis++) {
        const normal = planes[at + axis];
        least += normal * (normal > 0 ? min : max)[axis];
        greatest += normal * (normal > 0 ? max : min)[axis];
      }
      if (greatest >= planes[at + DISTANCE]) waiting.push(children[at + FRONT]);
      if (least < planes[at + DISTANCE]) waiting.push(children[at + BACK]);
    }
    return found;
  }
}
