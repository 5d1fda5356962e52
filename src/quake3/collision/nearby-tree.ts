/**
 * A walker's step is several short traces around one place. This keeps the part of a `BoxTree` that lies there, so that
 * only the first of them goes down the whole tree. The part has the tree's own forks, so a search meets the same items
 * in the same order, and gives the same answer.
 */
import { MAX_DEPTH, NODE_LAYOUT } from "./box-tree.js";
import type { Sweep } from "./sweep.js";

const { AXIS, CHILDREN, CONTENTS, LINK, NODE_WORDS } = NODE_LAYOUT;

/** In map units: the longest move that is worth it, and how far beside and above a move the kept part reaches. */
const SHORT_MOVE = 24;
const BESIDE = 8;
const ABOVE = 24;
/** More than any margin of a search. */
const SLACK = 1;
const MOST_WORDS = 256 * NODE_WORDS;

export class NearbyTree {
  /** Both are as `widenTree` gives them. */
  private readonly whole: Float64Array;
  private readonly part = new Float64Array(MOST_WORDS);
  /** The low corner of the space that is kept, then the high one. */
  private readonly room = Float64Array.of(1, 1, 1, 0, 0, 0);
  /** False if too much is near. */
  private fits = false;
  /** Pairs of a node that is still to be copied and its place in the part. */
  private readonly stack = new Int32Array(2 * MAX_DEPTH);

  constructor(whole: Float64Array) {
    this.whole = whole;
  }

  /**
   * The nodes to search for a sweep of a shape: this part if it holds the move, or else the whole. A copy pays only if more
   * sweeps follow. So the part moves for one of no length, with which a step begins, and for a short one that starts in it.
   */
  nodesFor({ x, y, z, moveX, moveY, moveZ, halfX, halfY, halfZ, radius }: Sweep): Float64Array {
    const length = Math.abs(moveX) + Math.abs(moveY) + Math.abs(moveZ);
    if (length > SHORT_MOVE) return this.whole;
    const { room } = this;
    const reach = radius + SLACK;
    const lowX = x + Math.min(0, moveX) - halfX - reach;
    const lowY = y + Math.min(0, moveY) - halfY - reach;
    const lowZ = z + Math.min(0, moveZ) - halfZ - reach;
    const highX = x + Math.max(0, moveX) + halfX + reach;
    const highY = y + Math.max(0, moveY) + halfY + reach;
    const highZ = z + Math.max(0, moveZ) + halfZ + reach;
    const isKept = lowX >= room[0] && lowY >= room[1] && lowZ >= room[2];
    if (!(isKept && highX <= room[3] && highY <= room[4] && highZ <= room[5])) {
      const startsIn = x >= room[0] && y >= room[1] && z >= room[2] && x <= room[3] && y <= room[4] && z <= room[5];
      if (length > 0 && !startsIn) return this.whole;
      room[0] = lowX - BESIDE;
      room[1] = lowY - BESIDE;
      room[2] = lowZ - ABOVE;
      room[3] = highX + BESIDE;
      room[4] = highY + BESIDE;
      room[5] = highZ + ABOVE;
      this.copy();
    }
    return this.fits ? this.part : this.whole;
  }

  /** Copies the nodes that meet the room, without the forks that have only one such branch. */
  private copy(): void {
    const { whole, part, room, stack } = this;
    const lowX = room[0];
    const lowY = room[1];
    const lowZ = room[2];
    const highX = room[3];
    const highY = room[4];
    const highZ = room[5];
    let used = NODE_WORDS;
    let size = 0;
    let node = 0;
    let to = 0;
    for (;;) {
      const link = whole[node + LINK] | 0;
      const first = link & CHILDREN;
      const second = first + NODE_WORDS;
      // Bit 1 for the first branch, and 2 for the second. With `&&`, the processor would guess wrong at many comparisons.
      // prettier-ignore
      const near = link < 0 ? 0 :
        (+(whole[first] <= highX) & +(whole[first + 1] <= highY) & +(whole[first + 2] <= highZ) &
          +(whole[first + 3] >= lowX) & +(whole[first + 4] >= lowY) & +(whole[first + 5] >= lowZ)) |
        ((+(whole[second] <= highX) & +(whole[second + 1] <= highY) & +(whole[second + 2] <= highZ) &
          +(whole[second + 3] >= lowX) & +(whole[second + 4] >= lowY) & +(whole[second + 5] >= lowZ)) << 1);
      if (near === 1 || near === 2) {
        node = first + (near - 1) * NODE_WORDS;
        continue;
      }

      if (link < 0 || near === 3) copyNode(whole, node, part, to);
      // No mask meets it.
      else part[to + CONTENTS] = 0;
      if (near === 3) {
        this.fits = used + 2 * NODE_WORDS <= MOST_WORDS;
        if (!this.fits) return;
        part[to + LINK] = used | (link & AXIS);
        stack[size++] = second;
        stack[size++] = used + NODE_WORDS;
        node = first;
        to = used;
        used += 2 * NODE_WORDS;
      } else if (size > 0) {
        to = stack[--size];
        node = stack[--size];
      } else {
        this.fits = true;
        return;
      }
    }
  }
}

function copyNode(source: Float64Array, from: number, target: Float64Array, to: number): void {
  target[to] = source[from];
  target[to + 1] = source[from + 1];
  target[to + 2] = source[from + 2];
  target[to + 3] = source[from + 3];
  target[to + 4] = source[from + 4];
  target[to + 5] = source[from + 5];
  target[to + CONTENTS] = source[from + CONTENTS];
  target[to + LINK] = source[from + LINK];
}
