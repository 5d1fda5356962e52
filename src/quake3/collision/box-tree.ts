import { emptyBox, growBox, halfArea } from "../../level/packed-boxes.js";

/** Words a node: its low corner and high corner as floats, then its contents and its link as integers. */
export const NODE_WORDS = 8;
export const CONTENTS = 6;
export const LINK = 7;
/** The parts of a fork's link. `FILLS_CELL` is set only by `widenTree`. */
const AXIS = 3;
const FILLS_CELL = 4;
const CHILDREN = ~7;
/** For a hot loop's module to copy from. The engine folds a module's own constants, but looks an import up at each use. */
export const NODE_LAYOUT = { NODE_WORDS, CONTENTS, LINK, AXIS, FILLS_CELL, CHILDREN } as const;

/** Candidate splits along an axis. More make the build slower and the tree hardly better. */
const BINS = 12;

/** Below this depth, items are simply halved, so that no input makes a deep tree. */
const SMART_DEPTH = 48;

/** The share of its cell's surface from which a fork's box turns away too few moves to be worth testing. */
const NEARLY_ALL = 0.9;

/** No tree is deeper: halving ends within 32 levels. */
export const MAX_DEPTH = SMART_DEPTH + 32;

/**
 * A bounding volume hierarchy in one buffer, root first. A leaf's link is `~item`. Any other link is the offset of
 * two neighbouring children plus the axis, 0 to 2, along which the first lies before the second.
 */
export interface BoxTree {
  readonly floats: Float32Array;
  readonly integers: Int32Array;
}

/** Builds the tree over items with six bounds each. A node's contents are those of all the items under it. */
export function buildBoxTree(bounds: Float32Array, contents: Int32Array): BoxTree {
  const builder = new Builder(bounds, contents);
  if (contents.length > 0) builder.build(0, 0, contents.length, 0);
  return { floats: builder.floats, integers: builder.integers };
}

/**
 * The same words, each as a double. It takes twice the memory, and a trace through it a tenth less time.
 *
 * A search tests a child against one side of its box, the one that faces its sibling. The child's cell is the last box
 * that was tested whole, less what such sides have cut off since. A fork that `FILLS_CELL` needs no further test.
 */
export function widenTree({ floats, integers }: BoxTree): Float64Array {
  const nodes = new Float64Array(floats);
  for (let node = 0; node < nodes.length; node += NODE_WORDS) {
    nodes[node + CONTENTS] = integers[node + CONTENTS];
    nodes[node + LINK] = integers[node + LINK];
  }
  if (nodes.length > NODE_WORDS) markFullCells(nodes, floats);
  return nodes;
}

function markFullCells(nodes: Float64Array, boxes: Float32Array): void {
  // The cell of the node in hand at each depth. The root's is a box that nothing fills.
  const cells = new Float32Array((MAX_DEPTH + 2) * 6).fill(Infinity, 3, 6);
  const visit = (node: number, cell: number): void => {
    const link = nodes[node + LINK];
    if (link < 0) return;
    if (halfArea(boxes, node) > NEARLY_ALL * halfArea(cells, cell)) nodes[node + LINK] |= FILLS_CELL;
    else for (let side = 0; side < 6; side++) cells[cell + side] = boxes[node + side];
    for (let second = 0; second < 2; second++) {
      const child = (link & CHILDREN) + second * NODE_WORDS;
      const inner = (link & AXIS) + (second ? 0 : 3);
      for (let side = 0; side < 6; side++) cells[cell + 6 + side] = cells[cell + side];
      cells[cell + 6 + inner] = boxes[child + inner];
      visit(child, cell + 6);
    }
  };
  visit(0, 0);
}

class Builder {
  readonly floats: Float32Array;
  readonly integers: Int32Array;
  private readonly bounds: Float32Array;
  private readonly contents: Int32Array;
  private readonly order: Int32Array;
  private nextNode = NODE_WORDS;
  /** The axis of the latest split. */
  private axis = 0;
  private readonly binBounds = new Float32Array(BINS * 6);
  private readonly binCounts = new Int32Array(BINS);
  private readonly costsAbove = new Float64Array(BINS);
  private readonly running = new Float32Array(6);

  constructor(bounds: Float32Array, contents: Int32Array) {
    this.bounds = bounds;
    this.contents = contents;
    this.order = contents.map((_, item) => item);
    this.floats = new Float32Array(Math.max(1, contents.length * 2 - 1) * NODE_WORDS);
    this.integers = new Int32Array(this.floats.buffer);
  }

  build(node: number, start: number, end: number, depth: number): void {
    const { floats, integers } = this;
    emptyBox(floats, node);
    if (end - start === 1) {
      const item = this.order[start];
      growBox(floats, node, this.bounds, item * 6);
      integers[node + CONTENTS] = this.contents[item];
      integers[node + LINK] = ~item;
      return;
    }
    const middle = depth < SMART_DEPTH ? this.split(start, end) : (start + end) >> 1;
    const first = this.nextNode;
    const second = first + NODE_WORDS;
    this.nextNode += 2 * NODE_WORDS;
    integers[node + LINK] = first + this.axis;
    this.build(first, start, middle, depth + 1);
    this.build(second, middle, end, depth + 1);
    growBox(floats, node, floats, first);
    growBox(floats, node, floats, second);
    integers[node + CONTENTS] = integers[first + CONTENTS] | integers[second + CONTENTS];
  }

  /** Parts the items where the sum of each side's surface area times its count is least. Returns the boundary. */
  private split(start: number, end: number): number {
    const { bounds, order, binBounds, binCounts, costsAbove, running } = this;
    const bins = Math.min(BINS, end - start);
    let leastCost = Infinity;
    let boundary = 0;

    for (let axis = 0; axis < 3; axis++) {
      // Centres are kept doubled, as the sum of both bounds.
      let low = Infinity;
      let high = -Infinity;
      for (let index = start; index < end; index++) {
        const centre = bounds[order[index] * 6 + axis] + bounds[order[index] * 6 + 3 + axis];
        if (centre < low) low = centre;
        if (centre > high) high = centre;
      }
      if (!(high > low)) continue;

      const scale = bins / (high - low);
      for (let bin = 0; bin < bins; bin++) {
        binCounts[bin] = 0;
        emptyBox(binBounds, bin * 6);
      }
      for (let index = start; index < end; index++) {
        const at = order[index] * 6;
        const bin = Math.min(bins - 1, ((bounds[at + axis] + bounds[at + 3 + axis] - low) * scale) | 0);
        binCounts[bin]++;
        growBox(binBounds, bin * 6, bounds, at);
      }

      emptyBox(running, 0);
      for (let bin = bins - 1, count = 0; bin > 0; bin--) {
        growBox(running, 0, binBounds, bin * 6);
        count += binCounts[bin];
        costsAbove[bin] = halfArea(running) * count;
      }
      emptyBox(running, 0);
      for (let bin = 1, count = 0; bin < bins; bin++) {
        growBox(running, 0, binBounds, (bin - 1) * 6);
        count += binCounts[bin - 1];
        const cost = halfArea(running) * count + costsAbove[bin];
        if (!(cost < leastCost)) continue;
        leastCost = cost;
        boundary = low + bin / scale;
        this.axis = axis;
      }
    }

    let middle = start;
    for (let index = start; index < end; index++) {
      const item = order[index];
      if (bounds[item * 6 + this.axis] + bounds[item * 6 + 3 + this.axis] >= boundary) continue;
      order[index] = order[middle];
      order[middle++] = item;
    }
    return middle > start && middle < end ? middle : (start + end) >> 1;
  }
}
