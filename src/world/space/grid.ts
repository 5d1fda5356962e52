import { type Box3, Vector3 } from "three";
import type { Bucket, Placement } from "../placement.js";

/** In metres: a few walkers wide. Each layer's cells are eight times those of the last. */
const FINEST_CELL = 4;
const LAYERS = 5;
/** Cell numbers wrap around, so that a key is a small integer. Far cells that share a key cost only a comparison. */
const CELL_MASK = 1023;
/** Numbers to a member, in a bucket's `edges`. */
const EDGES = 6;

/** Entities of about one size. */
class Layer {
  readonly cell: number;
  readonly buckets = new Map<number, Bucket>();
  /** The longest sides that any member has had: how far below a box a corner may lie, and its body still meet it. */
  readonly reach = new Vector3();

  constructor(cell: number) {
    this.cell = cell;
  }

  collect(box: Box3, found: Placement[]): void {
    const { cell, reach, buckets } = this;
    const { min, max } = box;
    const lowX = Math.floor((min.x - reach.x) / cell);
    const highX = Math.floor(max.x / cell);
    const lowY = Math.floor((min.y - reach.y) / cell);
    const highY = Math.floor(max.y / cell);
    const lowZ = Math.floor((min.z - reach.z) / cell);
    const highZ = Math.floor(max.z / cell);
    const cells = (highX - lowX + 1) * (highY - lowY + 1) * (highZ - lowZ + 1);
    const extent = Math.max(highX, highY, highZ, -lowX, -lowY, -lowZ);
    const wraps = Math.max(highX - lowX, highY - lowY, highZ - lowZ) > CELL_MASK || extent > 1e9;
    if (!(cells <= buckets.size) || wraps) {
      for (const bucket of buckets.values()) collectFrom(bucket, box, found);
      return;
    }
    for (let x = lowX; x <= highX; x++) {
      for (let y = lowY; y <= highY; y++) {
        for (let z = lowZ; z <= highZ; z++) {
          const bucket = buckets.get(keyOf(x, y, z));
          if (bucket) collectFrom(bucket, box, found);
        }
      }
    }
  }
}

/** The broad phase: finds the entities near a box without looking at the others. Each is filed in one cell. */
export class Grid {
  readonly #layers = Array.from({ length: LAYERS }, (_, index) => new Layer(FINEST_CELL << (3 * index)));
  readonly #size = new Vector3();
  readonly #suspects: Placement[] = [];

  /** Notes that an entity may have moved, or is new. */
  suspect(placement: Placement): void {
    if (placement.stale) return;
    placement.stale = true;
    this.#suspects.push(placement);
  }

  remove(placement: Placement): void {
    const { bucket } = placement;
    if (!bucket) return;
    const { members, edges } = bucket;
    const last = members.pop()!;
    if (last !== placement) {
      last.bucketIndex = placement.bucketIndex;
      members[last.bucketIndex] = last;
      noteEdges(last);
    }
    edges.length = members.length * EDGES;
    if (members.length === 0) bucket.layer.delete(bucket.key);
    placement.bucket = undefined;
  }

  /** Fills `found` with the entities whose bounds meet a box. Their order depends on the past, so no rule may follow it. */
  query(box: Box3, found: Placement[]): Placement[] {
    this.refresh();
    while (found.length > 0) found.pop();
    for (const layer of this.#layers) {
      if (layer.buckets.size > 0) layer.collect(box, found);
    }
    return found;
  }

  refresh(): void {
    const suspects = this.#suspects;
    while (suspects.length > 0) {
      const placement = suspects.pop()!;
      placement.stale = false;
      if (!placement.entity.removed) this.file(placement);
    }
  }

  /** Files an entity where it is now. */
  file(placement: Placement): void {
    const { min, max } = placement.measure(placement.bounds);
    const size = this.#size.subVectors(max, min);
    const side = Math.max(size.x, size.y, size.z);
    let index = 0;
    while (index < LAYERS - 1 && side > this.#layers[index].cell) index++;
    const layer = this.#layers[index];
    // A little more, so that rounding never hides a body that only just touches.
    if (side >= 0) layer.reach.max(size.addScalar(1e-6));

    const { cell } = layer;
    const key = keyOf(Math.floor(min.x / cell), Math.floor(min.y / cell), Math.floor(min.z / cell));
    if (placement.bucket?.key !== key || placement.bucket.layer !== layer.buckets) {
      this.remove(placement);
      const bucket = layer.buckets.get(key) ?? { layer: layer.buckets, key, members: [], edges: [] };
      layer.buckets.set(key, bucket);
      placement.bucketIndex = bucket.members.push(placement) - 1;
      placement.bucket = bucket;
    }
    noteEdges(placement);
  }
}

export function oldestFirst(a: Placement, b: Placement): number {
  return a.id - b.id;
}

function keyOf(x: number, y: number, z: number): number {
  return (x & CELL_MASK) | ((y & CELL_MASK) << 10) | ((z & CELL_MASK) << 20);
}

function noteEdges({ bucket, bucketIndex, bounds: { min, max } }: Placement): void {
  const { edges } = bucket!;
  const at = bucketIndex * EDGES;
  edges[at] = min.x;
  edges[at + 1] = max.x;
  edges[at + 2] = min.z;
  edges[at + 3] = max.z;
  edges[at + 4] = min.y;
  edges[at + 5] = max.y;
}

function collectFrom({ members, edges }: Bucket, { min, max }: Box3, found: Placement[]): void {
  for (let at = 0; at < edges.length; at += EDGES) {
    const across = edges[at] <= max.x && edges[at + 1] >= min.x && edges[at + 2] <= max.z && edges[at + 3] >= min.z;
    if (across && edges[at + 4] <= max.y && edges[at + 5] >= min.y) found.push(members[at / EDGES]);
  }
}

/** Whether two boxes overlap or touch. Height, which parts the fewest, is compared last. */
export function meet(a: Box3, b: Box3): boolean {
  const across = a.min.x <= b.max.x && a.max.x >= b.min.x && a.min.z <= b.max.z && a.max.z >= b.min.z;
  return across && a.min.y <= b.max.y && a.max.y >= b.min.y;
}
