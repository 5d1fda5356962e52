import { type Box3, Vector3 } from "three";
import type { Bucket, Placement } from "../placement.js";

/** In metres: a few walkers wide. Each layer's cells are eight times those of the last. */
const FINEST_CELL = 4;
const LAYERS = 5;
/** Levels are mostly flat, so a cell is this many times as tall as it is wide. */
const TALLNESS = 2;
/** Cell numbers wrap around, so that a key is a small integer. Far cells that share a key cost only a comparison. */
const CELL_MASK = 1023;
/** Numbers to a member, in a bucket's `edges`. */
const EDGES = 6;
/** A layer's table has at least this many slots for each bucket, so that most empty cells are told at a glance. */
const SLOTS_A_BUCKET = 8;

/** Entities of about one size. Its buckets are in a hash table of its own, which is several times as quick as a `Map`. */
class Layer {
  readonly cell: number;
  readonly buckets: Bucket[] = [];
  /** The longest sides that any member has had: how far below a box a corner may lie, and its body still meet it. */
  readonly reach = new Vector3();
  /** Each slot starts a chain of buckets. Their number is a power of two. */
  #slots: (Bucket | undefined)[] = [undefined];

  constructor(cell: number) {
    this.cell = cell;
  }

  collect(box: Box3, found: Placement[]): void {
    const { reach, buckets } = this;
    const { min, max } = box;
    const across = 1 / this.cell;
    const up = across / TALLNESS;
    const lowX = Math.floor((min.x - reach.x) * across);
    const highX = Math.floor(max.x * across);
    const lowY = Math.floor((min.y - reach.y) * up);
    const highY = Math.floor(max.y * up);
    const lowZ = Math.floor((min.z - reach.z) * across);
    const highZ = Math.floor(max.z * across);
    const cells = (highX - lowX + 1) * (highY - lowY + 1) * (highZ - lowZ + 1);
    const isNearOrigin = Math.abs(lowX) + Math.abs(lowY) + Math.abs(lowZ) < 1e9;
    const wraps = highX - lowX > CELL_MASK || highY - lowY > CELL_MASK || highZ - lowZ > CELL_MASK;
    if (!(cells <= buckets.length && isNearOrigin) || wraps) {
      for (let index = 0; index < buckets.length; index++) collectFrom(buckets[index], box, found);
      return;
    }
    for (let x = lowX | 0; x <= highX; x++) {
      for (let y = lowY | 0; y <= highY; y++) {
        for (let z = lowZ | 0; z <= highZ; z++) {
          const bucket = this.#find(keyOf(x, y, z));
          if (bucket) collectFrom(bucket, box, found);
        }
      }
    }
  }

  /** The key of the cell that a corner lies in. */
  keyAt({ x, y, z }: Vector3): number {
    const across = 1 / this.cell;
    return keyOf(Math.floor(x * across), Math.floor(y * (across / TALLNESS)), Math.floor(z * across));
  }

  /** Makes the bucket if there is none. */
  open(key: number, layer: number): Bucket {
    const known = this.#find(key);
    if (known) return known;
    const { buckets } = this;
    const bucket = { layer, key, index: buckets.length, next: undefined, members: [], edges: [] };
    buckets.push(bucket);
    if (buckets.length * SLOTS_A_BUCKET <= this.#slots.length) {
      this.#chain(bucket);
    } else {
      this.#slots = Array.from({ length: this.#slots.length * SLOTS_A_BUCKET });
      for (const each of buckets) this.#chain(each);
    }
    return bucket;
  }

  close(bucket: Bucket): void {
    const last = this.buckets.pop()!;
    if (last !== bucket) this.buckets[(last.index = bucket.index)] = last;
    const slot = this.#slotOf(bucket.key);
    if (this.#slots[slot] === bucket) this.#slots[slot] = bucket.next;
    for (let each = this.#slots[slot]; each; each = each.next) if (each.next === bucket) each.next = bucket.next;
  }

  #chain(bucket: Bucket): void {
    const slot = this.#slotOf(bucket.key);
    bucket.next = this.#slots[slot];
    this.#slots[slot] = bucket;
  }

  #find(key: number): Bucket | undefined {
    let bucket = this.#slots[this.#slotOf(key)];
    while (bucket !== undefined && bucket.key !== key) bucket = bucket.next;
    return bucket;
  }

  #slotOf(key: number): number {
    const mixed = Math.imul(key, 0x9e3779b1);
    return (mixed ^ (mixed >>> 16)) & (this.#slots.length - 1);
  }
}

/** The broad phase: finds the entities near a box without looking at the others. Each is filed in one cell. */
export class Grid {
  /** Those with a `touch` handler have the first half to themselves, so that a crowd can look for them alone. */
  readonly #layers = Array.from({ length: 2 * LAYERS }, (_, at) => new Layer(FINEST_CELL << (3 * (at % LAYERS))));
  readonly #suspects: Placement[] = [];

