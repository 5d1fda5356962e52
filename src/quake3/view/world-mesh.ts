import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  Mesh,
  type Camera,
  type GeometryGroup,
  type Intersection,
  type Material,
  type Raycaster,
} from "three";
import type { Scope } from "../../core/scope.js";
import { PIECES, type FaceSorter, type SortedFaces } from "./face-sorter.js";
import { findBatches, firstPasses, withFirstPasses } from "./pass-groups.js";
import type { Viewpoint } from "./viewpoint.js";

/** Enough for four players on one screen, or for stepping to and fro over a border. */
const CACHED_CLUSTERS = 4;
/** A gap of fewer indices is drawn with its neighbours: the GPU clips it sooner than three.js makes a call. */
const SMALLEST_GAP = 3000;

interface ClusterDraws extends SortedFaces {
  cluster: number | undefined;
  lastUsed: number;
  geometry: BufferGeometry;
  attribute: BufferAttribute;
}

/** `lists[n]` holds the first n of `groups`. Swapping lists allocates nothing, as resizing one would. */
interface GroupPool {
  groups: GeometryGroup[];
  lists: GeometryGroup[][];
}

export interface WorldMeshOptions {
  /** Every face of the world. */
  whole: BufferGeometry;
  materials: Material[];
  sorter: FaceSorter;
  scope: Scope;
}

/** The world model. Its geometry is swapped for each camera, to hold only what that camera may see. */
export class WorldMesh extends Mesh<BufferGeometry, Material[]> {
  readonly #whole: BufferGeometry;
  readonly #bounds: Box3;
  readonly #sorter: FaceSorter;
  readonly #cache: ClusterDraws[];
  // A mirror renders in the middle of another camera's frame, whose groups are still waiting to be drawn.
  readonly #pools = new WeakMap<Camera, GroupPool>();
  /** For each material, the first of those that draw the same faces. */
  readonly #batches: number[];
  #uses = 0;

  constructor({ whole, materials, sorter, scope }: WorldMeshOptions) {
    super(whole, materials);
    this.name = "world";
    this.frustumCulled = false;
    this.matrixAutoUpdate = false;
    // It has no one distance to be sorted by. Going first, its walls hide other things before they are shaded.
    this.renderOrder = -1;
    this.#whole = whole;
    this.#bounds = whole.boundingBox ?? new Box3();
    this.#sorter = sorter;
    this.#batches = findBatches(whole, materials.length);
    this.#cache = Array.from({ length: CACHED_CLUSTERS }, () => createDraws(whole, materials.length));
    for (const { geometry } of this.#cache) scope.own(geometry);
  }

  cull(viewpoint: Viewpoint, camera: Camera): void {
    // A material's first draw is dear, so the first picture waits for none that is out of sight.
    const only = this.#uses === 0 ? this.#sorter.batchesSeenFrom(viewpoint) : undefined;
    const { geometry, starts, boxes } = this.#drawsFor(viewpoint.cluster);
    const { groups, lists } = this.#poolFor(camera);
    let count = 0;
    for (let material = 0; material < this.#batches.length; material++) {
      const batch = this.#batches[material];
      if (only && !only.has(batch)) continue;
      let group: GeometryGroup | undefined;
      for (let piece = batch * PIECES; piece < (batch + 1) * PIECES; piece++) {
        const start = starts[piece];
        const end = starts[piece + 1];
        if (start === end || !viewpoint.sees(boxes, piece * 6)) continue;
        if (!group || start - group.start - group.count >= SMALLEST_GAP) {
          group = groups[count++] ??= { start: 0, count: 0, materialIndex: 0 };
          group.start = start;
          group.materialIndex = material;
        }
        group.count = end - group.start;
      }
    }
    geometry.groups = lists[count] ??= groups.slice(0, count);
    this.geometry = geometry;
  }

  /** Has each cluster's faces listed anew, when it is next drawn. */
  forgetClusters(): void {
    for (const draws of this.#cache) draws.cluster = undefined;
  }

  /** Rays hit the whole world, wherever the last camera looked. */
  override raycast(raycaster: Raycaster, intersections: Intersection[]): void {
    const culled = this.geometry;
    this.geometry = this.#whole;
    withFirstPasses(this.#whole, () => super.raycast(raycaster, intersections));
    this.geometry = culled;
  }

  #poolFor(camera: Camera): GroupPool {
    let pool = this.#pools.get(camera);
    if (!pool) this.#pools.set(camera, (pool = { groups: [], lists: [] }));
    return pool;
  }

  #drawsFor(cluster: number): ClusterDraws {
    const cache = this.#cache;
    let draws = cache[0];
    for (let index = 1; index < cache.length && draws.cluster !== cluster; index++) {
      if (cache[index].cluster === cluster || cache[index].lastUsed < draws.lastUsed) draws = cache[index];
    }
    draws.lastUsed = ++this.#uses;
    if (draws.cluster === cluster) return draws;

    draws.cluster = cluster;
    this.#sorter.sort(cluster, this.#bounds, draws);
    draws.attribute.clearUpdateRanges();
    draws.attribute.addUpdateRange(0, draws.starts[draws.starts.length - 1]);
    draws.attribute.needsUpdate = true;
    return draws;
  }
}

function createDraws(whole: BufferGeometry, batchCount: number): ClusterDraws {
  const capacity = firstPasses(whole).reduce((sum, group) => sum + group.count, 0);
  const indices = whole.index?.array instanceof Uint16Array ? new Uint16Array(capacity) : new Uint32Array(capacity);
  const attribute = new BufferAttribute(indices, 1).setUsage(DynamicDrawUsage);
  const geometry = new BufferGeometry().setIndex(attribute);
  for (const [name, shared] of Object.entries(whole.attributes)) geometry.setAttribute(name, shared);
  geometry.boundingBox = whole.boundingBox;
  geometry.boundingSphere = whole.boundingSphere;
  const starts = new Uint32Array(batchCount * PIECES + 1);
  const boxes = new Float32Array(batchCount * PIECES * 6);
  return { cluster: undefined, lastUsed: 0, geometry, attribute, indices, starts, boxes };
}
