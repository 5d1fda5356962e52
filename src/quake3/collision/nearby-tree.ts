/**
 * A walker's step is several short traces around one place. This keeps the part of a `BoxTree` that lies there, so that
 * only the first of them goes down the whole tree. The part has the tree's own forks, so a search meets the same items
 * in the same order, and gives the same answer.
 */
import { type BoxTree, CONTENTS, LINK, NODE_WORDS } from "./box-tree.js";
import type { Sweep } from "./sweep.js";

/** In map units: the longest move that is worth it, and how far beside and above a move the kept part reaches. */
const SHORT_MOVE = 24;
const BESIDE = 8;
const ABOVE = 24;
/** More than any margin of a search. */
const SLACK = 1;
const MOST_WORDS = 256 * NODE_WORDS;

export class NearbyTree implements BoxTree {
  readonly floats = new Float32Array(MOST_WORDS);
  readonly integers = new Int32Array(this.floats.buffer);
  private readonly whole: BoxTree;
  /** The low corner of the space that is kept, then the high one. */
  private readonly room = Float64Array.of(1, 1, 1, 0, 0, 0);
  /** Past `MOST_WORDS`, too much is near. */
  private used = 0;

  constructor(whole: BoxTree) {
    this.whole = whole;
  }

  /** The tree to search for a sweep of a shape: this part if the move is short, or else the whole. */
  treeFor({ x, y, z, moveX, moveY, moveZ, halfX, halfY, halfZ, radius }: Sweep): BoxTree {
    if (Math.abs(moveX) + Math.abs(moveY) + Math.abs(moveZ) > SHORT_MOVE) return this.whole;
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
      room[0] = lowX - BESIDE;
      room[1] = lowY - BESIDE;
      room[2] = lowZ - ABOVE;
      room[3] = highX + BESIDE;
      room[4] = highY + BESIDE;
      room[5] = highZ + ABOVE;
      this.used = NODE_WORDS;
      if (this.isNear(0)) this.copy(0, 0);
      else this.integers[CONTENTS] = 0;
    }
    return this.used <= MOST_WORDS ? this : this.whole;
  }

  /** Copies the near part of a near node, without the forks that have only one near branch. */
  private copy(from: number, to: number): void {
    const source = this.whole.integers;
    const { integers } = this;
    let node = from;
    let link = source[node + LINK];
    for (; link >= 0; link = source[node + LINK]) {
      const first = link & ~3;
      const isFirstNear = this.isNear(first);
      const isSecondNear = this.isNear(first + NODE_WORDS);
      if (isFirstNear && isSecondNear) break;
      if (!isFirstNear && !isSecondNear) {
        // No mask meets it.
        integers[to + CONTENTS] = 0;
        return;
      }
      node = isFirstNear ? first : first + NODE_WORDS;
    }
    for (let word = 0; word < NODE_WORDS; word++) integers[to + word] = source[node + word];
    if (link < 0) return;

    const children = this.used;
    this.used += 2 * NODE_WORDS;
    if (this.used > MOST_WORDS) return;
    integers[to + LINK] = children | (link & 3);
    this.copy(link & ~3, children);
    this.copy((link & ~3) + NODE_WORDS, children + NODE_WORDS);
  }

  private isNear(node: number): boolean {
    const { floats } = this.whole;
    const { room } = this;
    const isAcross = floats[node] <= room[3] && floats[node + 3] >= room[0] && floats[node + 1] <= room[4];
    return isAcross && floats[node + 4] >= room[1] && floats[node + 2] <= room[5] && floats[node + 5] >= room[2];
  }
}