  /** Notes that an entity may have moved, or is new. */
  suspect(placement: Placement): void {
    placement.edits++;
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
      for (let at = 0; at < EDGES; at++) edges[last.bucketIndex * EDGES + at] = edges[members.length * EDGES + at];
    }
    if (members.length === 0) this.#layers[bucket.layer].close(bucket);
    placement.bucket = undefined;
  }

  /** Fills `found` with the entities whose bounds meet a box. Their order depends on the past, so no rule may follow it. */
  query(box: Box3, found: Placement[]): Placement[] {
    return this.#search(2 * LAYERS, box, found);
  }

  /** The same, among those with a `touch` handler. */
  queryTouchers(box: Box3, found: Placement[]): Placement[] {
    return this.#search(LAYERS, box, found);
  }

  refresh(): void {
    const suspects = this.#suspects;
    while (suspects.length > 0) {
      const placement = suspects.pop()!;
      placement.stale = false;
      if (placement.entity.removed) continue;
      this.#file(placement, measure(placement));
    }
  }

  /** Files an entity by any box that holds its body. Most tumbling bodies move on before anything has come near. */
  fileRoughly(placement: Placement, room: Box3): void {
    placement.edits++;
    placement.isRough = true;
    this.#file(placement, room);
  }

  /** Fills in the box that an entity is filed by, rough or not. False if the entity is removed. */
  readFiledBox(placement: Placement, { min, max }: Box3): boolean {
    this.refresh();
    if (!placement.bucket) return false;
    const { edges } = placement.bucket;
    const at = placement.bucketIndex * EDGES;
    min.x = edges[at];
    max.x = edges[at + 1];
    min.z = edges[at + 2];
    max.z = edges[at + 3];
    min.y = edges[at + 4];
    max.y = edges[at + 5];
    return true;
  }

  #file(placement: Placement, box: Box3): void {
    const { min, max } = box;
    const sizeX = max.x - min.x;
    const sizeY = max.y - min.y;
    const sizeZ = max.z - min.z;
    const side = Math.max(sizeX, sizeY, sizeZ);
    let index = placement.feelsTouch ? 0 : LAYERS;
    for (const last = index + LAYERS - 1; index < last && side > this.#layers[index].cell;) index++;
    const layer = this.#layers[index];
    const { reach } = layer;
    // A little more, so that rounding never hides a body that only just touches.
    if (sizeX + 1e-6 > reach.x) reach.x = sizeX + 1e-6;
    if (sizeY + 1e-6 > reach.y) reach.y = sizeY + 1e-6;
    if (sizeZ + 1e-6 > reach.z) reach.z = sizeZ + 1e-6;

    const key = layer.keyAt(min);
    if (placement.bucket?.key !== key || placement.bucket.layer !== index) {
      this.remove(placement);
      placement.bucket = layer.open(key, index);
      placement.bucketIndex = placement.bucket.members.push(placement) - 1;
    }
    noteEdges(placement, box);
  }

  #search(layers: number, box: Box3, found: Placement[]): Placement[] {
    this.refresh();
    while (found.length > 0) found.pop();
    for (let index = 0; index < layers; index++) {
      const layer = this.#layers[index];
      if (layer.buckets.length > 0) layer.collect(box, found);
    }
    return found;
  }
}

export function oldestFirst(a: Placement, b: Placement): number {
  return a.id - b.id;
}

function keyOf(x: number, y: number, z: number): number {
  return (x & CELL_MASK) | ((y & CELL_MASK) << 10) | ((z & CELL_MASK) << 20);
}

function noteEdges({ bucket, bucketIndex }: Placement, { min, max }: Box3): void {
  const { edges } = bucket!;
  const at = bucketIndex * EDGES;
  edges[at] = min.x;
  edges[at + 1] = max.x;
  edges[at + 2] = min.z;
  edges[at + 3] = max.z;
  edges[at + 4] = min.y;
  edges[at + 5] = max.y;
}

function measure(placement: Placement): Box3 {
  placement.isRough = false;
  return placement.measure(placement.bounds);
}

/** It stays in its bucket, whose reach covers the rough bounds and so the true ones. */
function meetsOnceMeasured(placement: Placement, box: Box3): boolean {
  noteEdges(placement, measure(placement));
  return meet(placement.bounds, box);
}

function collectFrom({ members, edges }: Bucket, box: Box3, found: Placement[]): void {
  const { min, max } = box;
  const { x: west, z: north } = min;
  const { x: east, z: south } = max;
  for (let index = 0; index < members.length; index++) {
    const at = index * EDGES;
    // With `&&`, the processor would guess wrong at each of the four.
    const across =
      +(edges[at] <= east) & +(edges[at + 1] >= west) & +(edges[at + 2] <= south) & +(edges[at + 3] >= north);
    if (across === 0 || !(edges[at + 4] <= max.y && edges[at + 5] >= min.y)) continue;
    const member = members[index];
    if (!member.isRough || meetsOnceMeasured(member, box)) found.push(member);
  }
}

/** Whether two boxes overlap or touch. Height, which parts the fewest, is compared last. */
export function meet(a: Box3, b: Box3): boolean {
  const across = a.min.x <= b.max.x && a.max.x >= b.min.x && a.min.z <= b.max.z && a.max.z >= b.min.z;
  return across && a.min.y <= b.max.y && a.max.y >= b.min.y;
}
