import type { Box3 } from "three";
import type { Level } from "../../level/level.js";

/** A little more than a view plays sounds from, in metres, since a client's ear is ahead of the server's. */
export const HEARING = 45;

/** Some of a level's clusters. It never changes. */
export class Clusters {
  static readonly NONE = new Clusters([]);
  readonly list: readonly number[];
  /** Pairs of a word's index in a row of the PVS, and these clusters' bits in it. Neighbours mostly share a word. */
  readonly words: number[] = [];

  constructor(list: readonly number[]) {
    this.list = list;
    const { words } = this;
    for (const cluster of list) {
      const word = cluster >> 5;
      let at = words.length - 2;
      while (at >= 0 && words[at] !== word) at -= 2;
      if (at < 0) words.push(word, 1 << (cluster & 31));
      else words[at + 1] |= 1 << (cluster & 31);
    }
  }

  equals({ list }: Clusters): boolean {
    return list === this.list || (list.length === this.list.length && list.every((each, at) => each === this.list[at]));
  }
}

export function clustersIn(level: Level, box: Box3): Clusters {
  return level.visibility ? new Clusters(level.visibility.clustersIn(box)) : Clusters.NONE;
}

/** All that may be visible from any of some clusters. From none, or in a map with no PVS, that is everything. */
export class Sight {
  #from: Clusters | undefined;
  #seesAll = true;
  /** A bit for each cluster. */
  #visible = new Int32Array();
  /** Over the memory that the rows of the PVS lie in. */
  #rows: DataView | undefined;

  lookFrom({ visibility }: Level, clusters: Clusters): void {
    const before = this.#from;
    this.#from = clusters;
    if (before?.equals(clusters)) return;
    this.#seesAll = true;
    this.#visible.fill(0);
    for (const cluster of clusters.list) {
      const row = visibility?.seenFrom(cluster);
      if (!row) return;
      this.#add(row);
    }
    this.#seesAll = clusters.list.length === 0;
  }

  seesAny({ words }: Clusters): boolean {
    if (this.#seesAll) return true;
    const visible = this.#visible;
    for (let at = 0; at < words.length; at += 2) {
      if (words[at] >= visible.length || visible[words[at]] & words[at + 1]) return true;
    }
    return false;
  }

  #add(row: Uint8Array): void {
    const { buffer, byteOffset, length } = row;
    const words = Math.ceil(length / 4);
    if (this.#visible.length !== words) this.#visible = new Int32Array(words);
    if (this.#rows?.buffer !== buffer) this.#rows = new DataView(buffer);
    const visible = this.#visible;
    const rows = this.#rows;
    let at = 0;
    for (; at + 4 <= length; at += 4) visible[at >> 2] |= rows.getInt32(byteOffset + at, true);
    // A cluster that lies beyond the row counts as seen.
    for (; at < words * 4; at++) visible[at >> 2] |= (at < length ? row[at] : 255) << (8 * (at & 3));
  }
}
