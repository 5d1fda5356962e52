import { Box3 } from "three";
import type { BspLevel } from "../level/level.js";
import { toWorld } from "../../level/map-units.js";
import type { FaceTable } from "./level-geometry.js";

interface Cluster {
  id: number;
  bounds: Box3;
  faces: Uint32Array;
  areas: number[];
}

/** Whether nothing is shut between two areas of a level. */
export type AreaSight = (from: number, to: number) => boolean;

/** Lists the world's faces that a cluster may see. */
export class VisibleFaces {
  /** The result of the last `gather`, up to the count that it returned. */
  readonly list: Uint32Array;
  /** Without it, every area portal counts as open. */
  areaSight: AreaSight | undefined;
  readonly #level: BspLevel;
  readonly #all: Uint32Array;
  readonly #clusters: Cluster[];
  readonly #byId: Map<number, Cluster>;
  readonly #listed: Uint8Array;

  constructor(level: BspLevel, table: FaceTable, worldFaces: readonly number[]) {
    const drawn = new Set(worldFaces.filter((face) => table.indexCount[face] > 0));
    this.#level = level;
    this.#all = Uint32Array.from(drawn);
    this.#clusters = findClusters(level, drawn);
    this.#byId = new Map(this.#clusters.map((cluster) => [cluster.id, cluster]));
    this.#listed = new Uint8Array(table.indexCount.length);
    this.list = new Uint32Array(drawn.size);
  }

  /** Undefined outside the map. */
  boundsOf(cluster: number): Box3 | undefined {
    return this.#byId.get(cluster)?.bounds;
  }

  gather(from: number): number {
    const { list } = this;
    const level = this.#level;
    if (from < 0 || !level.bsp.visibility) {
      list.set(this.#all);
      return list.length;
    }
    const clusters = this.#clusters;
    const listed = this.#listed.fill(0);
    const home = this.#byId.get(from);
    let count = 0;
    for (let index = 0; index < clusters.length; index++) {
      const { id, faces } = clusters[index];
      if (faces.length === 0 || !level.canSee(from, id)) continue;
      if (home && this.areaSight && !areJoined(home, clusters[index], this.areaSight)) continue;
      for (let at = 0; at < faces.length; at++) {
        const face = faces[at];
        if (listed[face] === 1) continue;
        listed[face] = 1;
        list[count++] = face;
      }
    }
    return count;
  }
}

function areJoined(first: Cluster, second: Cluster, sees: AreaSight): boolean {
  for (const from of first.areas) for (const to of second.areas) if (sees(from, to)) return true;
  return false;
}

function findClusters({ bsp }: BspLevel, drawn: ReadonlySet<number>): Cluster[] {
  const clusters = new Map<number, { bounds: Box3; faces: Set<number>; areas: Set<number> }>();
  for (const leaf of bsp.leaves) {
    if (leaf.cluster < 0) continue;
    const cluster = clusters.get(leaf.cluster) ?? { bounds: new Box3(), faces: new Set(), areas: new Set() };
    clusters.set(leaf.cluster, cluster);
    cluster.areas.add(leaf.area);
    cluster.bounds.expandByPoint(toWorld(...leaf.min)).expandByPoint(toWorld(...leaf.max));
    for (const face of bsp.leafFaces.subarray(leaf.firstLeafFace, leaf.firstLeafFace + leaf.leafFaceCount)) {
      if (drawn.has(face)) cluster.faces.add(face);
    }
  }
  return [...clusters].map(([id, { bounds, faces, areas }]) => ({
    id,
    bounds,
    faces: Uint32Array.from(faces),
    areas: [...areas],
  }));
}
