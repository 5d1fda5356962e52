import type { Box3 } from "three";
import type { Level } from "../../quake3/level/level.js";
import { leavesIn } from "../../world/space/leaves.js";

/** A little more than a view plays sounds from, in metres, since a client's ear is ahead of the server's. */
export const HEARING = 45;

export function clustersIn(level: Level, box: Box3): number[] {
  return [...new Set(leavesIn(level.bsp, box).map(({ cluster }) => cluster))];
}

/** All that may be visible from any of some clusters. From none, or in a map with no PVS, that is everything. */
export class Sight {
  #from: readonly number[] | undefined;
  /** A bit for each cluster. */
  #visible: Uint8Array | undefined;

  lookFrom(level: Level, clusters: readonly number[]): void {
    if (clusters === this.#from) return;
    this.#from = clusters;
    this.#visible = undefined;
    const { visibility } = level.bsp;
    if (!visibility || clusters.length === 0 || clusters.some((cluster) => cluster >= visibility.clusterCount)) return;
    const { rows, rowBytes } = visibility;
    const visible = (this.#visible = new Uint8Array(rowBytes));
    for (const cluster of clusters) {
      for (let index = 0; index < rowBytes; index++) visible[index] |= rows[cluster * rowBytes + index];
    }
  }

  seesAny(clusters: readonly number[]): boolean {
    const visible = this.#visible;
    if (!visible) return true;
    for (const cluster of clusters) {
      if (cluster >> 3 >= visible.length || visible[cluster >> 3] & (1 << (cluster & 7))) return true;
    }
    return false;
  }
}
