import type { TraceResult } from "../trace-result.js";
import type { ModelData, Volume } from "./build-model.js";
import { readTriangle } from "./geometry.js";
import { Contact, GAP, Sweep } from "./sweep.js";
import { COUNT, findNear, LINK, MAX_DEPTH, NODE_WORDS } from "./tree.js";

/** Stands for 1 / 0 along an axis without movement. Infinity would make NaN of a distance of zero. */
const STILL = 1e30;
/** In metres: how far outside its bounds a ray may meet a triangle, by rounding. */
const RAY_MARGIN = 1e-6;

/** Finds what a sweep meets in a model. It holds only scratch space, so one serves every model. */
export class TriangleTracer {
  readonly sweep = new Sweep();
  /** The sweep's shape, standing still. */
  private readonly probe = new Sweep();
  private readonly stack = new Int32Array(MAX_DEPTH + 1);
  private readonly box = new Float64Array(6);
  private readonly nearVolumes: number[] = [];
  private readonly nearTriangles: number[] = [];
  /** The volumes that the sweep starts in. As a brush does, they let it leave. */
  private readonly left: Volume[] = [];

  /** Fills in all of `result` but its point. */
  trace(model: ModelData, mask: number, result: TraceResult): void {
    const { sweep, left } = this;
    sweep.clear();
    result.startSolid = result.allSolid = false;
    result.contents = result.surfaceFlags = 0;
    result.texture = "";
    if (model.volumes.length > 0) this.findStart(model, mask, result);
    const struck = result.allSolid ? -1 : this.search(model, mask, result);
    while (left.length > 0) left.pop();

    if (struck >= 0) {
      const piece = model.pieces[model.pieceOf[struck]];
      result.contents = piece.contents;
      result.surfaceFlags = piece.surfaceFlags;
      result.texture = piece.texture;
    }
    if (result.allSolid) sweep.clear();
    result.fraction = result.allSolid ? 0 : sweep.stop;
    // Adding to zero turns -0 into 0.
    result.normal.copy(sweep.normal).addScalar(0);
  }

  /** The contents of all the volumes that hold the sweep's start. */
  contentsAt(model: ModelData): number {
    const { probe, nearVolumes } = this;
    probe.start.copy(this.sweep.start);
    probe.half.set(0, 0, 0);
    probe.radius = 0;
    let contents = 0;
    for (let index = findNear(model.volumeTree, this.boxOfProbe(), nearVolumes) - 1; index >= 0; index--) {
      const volume = model.volumes[nearVolumes[index]];
      if (volume.contents & ~contents && this.overlaps(model, volume)) contents |= volume.contents;
    }
    return contents;
  }

  /** Finds the volumes that the sweep starts in, and whether it stays in one. */
  private findStart(model: ModelData, mask: number, result: TraceResult): void {
    const { sweep, probe, nearVolumes } = this;
    probe.start.copy(sweep.start);
    probe.half.copy(sweep.half);
    probe.radius = sweep.radius;
    for (let index = findNear(model.volumeTree, this.boxOfProbe(), nearVolumes) - 1; index >= 0; index--) {
      const volume = model.volumes[nearVolumes[index]];
      probe.start.copy(sweep.start);
      if (!(volume.contents & mask) || !this.overlaps(model, volume)) continue;
      result.startSolid = true;
      this.left.push(volume);
      probe.start.add(sweep.move);
      if (!this.overlaps(model, volume)) continue;
      result.allSolid = true;
      result.contents = volume.contents;
      return;
    }
  }

  private boxOfProbe(): Float64Array {
    const { box } = this;
    const { start, half, radius } = this.probe;
    box[0] = start.x - half.x - radius;
    box[1] = start.y - half.y - radius;
    box[2] = start.z - half.z - radius;
    box[3] = start.x + half.x + radius;
    box[4] = start.y + half.y + radius;
    box[5] = start.z + half.z + radius;
    return box;
  }

  /** Whether the probe cuts a volume's surface, or lies within it. */
  private overlaps(model: ModelData, volume: Volume): boolean {
    const { probe, nearTriangles } = this;
    const { bounds } = volume;
    const box = this.boxOfProbe();
    for (let axis = 0; axis < 3; axis++) if (box[axis] > bounds[3 + axis] || box[3 + axis] < bounds[axis]) return false;

    box[4] = bounds[4];
    let winding = 0;
    for (let index = findNear(model.tree, box, nearTriangles) - 1; index >= 0; index--) {
      if (model.pieces[model.pieceOf[nearTriangles[index]]].volume !== volume) continue;
      readTriangle(model, nearTriangles[index], probe.triangle);
      if (!probe.isRay && probe.clipShape() !== Contact.none) return true;
      winding += crossingOverhead(probe);
    }
    return winding !== 0;
  }

