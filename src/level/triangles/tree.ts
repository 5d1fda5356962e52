import { emptyBox, growBox, halfArea } from "../packed-boxes.js";

/** Words a node: its low corner and high corner as floats, then its link and its count as integers. */
export const NODE_WORDS = 8;
export const LINK = 6;
export const COUNT = 7;

const LEAF_ITEMS = 4;
/** Candidate splits along a node's longest axis. */
const BINS = 8;
/** Below this depth, items are simply halved, so that no input makes a deep tree. */
const SMART_DEPTH = 48;
/** No tree is deeper: halving ends within 32 levels. */
export const MAX_DEPTH = SMART_DEPTH + 32;

/**
 * A bounding volume hierarchy for millions of items, root first. A leaf has a count of 0 or more items, which lie
 * together from its link on. Any other node links to two neighbouring children, and its count is `~axis`, along which
 * the first lies before the second.
 */
export interface Tree {
  readonly floats: Float32Array;
  readonly integers: Int32Array;
}

/** Builds the tree over items with six bounds each, which it sorts. `order` gives the item that each place now holds. */
export function buildTree(bounds: Float32Array): { tree: Tree; order: Uint32Array } {
  const builder = new Builder(bounds);
  builder.build(0, 0, builder.order.length, 0);
  const floats = builder.floats.slice(0, builder.used);
  return { tree: { floats, integers: new Int32Array(floats.buffer) }, order: builder.order };
}

const waiting = new Int32Array(MAX_DEPTH + 1);

/** Puts the places of the items that may meet a packed box at the start of `found`, and gives their number. It stops at about `most`. */
export function findNear({ floats, integers }: Tree, box: Float64Array, found: number[], most = Infinity): number {
  let count = 0;
  waiting[0] = 0;
  for (let size = 1; size > 0 && count < most;) {
    const node = waiting[--size];
    if (box[3] < floats[node] || box[4] < floats[node + 1] || box[5] < floats[node + 2]) continue;
    if (box[0] > floats[node + 3] || box[1] > floats[node + 4] || box[2] > floats[node + 5]) continue;
    const link = integers[node + LINK];
    const items = integers[node + COUNT];
    for (let item = link; item < link + items; item++) found[count++] = item;
    if (items >= 0) continue;
    waiting[size++] = link + NODE_WORDS;
    waiting[size++] = link;
  }
  return count;
}

class Builder {
  readonly order: Uint32Array;
  floats: Float32Array;
  used = NODE_WORDS;
  private integers: Int32Array;
  private readonly bounds: Float32Array;
  /** The axis of the latest split, and the least and greatest centres along it. Centres are kept doubled. */
  private axis = 0;
  private low = 0;
  private high = 0;
  private readonly binBounds = new Float32Array(BINS * 6);
  private readonly binCounts = new Int32Array(BINS);
  private readonly costsAbove = new Float64Array(BINS);
  private readonly running = new Float32Array(6);

  constructor(bounds: Float32Array) {
    this.bounds = bounds;
    this.order = new Uint32Array(bounds.length / 6);
    for (let item = 0; item < this.order.length; item++) this.order[item] = item;
    // Enough for nearly every tree, whose leaves hold more than two items each.
    this.floats = new Float32Array((this.order.length + 1) * NODE_WORDS);
    this.integers = new Int32Array(this.floats.buffer);
  }

  build(node: number, start: number, end: number, depth: number): void {
    emptyBox(this.floats, node);
    if (end - start <= LEAF_ITEMS) {
      for (let item = start; item < end; item++) growBox(this.floats, node, this.bounds, item * 6);
      this.integers[node + LINK] = start;
      this.integers[node + COUNT] = end - start;
      return;
    }
    const middle = depth < SMART_DEPTH ? this.split(start, end) : (start + end) >> 1;
    const first = this.addChildren();
    this.integers[node + LINK] = first;
    this.integers[node + COUNT] = ~this.axis;
    this.build(first, start, middle, depth + 1);
    this.build(first + NODE_WORDS, middle, end, depth + 1);
    growBox(this.floats, node, this.floats, first);
    growBox(this.floats, node, this.floats, first + NODE_WORDS);
  }

