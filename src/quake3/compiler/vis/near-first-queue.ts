import type { Structure } from "../structure.js";

/** The tree as flat arrays, without its solid leaves. */
export interface ClusterTree {
  /** Four numbers a node. */
  planes: Float32Array;
  /** Two a node, front first: a node, `~cluster`, or 0 for nothing. */
  children: Int32Array;
}

export function flattenTree({ bsp: { nodes, leaves, planes } }: Structure): ClusterTree {
  const childOf = (child: number): number => (child >= 0 ? child : ~leaves[~child].cluster);
  return {
    planes: Float32Array.from(nodes.flatMap(({ plane }) => [...planes.subarray(plane * 4, plane * 4 + 4)])),
    children: Int32Array.from(nodes.flatMap(({ front, back }) => [childOf(front), childOf(back)])),
  };
}

/**
 * Openings that wait their turn, given out in the order that lines from a point meet the clusters they lead to.
 * All the sight that enters a cluster has then mostly arrived before any is passed on, so little is done twice.
 */
export class NearFirstQueue {
  readonly #tree: ClusterTree;
  readonly #targets: Int32Array;
  readonly #ranks: Int32Array;
  readonly #stack: Int32Array;
  /** A bit for each rank that has a list of openings. */
  readonly #occupied: Int32Array;
  readonly #heads: Int32Array;
  readonly #links: Int32Array;
  readonly #waiting: Uint8Array;
  /** Sweeps go from near to far. What turns up behind one waits for the next. */
  #word = 0;
  #size = 0;

  constructor(tree: ClusterTree, targets: Int32Array, clusterCount: number) {
    this.#tree = tree;
    this.#targets = targets;
    this.#ranks = new Int32Array(clusterCount);
    this.#stack = new Int32Array(tree.children.length + 1);
    this.#occupied = new Int32Array(Math.ceil(clusterCount / 32));
    this.#heads = new Int32Array(clusterCount).fill(-1);
    this.#links = new Int32Array(targets.length);
    this.#waiting = new Uint8Array(targets.length);
  }

  /** Sets the point. The queue must be empty. */
  lookFrom(x: number, y: number, z: number): void {
    const { planes, children } = this.#tree;
    const stack = this.#stack;
    let rank = 0;
    let depth = 0;
    stack[depth++] = 0;
    while (depth > 0) {
      const node = stack[--depth];
      if (node < 0) {
        this.#ranks[~node] = rank++;
        continue;
      }
      const at = node * 4;
      const nearSide = planes[at] * x + planes[at + 1] * y + planes[at + 2] * z >= planes[at + 3] ? 0 : 1;
      const near = children[node * 2 + nearSide];
      const far = children[node * 2 + 1 - nearSide];
      if (far !== 0) stack[depth++] = far;
      if (near !== 0) stack[depth++] = near;
    }
  }

  add(opening: number): void {
    if (this.#waiting[opening]) return;
    const rank = this.#ranks[this.#targets[opening]];
    this.#waiting[opening] = 1;
    this.#links[opening] = this.#heads[rank];
    this.#heads[rank] = opening;
    this.#occupied[rank >> 5] |= 1 << (rank & 31);
    if (this.#size++ === 0) this.#word = 0;
  }

  /** -1 when there is none. */
  take(): number {
    if (this.#size === 0) return -1;
    const occupied = this.#occupied;
    while (occupied[this.#word] === 0) this.#word = (this.#word + 1) % occupied.length;
    const bits = occupied[this.#word];
    const lowest = bits & -bits;
    const rank = this.#word * 32 + 31 - Math.clz32(lowest);
    const opening = this.#heads[rank];
    this.#heads[rank] = this.#links[opening];
    if (this.#heads[rank] < 0) occupied[this.#word] ^= lowest;
    this.#waiting[opening] = 0;
    this.#size--;
    return opening;
  }
}
