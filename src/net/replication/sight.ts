import type { Box3 } from "three";
import type { Level } from "../../level/level.js";

/** A little more than a view plays sounds from, in metres, since a client's ear is ahead of the server's. */
export const HEARING = 45;

export function clustersIn(level: Level, box: Box3): number[] {
  return level.visibility?.clustersIn(box) ?? [];
}

/** All that may be visible from any of some clusters. From none, or in a map with no PVS, that is everything. */
export class Sight {
  #from: readonly number[] | undefined;
  /** A bit for each cluster. */
  #visible: Uint8Array | undefined;
  /** The memory of `#visible`, which is slow to make afresh. */
  #row = new Uint8Array();

  lookFrom(level: Level, clusters: readonly number[]): void {
    const before = this.#from;
    this.#from = clusters;
    if (
      before?.length === clusters.length &&
      (before === clusters || before.every((each, at) => each === clusters[at]))
    )
      return;
    this.#visible = undefined;
    for (const cluster of clusters) {
      const row = level.visibility?.seenFrom(cluster);
      if (!row) {
        this.#visible = undefined;
        return;
      }
      if (this.#row.length !== row.length) this.#row = new Uint8Array(row.length);
      const visible = (this.#visible ??= this.#row.fill(0));
      for (let index = 0; index < row.length; index++) visible[index] |= row[index];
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
