import { SKIN } from "../../level/skin.js";
import type { Bsp, BspLeaf, BspModel } from "../formats/bsp.js";
import type { PatchMesh } from "../formats/patches.js";
import { buildBoxTree, MAX_DEPTH, NODE_LAYOUT, widenTree } from "./box-tree.js";
import { Brushes } from "./brushes.js";
import { NearbyTree } from "./nearby-tree.js";
import type { Sweep } from "./sweep.js";
import { Triangles } from "./triangles.js";

const { AXIS, CHILDREN, CONTENTS, FILLS_CELL, LINK, NODE_WORDS } = NODE_LAYOUT;

/** How far outside its bounds a thing can stop a move: the skin, and a little for rounding. */
const MARGIN = SKIN + 1 / 64;

/** Stands for 1 / 0 along an axis without movement. Infinity would make NaN of a distance of zero. */
const STILL = 1e30;

/** A share of a move, so that the space it sweeps holds every box that it meets, however the two tests round. */
const ROUNDING = 1e-9;

const FEW_ITEMS = 16;
const NO_NODE = -1;

/** The brushes and patches of the world or of one sub-model, ready to be traced. In map units. */
export class CollisionModel {
  private readonly brushes: Brushes;
  private readonly triangles: Triangles;
  /** The nodes of a `BoxTree`. Its items are the brushes, then the triangles. */
  private readonly nodes: Float64Array;
  /** Only for a model with enough items to gain by it. */
  private readonly nearby: NearbyTree | undefined;
  private readonly stack = new Int32Array(MAX_DEPTH + 1);
  /** The box around the move in hand, as far as its nearest hit. */
  private readonly swept = new Float64Array(6);

  constructor(bsp: Bsp, model: BspModel, patches: ReadonlyMap<number, PatchMesh>) {
    const brushes = (this.brushes = new Brushes(bsp, model));
    const triangles = (this.triangles = new Triangles(bsp, model, patches));
    const contents = new Int32Array(brushes.count + triangles.count);
    contents.set(brushes.contents);
    contents.set(triangles.contents.subarray(0, triangles.count), brushes.count);
    const bounds = new Float32Array(contents.length * 6);
    bounds.set(brushes.bounds);
    bounds.set(triangles.bounds.subarray(0, triangles.count * 6), brushes.count * 6);
    this.nodes = widenTree(buildBoxTree(bounds, contents));
    this.nearby = contents.length > FEW_ITEMS ? new NearbyTree(this.nodes) : undefined;
  }

  /** Fills in the sweep's answer. A sweep that starts in the open also ends there. */
  trace(sweep: Sweep): void {
    sweep.mayShave = true;
    this.search(sweep);
    if (sweep.fraction < sweep.shavedFrom || sweep.fraction > sweep.shavedTo) return;
    // Something stopped the move while it was cutting through another brush's edge.
    sweep.mayShave = false;
    this.search(sweep);
  }

  /** The contents in `mask` of all the brushes that hold the sweep's start. */
  contentsAt(sweep: Sweep, mask: number): number {
    const { brushes, nodes, stack } = this;
    const { x, y, z } = sweep;
    let found = 0;
    stack[0] = 0;
    for (let size = 1; size > 0;) {
      const node = stack[--size];
      if ((nodes[node + CONTENTS] & mask & ~found) === 0) continue;
      if (x < nodes[node] || y < nodes[node + 1] || z < nodes[node + 2]) continue;
      if (x > nodes[node + 3] || y > nodes[node + 4] || z > nodes[node + 5]) continue;
      const link = nodes[node + LINK] | 0;
      if (link >= 0) {
        stack[size++] = link & CHILDREN;
        stack[size++] = (link & CHILDREN) + NODE_WORDS;
      } else if (~link < brushes.count && brushes.holds(~link, sweep)) {
        found |= brushes.contents[~link];
      }
    }
    return found & mask;
  }

  /** The same for the world, from the start's leaf. On a face that parts two leaves, that decides which side counts. */
  contentsInLeaf(sweep: Sweep, bsp: Bsp, leaf: BspLeaf): number {
    const { brushes } = this;
    let found = 0;
    for (let at = leaf.firstLeafBrush; at < leaf.firstLeafBrush + leaf.leafBrushCount; at++) {
      const brush = bsp.leafBrushes[at] - bsp.models[0].firstBrush;
      if (brush >= 0 && brush < brushes.count && brushes.holds(brush, sweep)) found |= brushes.contents[brush];
    }
    return found;
  }

