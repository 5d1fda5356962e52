/**
 * A walker's step is several short traces around one place. This keeps the part of a `BoxTree` that lies there, so that
 * only the first of them goes down the whole tree. The part has the tree's own forks, so a search meets the same items
 * in the same order, and gives the same answer.
 */
import { type BoxTree, CONTENTS, LINK, MAX_DEPTH, NODE_WORDS } from "./box-tree.js";
import type { Sweep } from "./sweep.js";

/** In map units: how far beside and above a shape the kept part reaches. */
const BESIDE = 8;
const ABOVE = 24;
/** More than any margin of a search. */
const SLACK = 1;
const MOST_WORDS = 256 * NODE_WORDS;

export class NearbyTree {
  private readonly whole: BoxTree;
  private readonly part: BoxTree;
  /** The low corner of the space that is kept, then the high one. */
  private readonly room = Float64Array.of(1, 1, 1, 0, 0, 0);
  /** False if too much is near. */
  private fits = false;
  /** Pairs of a node that is still to be copied and its place in the part. */
  private readonly stack = new Int32Array(2 * MAX_DEPTH);

  constructor(whole: BoxTree) {
    const floats = new Float32Array(MOST_WORDS);
    this.whole = whole;
    this.part = { floats, integers: new Int32Array(floats.buffer) };
  }

  /**
   * The tree to search for a sweep of a shape: this part if that holds the move, or else the whole. A step begins by asking
   * whether the walker fits where it stands, so a sweep of no length is what moves the part.
   */
  treeFor({ x, y, z, moveX, moveY, moveZ, halfX, halfY, halfZ, radius }: Sweep): BoxTree {
    const { room } = this;
    const reachX = halfX + radius + SLACK;
    const reachY = halfY + radius + SLACK;
    const reachZ = halfZ + radius + SLACK;
    const isKept =
      Math.min(x, x + moveX) - reachX >= room[0] &&
      Math.max(x, x + moveX) + reachX <= room[3] &&
      Math.min(y, y + moveY) - reachY >= room[1] &&
      Math.max(y, y + moveY) + reachY <= room[4] &&
      Math.min(z, z + moveZ) - reachZ >= room[2] &&
      Math.max(z, z + moveZ) + reachZ <= room[5];
    if (!isKept) {
      if (moveX !== 0 || moveY !== 0 || moveZ !== 0) return this.whole;
      room[0] = x - reachX - BESIDE;
      room[1] = y - reachY - BESIDE;
      room[2] = z - reachZ - ABOVE;
      room[3] = x + reachX + BESIDE;
      room[4] = y + reachY + BESIDE;
      room[5] = z + reachZ + ABOVE;
      this.copy();
    }
    return this.fits ? this.part : this.whole;
  }

  /** Copies the nodes that meet the room, without the forks that have only one such branch. */
  private copy(): void {
    const { floats, integers: source } = this.whole;
    const { integers } = this.part;
    const { room, stack } = this;
    const [lowX, lowY, lowZ, highX, highY, highZ] = [room[0], room[1], room[2], room[3], room[4], room[5]];
    let used = NODE_WORDS;
    let size = 0;
    let node = 0;
    let to = 0;
    for (;;) {
      const link = source[node + LINK];
      const first = link & ~3;
      const second = first + NODE_WORDS;
      // Bit 1 for the first branch, and 2 for the second. With `&&`, the processor would guess wrong at many comparisons.
      // prettier-ignore
      const near = link < 0 ? 0 :
        (+(floats[first] <= highX) & +(floats[first + 1] <= highY) & +(floats[first + 2] <= highZ) &
          +(floats[first + 3] >= lowX) & +(floats[first + 4] >= lowY) & +(floats[first + 5] >= lowZ)) |
        ((+(floats[second] <= highX) & +(floats[second + 1] <= highY) & +(floats[second + 2] <= highZ) &
          +(floats[second + 3] >= lowX) & +(floats[second + 4] >= lowY) & +(floats[second + 5] >= lowZ)) << 1);
      if (near === 1 || near === 2) {
        node = first + (near - 1) * NODE_WORDS;
        continue;
      }

      if (link < 0 || near === 3) copyNode(source, node, integers, to);
      // No mask meets it.
      else integers[to + CONTENTS] = 0;
      if (near === 3) {
        this.fits = used + 2 * NODE_WORDS <= MOST_WORDS;
        if (!this.fits) return;
        integers[to + LINK] = used | (link & 3);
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

function copyNode(source: Int32Array, from: number, target: Int32Array, to: number): void {
  target[to] = source[from];
  target[to + 1] = source[from + 1];
  target[to + 2] = source[from + 2];
  target[to + 3] = source[from + 3];
  target[to + 4] = source[from + 4];
  target[to + 5] = source[from + 5];
  target[to + CONTENTS] = source[from + CONTENTS];
  target[to + LINK] = source[from + LINK];
}