  /** Visits the triangles along the move, near ones first, and skips those beyond the first touch. Gives that triangle. */
  private search(model: ModelData, mask: number, result: TraceResult): number {
    const { sweep, stack, left } = this;
    const { start, move, half, radius, isRay, triangle } = sweep;
    const { pieces, pieceOf } = model;
    const { floats, integers } = model.tree;

    // Along each axis: which of a node's two bounds comes first, and how far the shape's leading side is ahead.
    const nearX = move.x < 0 ? 3 : 0;
    const nearY = move.y < 0 ? 4 : 1;
    const nearZ = move.z < 0 ? 5 : 2;
    const margin = isRay ? RAY_MARGIN : radius + GAP;
    const aheadX = move.x < 0 ? -half.x - margin : half.x + margin;
    const aheadY = move.y < 0 ? -half.y - margin : half.y + margin;
    const aheadZ = move.z < 0 ? -half.z - margin : half.z + margin;
    const perX = move.x === 0 ? STILL : 1 / move.x;
    const perY = move.y === 0 ? STILL : 1 / move.y;
    const perZ = move.z === 0 ? STILL : 1 / move.z;
    const backwards = (move.x < 0 ? 1 : 0) | (move.y < 0 ? 2 : 0) | (move.z < 0 ? 4 : 0);
    const { x, y, z } = start;

    let struck = -1;
    let limit = 1;
    stack[0] = 0;
    for (let size = 1; size > 0;) {
      const node = stack[--size];
      const inX = (floats[node + nearX] - x - aheadX) * perX;
      const outX = (floats[node + 3 - nearX] - x + aheadX) * perX;
      if (inX > limit || outX < 0) continue;
      const inZ = (floats[node + nearZ] - z - aheadZ) * perZ;
      const outZ = (floats[node + 7 - nearZ] - z + aheadZ) * perZ;
      if (inZ > limit || outZ < 0 || inZ > outX || inX > outZ) continue;
      const inY = (floats[node + nearY] - y - aheadY) * perY;
      const outY = (floats[node + 5 - nearY] - y + aheadY) * perY;
      if (inY > limit || outY < 0 || inY > outX || inY > outZ || inX > outY || inZ > outY) continue;

      const link = integers[node + LINK];
      const count = integers[node + COUNT];
      if (count < 0) {
        const swap = ((backwards >> ~count) & 1) * NODE_WORDS;
        stack[size++] = link + NODE_WORDS - swap;
        stack[size++] = link + swap;
      }
      for (let index = link; index < link + count; index++) {
        const { contents, volume } = pieces[pieceOf[index]];
        if (!(contents & mask) || (volume && left.length > 0 && left.includes(volume))) continue;
        readTriangle(model, index, triangle);
        const contact = isRay ? sweep.clipRay() : sweep.clipShape();
        if (contact === Contact.hit) {
          struck = index;
          limit = Math.min(1, sweep.time);
        } else if (contact !== Contact.none) {
          result.startSolid = true;
          result.allSolid = contact === Contact.staysInside;
          if (!result.allSolid) continue;
          result.contents = contents;
          return -1;
        }
      }
    }
    return struck;
  }
}

/** 1 or -1, by the way that it faces, if a sweep's triangle is straight above its start; otherwise 0. */
function crossingOverhead({ start, triangle: { a, b, c } }: Sweep): number {
  // Twice the area between the start and each edge, as seen from above.
  const facingA = (b.x - start.x) * (c.z - start.z) - (b.z - start.z) * (c.x - start.x);
  const facingB = (c.x - start.x) * (a.z - start.z) - (c.z - start.z) * (a.x - start.x);
  const facingC = (a.x - start.x) * (b.z - start.z) - (a.z - start.z) * (b.x - start.x);
  // A point on an edge counts as a hair to one side of it, and so belongs to just one of the edge's triangles.
  const side = Math.sign(facingA || b.z - c.z || c.x - b.x);
  if (side !== Math.sign(facingB || c.z - a.z || a.x - c.x)) return 0;
  if (side !== Math.sign(facingC || a.z - b.z || b.x - a.x)) return 0;
  const rise = facingA * (a.y - start.y) + facingB * (b.y - start.y) + facingC * (c.y - start.y);
  return rise * side >= 0 ? side : 0;
}