  /** Visits the items along the move, near ones first, and skips whatever lies beyond the nearest hit so far. */
  private search(sweep: Sweep): void {
    const { brushes, triangles, stack, swept } = this;
    const { moveX, moveY, moveZ, mask } = sweep;
    const isRay = sweep.halfX + sweep.halfY + sweep.halfZ + sweep.radius === 0;
    const nodes = isRay || !this.nearby ? this.nodes : this.nearby.nodesFor(sweep);
    sweep.clear();

    // Along each axis: which of a node's two bounds comes first, and the shape's leading and trailing sides.
    const nearX = moveX < 0 ? 3 : 0;
    const nearY = moveY < 0 ? 4 : 1;
    const nearZ = moveZ < 0 ? 5 : 2;
    const farX = 3 - nearX;
    const farY = 5 - nearY;
    const farZ = 7 - nearZ;
    const reachX = (sweep.halfX + sweep.radius + MARGIN) * (moveX < 0 ? -1 : 1);
    const reachY = (sweep.halfY + sweep.radius + MARGIN) * (moveY < 0 ? -1 : 1);
    const reachZ = (sweep.halfZ + sweep.radius + MARGIN) * (moveZ < 0 ? -1 : 1);
    const leadX = sweep.x + reachX;
    const leadY = sweep.y + reachY;
    const leadZ = sweep.z + reachZ;
    const trailX = sweep.x - reachX;
    const trailY = sweep.y - reachY;
    const trailZ = sweep.z - reachZ;
    const perX = moveX === 0 ? STILL : 1 / moveX;
    const perY = moveY === 0 ? STILL : 1 / moveY;
    const perZ = moveZ === 0 ? STILL : 1 / moveZ;
    // Shifted right by an axis, this has the bit NODE_WORDS set if the move runs backwards along that axis.
    const backwards = ((moveX < 0 ? 1 : 0) | (moveY < 0 ? 2 : 0) | (moveZ < 0 ? 4 : 0)) * NODE_WORDS;

    swept[nearX] = trailX;
    swept[nearY] = trailY;
    swept[nearZ] = trailZ;
    let limit = 1;
    let size = 1;
    stack[0] = 0;
    for (;;) {
      swept[farX] = leadX + moveX * (limit + ROUNDING);
      swept[farY] = leadY + moveY * (limit + ROUNDING);
      swept[farZ] = leadZ + moveZ * (limit + ROUNDING);
      // This finds the next item. It calls nothing, so that the engine checks its arrays once and not for each node.
      let link: number;
      for (let next = NO_NODE; ;) {
        if (next === NO_NODE && size === 0) return;
        const node = next === NO_NODE ? stack[--size] : next;
        next = NO_NODE;
        // A node's offset has its low bits clear, so `|` adds, with no check for overflow.
        link = nodes[node | LINK] | 0;
        if (link < 0 || (link & FILLS_CELL) === 0) {
          const inX = (nodes[node | nearX] - leadX) * perX;
          if (inX > limit) continue;
          const outX = (nodes[node | farX] - trailX) * perX;
          if (outX < 0) continue;
          const inY = (nodes[node | nearY] - leadY) * perY;
          if (inY > limit || inY > outX) continue;
          const outY = (nodes[node | farY] - trailY) * perY;
          if (outY < 0 || outY < inX) continue;
          const inZ = (nodes[node | nearZ] - leadZ) * perZ;
          if (inZ > limit || inZ > outX || inZ > outY) continue;
          const outZ = (nodes[node | farZ] - trailZ) * perZ;
          if (outZ < 0 || outZ < inX || outZ < inY || (nodes[node | CONTENTS] & mask) === 0) continue;
          if (link < 0) break;
        }

        const axis = link & AXIS;
        const first = link & CHILDREN;
        const second = (first + NODE_WORDS) | 0;
        const reachesSecond = nodes[second | axis] <= swept[axis + 3];
        if (nodes[first | (axis + 3)] < swept[axis]) {
          if (reachesSecond) next = second;
        } else if (!reachesSecond) {
          next = first;
        } else {
          const swap = (backwards >> axis) & NODE_WORDS;
          next = (first + swap) | 0;
          stack[size++] = second - swap;
        }
      }
      if (~link < brushes.count) brushes.clip(~link, sweep);
      else if (isRay) triangles.clipRay(~link - brushes.count, sweep);
      else triangles.clipShape(~link - brushes.count, sweep);
      if (sweep.allSolid) return;
      limit = sweep.fraction;
    }
  }
}
