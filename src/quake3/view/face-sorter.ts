import { Vector3, type Box3, type Material } from "three";
import type { FaceTable, IndexArray } from "./level-geometry.js";
import type { Viewpoint } from "./viewpoint.js";
import type { VisibleFaces } from "./visible-faces.js";

/**
 * Each batch is cut into pieces: eight wedges around the cluster, and the faces too near to lie in one.
 * A camera sees neighbouring wedges, and those are neighbours in the index buffer, so one call draws them.
 */
const WEDGES = 8;
export const PIECES = WEDGES + 1;
/** Steps of distance within a piece. They widen with the square root, and the last begins at 107 metres. */
const RINGS = 32;
const RINGS_PER_ROOT_METRE = 3;
/** By the sign of z, the sign of x, and whether z is the larger: the wedges in order around the circle. */
const WEDGE_ORDER = [0, 1, 3, 2, 7, 6, 4, 5];

/** What a cluster may see, ready to draw. */
export interface SortedFaces {
  indices: IndexArray;
  /** Where each piece of each batch starts in `indices`, and then where the last ends. */
  starts: Uint32Array;
  /** Six numbers around each piece that is not empty. */
  boxes: Float32Array;
}

/** Orders faces by batch, piece and distance with a counting sort, and without allocating. */
export class FaceSorter {
  readonly #table: FaceTable;
  readonly #visible: VisibleFaces;
  readonly #backToFront: boolean[];
  readonly #bucketOfFace: Uint32Array;
  readonly #buckets: Uint32Array;
  readonly #center = new Vector3();
  readonly #size = new Vector3();

  constructor(table: FaceTable, visible: VisibleFaces, materials: readonly Material[]) {
    this.#table = table;
    this.#visible = visible;
    this.#backToFront = materials.map((material) => material.transparent);
    this.#bucketOfFace = new Uint32Array(visible.list.length);
    this.#buckets = new Uint32Array(materials.length * PIECES * RINGS);
  }

  /** Fills `target` with what a cluster sees. Outside the map, faces are sorted around the middle of `world`. */
  sort(cluster: number, world: Box3, target: SortedFaces): void {
    const bounds = this.#visible.boundsOf(cluster);
    (bounds ?? world).getCenter(this.#center);
    if (bounds) bounds.getSize(this.#size);
    else this.#size.set(0, 0, 0);

    const count = this.#visible.gather(cluster);
    this.#classify(count, target.boxes);
    this.#accumulate(target.starts);
    this.#copy(count, target.indices);
  }

  /** The batches that have a face in view. This is stricter than a test of their pieces, and slower. */
  batchesSeenFrom(viewpoint: Viewpoint): Set<number> {
    const { boxes, batch } = this.#table;
    const faces = this.#visible.list.subarray(0, this.#visible.gather(viewpoint.cluster));
    const seen = faces.filter((face) => viewpoint.sees(boxes, face * 6));
    return new Set(seen.map((face) => batch[face]));
  }

  #classify(count: number, pieceBoxes: Float32Array): void {
    const { boxes, batch: batches, indexCount } = this.#table;
    const { list } = this.#visible;
    const { x: centerX, y: centerY, z: centerZ } = this.#center;
    const reach = Math.max(this.#size.x, this.#size.z) / 2;
    const buckets = this.#buckets.fill(0);
    for (let at = 0; at < pieceBoxes.length; at++) pieceBoxes[at] = at % 6 < 3 ? Infinity : -Infinity;

    for (let index = 0; index < count; index++) {
      const face = list[index];
      const box = face * 6;
      const x = (boxes[box] + boxes[box + 3]) / 2 - centerX;
      const y = (boxes[box + 1] + boxes[box + 4]) / 2 - centerY;
      const z = (boxes[box + 2] + boxes[box + 5]) / 2 - centerZ;
      const width = Math.max(boxes[box + 3] - boxes[box], boxes[box + 5] - boxes[box + 2]);
      const isNear = Math.max(Math.abs(x), Math.abs(z)) < reach + width;
      const wedge = WEDGE_ORDER[(z < 0 ? 4 : 0) + (x < 0 ? 2 : 0) + (Math.abs(z) > Math.abs(x) ? 1 : 0)];
      const distance = Math.sqrt(x * x + y * y + z * z);
      const ring = Math.min(Math.sqrt(distance) * RINGS_PER_ROOT_METRE, RINGS - 1) | 0;

      const batch = batches[face];
      const nearFirst = (isNear ? 0 : wedge + 1) * RINGS + ring;
      const bucket = batch * PIECES * RINGS + (this.#backToFront[batch] ? PIECES * RINGS - 1 - nearFirst : nearFirst);
      this.#bucketOfFace[index] = bucket;
      buckets[bucket] += indexCount[face];

      const piece = Math.floor(bucket / RINGS) * 6;
      for (let axis = 0; axis < 3; axis++) {
        if (boxes[box + axis] < pieceBoxes[piece + axis]) pieceBoxes[piece + axis] = boxes[box + axis];
        if (boxes[box + axis + 3] > pieceBoxes[piece + axis + 3]) pieceBoxes[piece + axis + 3] = boxes[box + axis + 3];
      }
    }
  }

  /** Turns each bucket's size into its start. */
  #accumulate(starts: Uint32Array): void {
    const buckets = this.#buckets;
    let total = 0;
    for (let bucket = 0; bucket < buckets.length; bucket++) {
      if (bucket % RINGS === 0) starts[bucket / RINGS] = total;
      const size = buckets[bucket];
      buckets[bucket] = total;
      total += size;
    }
    starts[starts.length - 1] = total;
  }

  #copy(count: number, target: IndexArray): void {
    const { indices, firstIndex, indexCount } = this.#table;
    const { list } = this.#visible;
    const buckets = this.#buckets;
    for (let index = 0; index < count; index++) {
      const face = list[index];
      const bucket = this.#bucketOfFace[index];
      const end = firstIndex[face] + indexCount[face];
      let to = buckets[bucket];
      for (let from = firstIndex[face]; from < end; from++) target[to++] = indices[from];
      buckets[bucket] = to;
    }
  }
}
