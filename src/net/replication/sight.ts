import type { Box3 } from "three";
import type { Level, LevelVisibility } from "../../level/level.js";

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

/** The rows of each PVS that have been asked for, as words. */
const wordRows = new WeakMap<LevelVisibility, Map<number, Int32Array | undefined>>();

/** All that may be visible from any of some clusters. From none, or in a map with no PVS, that is everything. */
export class Sight {
  #from: Clusters | undefined;
  #seesAll = true;
  /** A bit for each cluster. */
  #visible = new Int32Array();

  lookFrom({ visibility }: Level, clusters: Clusters): void {
    const before = this.#from;
    this.#from = clusters;
    if (before?.equals(clusters)) return;
    this.#seesAll = true;
    if (!visibility) return;
    let rows = wordRows.get(visibility);
    if (!rows) wordRows.set(visibility, (rows = new Map()));
    this.#visible.fill(0);
    for (const cluster of clusters.list) {
      let row = rows.get(cluster);
      if (!row) rows.set(cluster, (row = toWords(visibility.seenFrom(cluster))));
      if (!row) return;
      if (this.#visible.length !== row.length) this.#visible = new Int32Array(row.length);
      const visible = this.#visible;
      for (let index = 0; index < row.length; index++) visible[index] |= row[index];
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
}

/** A cluster that lies beyond the row counts as seen. Every platform that runs Guff is little-endian. */
function toWords(row: Uint8Array | undefined): Int32Array | undefined {
  if (!row) return undefined;
  const bytes = new Uint8Array(4 * Math.ceil(row.length / 4)).fill(255);
  bytes.set(row);
  return new Int32Array(bytes.buffer);
}