  private addChildren(): number {
    this.used += 2 * NODE_WORDS;
    if (this.used > this.floats.length) {
      const integers = new Int32Array(this.used * 2);
      integers.set(this.integers);
      this.integers = integers;
      this.floats = new Float32Array(integers.buffer);
    }
    return this.used - 2 * NODE_WORDS;
  }

  /** Sorts the items into two sides, and gives the boundary. */
  private split(start: number, end: number): number {
    this.chooseAxis(start, end);
    if (!(this.high > this.low)) return (start + end) >> 1;
    const { bounds, axis, low, high } = this;
    const bin = end - start > 2 * BINS ? this.chooseBin(start, end) : BINS / 2;
    const boundary = low + ((high - low) * bin) / BINS;

    let middle = start;
    for (let last = end - 1; middle <= last;) {
      if (bounds[middle * 6 + axis] + bounds[middle * 6 + 3 + axis] < boundary) middle++;
      else if (bounds[last * 6 + axis] + bounds[last * 6 + 3 + axis] >= boundary) last--;
      else this.swap(middle++, last--);
    }
    return middle > start && middle < end ? middle : (start + end) >> 1;
  }

  /** Takes the axis along which the items' centres spread most. */
  private chooseAxis(start: number, end: number): void {
    const { bounds, running } = this;
    emptyBox(running, 0);
    for (let at = start * 6; at < end * 6; at += 6) {
      for (let axis = 0; axis < 3; axis++) {
        const centre = bounds[at + axis] + bounds[at + 3 + axis];
        if (centre < running[axis]) running[axis] = centre;
        if (centre > running[3 + axis]) running[3 + axis] = centre;
      }
    }
    this.low = this.high = 0;
    for (let axis = 0; axis < 3; axis++) {
      if (running[3 + axis] - running[axis] <= this.high - this.low) continue;
      this.axis = axis;
      this.low = running[axis];
      this.high = running[3 + axis];
    }
  }

  /** The bin before which the sum of each side's surface area times its count is least. */
  private chooseBin(start: number, end: number): number {
    const { bounds, binBounds, binCounts, costsAbove, running, axis, low } = this;
    const scale = BINS / (this.high - low);
    binCounts.fill(0);
    for (let bin = 0; bin < BINS; bin++) emptyBox(binBounds, bin * 6);
    for (let at = start * 6; at < end * 6; at += 6) {
      const place = ((bounds[at + axis] + bounds[at + 3 + axis] - low) * scale) | 0;
      const bin = Math.max(0, Math.min(BINS - 1, place));
      binCounts[bin]++;
      growBox(binBounds, bin * 6, bounds, at);
    }

    emptyBox(running, 0);
    for (let bin = BINS - 1, count = 0; bin > 0; bin--) {
      growBox(running, 0, binBounds, bin * 6);
      count += binCounts[bin];
      costsAbove[bin] = halfArea(running) * count;
    }
    emptyBox(running, 0);
    let best = BINS / 2;
    for (let bin = 1, count = 0, least = Infinity; bin < BINS; bin++) {
      growBox(running, 0, binBounds, (bin - 1) * 6);
      count += binCounts[bin - 1];
      const cost = halfArea(running) * count + costsAbove[bin];
      if (!(cost < least)) continue;
      least = cost;
      best = bin;
    }
    return best;
  }

  /** The bounds move with their items, so that each pass reads memory in order. */
  private swap(one: number, other: number): void {
    const { bounds, order } = this;
    const item = order[one];
    order[one] = order[other];
    order[other] = item;
    for (let part = 0; part < 6; part++) {
      const bound = bounds[one * 6 + part];
      bounds[one * 6 + part] = bounds[other * 6 + part];
      bounds[other * 6 + part] = bound;
    }
  }
}
