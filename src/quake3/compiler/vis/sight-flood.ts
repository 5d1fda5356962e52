import { Beam } from "./beam.js";
import { type ClusterTree, NearFirstQueue } from "./near-first-queue.js";
import type { Openings } from "./openings.js";
import { HAIR, Outline } from "./outline.js";

export interface SightPlan {
  openings: Openings;
  tree: ClusterTree;
  rowBytes: number;
  /** How many openings one cluster's flood may try, before it gives up and hides nothing. */
  stepsPerCluster: number;
}

/** A window that has been passed on this often becomes its whole opening, so every flood ends soon. */
const MOST_PASSES = 12;
/** The pass count of an opening that can gain nothing more: it is wholly seen, or it faces the wrong way. */
const SETTLED = 255;
/** Map units that a window which grows again is given to spare, for each pass, to save it from growing by crumbs. */
const SLACK = 1;

/**
 * Finds what a cluster may see, by flooding outwards from each of its openings in turn.
 *
 * Every other opening has one convex window, which holds all of it that lines from the source have reached by any
 * route. Sight is passed on from windows and not along routes, whose number would grow exponentially.
 */
export class SightFlood {
  readonly #plan: SightPlan;
  readonly #openings: Openings;
  readonly #queue: NearFirstQueue;
  readonly #beam: Beam;
  readonly #outline: Outline;
  /** The windows: how far each reaches along each of its opening's directions. */
  readonly #reaches: Float64Array;
  readonly #passes: Uint8Array;
  /** The flood that each opening's window and passes belong to, which saves clearing them all. */
  readonly #stamps: Int32Array;
  #stamp = 0;
  #source = 0;
  #steps = 0;

  constructor(plan: SightPlan) {
    const { openings, tree } = plan;
    this.#plan = plan;
    this.#openings = openings;
    this.#queue = new NearFirstQueue(tree, openings.targets, openings.firstOfCluster.length - 1);
    this.#beam = new Beam(openings);
    this.#outline = new Outline(openings);
    this.#reaches = new Float64Array(openings.directions.length / 3);
    this.#passes = new Uint8Array(openings.targets.length);
    this.#stamps = new Int32Array(openings.targets.length);
  }

  /** A bit for each cluster that this one may see. */
  rowOf(cluster: number): Uint8Array {
    const { firstOfCluster, targets, balls } = this.#openings;
    const { rowBytes, stepsPerCluster } = this.#plan;
    const row = new Uint8Array(rowBytes);
    row[cluster >> 3] |= 1 << (cluster & 7);
    this.#steps = 0;
    for (let source = firstOfCluster[cluster]; source < firstOfCluster[cluster + 1]; source++) {
      this.#source = source;
      this.#stamp++;
      this.#queue.lookFrom(balls[source * 4], balls[source * 4 + 1], balls[source * 4 + 2]);
      for (let window = source; window >= 0; window = this.#queue.take()) {
        row[targets[window] >> 3] |= 1 << (targets[window] & 7);
        if (this.#steps <= stepsPerCluster) this.#passOn(window);
      }
      if (this.#steps > stepsPerCluster) return row.fill(255);
    }
    return row;
  }

  /** Takes the sight that enters a cluster by a window to each of that cluster's ways out. */
  #passOn(window: number): void {
    const { firstOfCluster, targets, planes } = this.#openings;
    const outline = this.#outline;
    const passes = this.#passes;
    const source = this.#source;
    const first = firstOfCluster[targets[window]];
    const end = firstOfCluster[targets[window] + 1];
    this.#steps += end - first;
    if (passes[window] < MOST_PASSES) passes[window]++;

    let aimed = false;
    for (let exit = first; exit < end; exit++) {
      if (this.#stamps[exit] !== this.#stamp) this.#meet(exit);
      if (passes[exit] === SETTLED || this.#turnsBack(window, exit)) continue;
      outline.load(exit);
      outline.keep(planes, source, 1);
      if (outline.count === 0) {
        passes[exit] = SETTLED;
        continue;
      }
      // A cluster is convex, so the source sees all of the first one's ways out.
      let whole = window === source || passes[exit] === MOST_PASSES;
      if (!whole) {
        if (!aimed) this.#beam.aim(source, window, this.#reaches);
        aimed = true;
        whole = !this.#beam.trim(outline, exit);
      }
      if (outline.count > 0 && this.#widen(exit)) this.#queue.add(exit);
      if (whole) passes[exit] = SETTLED;
    }
  }

  /** Gives an opening an empty window, or settles it if none of the source is behind it. */
  #meet(opening: number): void {
    const { planes, firstCorner, corners, firstDirection } = this.#openings;
    this.#stamps[opening] = this.#stamp;
    this.#passes[opening] = SETTLED;
    const x = planes[opening * 4];
    const y = planes[opening * 4 + 1];
    const z = planes[opening * 4 + 2];
    const behind = planes[opening * 4 + 3] - HAIR;
    for (let at = firstCorner[this.#source] * 3; at < firstCorner[this.#source + 1] * 3; at += 3) {
      if (x * corners[at] + y * corners[at + 1] + z * corners[at + 2] >= behind) continue;
      this.#passes[opening] = 0;
      for (let direction = firstDirection[opening]; direction < firstDirection[opening + 1]; direction++) {
        this.#reaches[direction] = -Infinity;
      }
      return;
    }
  }

  /** No line enters a cluster and leaves it by the same side. */
  #turnsBack(entry: number, exit: number): boolean {
    const { planes } = this.#openings;
    return (
      planes[entry * 4] === -planes[exit * 4] &&
      planes[entry * 4 + 1] === -planes[exit * 4 + 1] &&
      planes[entry * 4 + 2] === -planes[exit * 4 + 2]
    );
  }

  /** Makes an opening's window hold the outline. Says whether it grew. */
  #widen(opening: number): boolean {
    const { firstDirection, directions, fullReaches } = this.#openings;
    const { points, count } = this.#outline;
    const reaches = this.#reaches;
    const slack = this.#passes[opening] * SLACK;
    let grew = false;
    for (let direction = firstDirection[opening]; direction < firstDirection[opening + 1]; direction++) {
      const x = directions[direction * 3];
      const y = directions[direction * 3 + 1];
      const z = directions[direction * 3 + 2];
      let reach = -Infinity;
      for (let at = 0; at < count * 3; at += 3) {
        const along = x * points[at] + y * points[at + 1] + z * points[at + 2];
        if (along > reach) reach = along;
      }
      if (reach <= reaches[direction] + HAIR) continue;
      reaches[direction] = Math.min(reach + slack, fullReaches[direction]);
      grew = true;
    }
    return grew;
  }
}
