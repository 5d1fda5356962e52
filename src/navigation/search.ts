/** Finding ways over a mesh: A* gives the exits to pass, and the funnel pulls a string tight through them. */
import type { Vec3 } from "../world/public.js";
import { between, distance, type Exit, type Mesh, partAlong, type Polygon, type Spot, turn } from "./mesh.js";

/** What an exit costs beyond its length, in metres. With Infinity it is shut. */
export type Toll = (exit: Exit) => number;

export interface Route {
  readonly exits: Exit[];
  /** In metres of running. */
  readonly cost: number;
}

/** A metre under water, or crouched, takes as long as this many on foot. */
const WET_COST = 2.5;
const LOW_COST = 4;
/** In metres: a link takes a run-up, and may go wrong. */
const LINK_COST = 4;

/** Searches one mesh. It keeps nothing from one search to the next but its memory. */
export class Search {
  /** How many polygons all searches have opened. Work is rationed by this, and never by the clock. */
  opened = 0;
  /** Those that the last search reached, cheapest first. */
  readonly reached: Polygon[] = [];
  readonly #mesh: Mesh;
  readonly #speed: number;
  readonly #costs: Float64Array;
  /** The number of the search that last met, and last closed, each polygon. */
  readonly #met: Float64Array;
  readonly #closed: Float64Array;
  readonly #entries: Vec3[];
  readonly #cameBy: (Exit | undefined)[];
  readonly #queue = new Queue();
  #searches = 0;

  /** `speed` turns the seconds that a link takes into metres. */
  constructor(mesh: Mesh, speed: number) {
    const { length } = mesh.polygons;
    this.#mesh = mesh;
    this.#speed = speed;
    [this.#costs, this.#met, this.#closed] = [0, 1, 2].map(() => new Float64Array(length));
    this.#entries = mesh.polygons.map(({ centre }) => centre);
    this.#cameBy = mesh.polygons.map(() => undefined);
  }

  route(from: Spot, to: Spot, toll: Toll): Route | undefined {
    if (!this.#run(from, to, toll, Infinity)) return undefined;
    const exits: Exit[] = [];
    for (let exit = this.#cameBy[to.polygon.index]; exit; exit = this.#cameBy[exit.from.index]) exits.push(exit);
    return { exits: exits.reverse(), cost: this.costTo(to) };
  }

  /** Finds all that is within a cost of a spot, for `reached` and `costTo`. */
  flood(from: Spot, toll: Toll, mostCost = Infinity): void {
    this.#run(from, undefined, toll, mostCost);
  }

  /** From where the last search began. Infinity where that did not get. */
  costTo({ polygon: { index }, point }: { polygon: Polygon; point: Vec3 }): number {
    return this.#met[index] === this.#searches ? this.#costs[index] + distance(this.#entries[index], point) : Infinity;
  }

  #run(from: Spot, to: Spot | undefined, toll: Toll, mostCost: number): boolean {
    const search = ++this.#searches;
    const costs = this.#costs;
    const met = this.#met;
    const closed = this.#closed;
    const entries = this.#entries;
    const queue = this.#queue;
    let fromTeleporter = Infinity;
    if (to)
      for (const { end } of this.#mesh.teleporters) fromTeleporter = Math.min(fromTeleporter, distance(end, to.point));

    const first = from.polygon.index;
    costs[first] = 0;
    met[first] = search;
    entries[first] = from.point;
    this.#cameBy[first] = undefined;
    queue.clear();
    queue.add(first, 0);
    this.reached.length = 0;
    while (queue.size > 0) {
      const polygon = this.#mesh.polygons[queue.take()];
      const { index } = polygon;
      if (closed[index] === search) continue;
      closed[index] = search;
      this.opened++;
      this.reached.push(polygon);
      if (polygon === to?.polygon) return true;

      const entry = entries[index];
      const rate = (polygon.isWet ? WET_COST : 1) * (polygon.isLow ? LOW_COST : 1);
      for (const exit of polygon.exits) {
        const { left, right, link } = exit;
        const next = exit.to.index;
        if (closed[next] === search) continue;
        const door = link ? link.start : between(left, right, partAlong(left, right, entry));
        let cost = costs[index] + distance(entry, door) * rate + toll(exit);
        if (link) cost += LINK_COST + link.seconds * this.#speed;
        if (cost > mostCost || cost === Infinity || (met[next] === search && cost >= costs[next])) continue;
        const arrival = link ? link.end : door;
        costs[next] = cost;
        met[next] = search;
        entries[next] = arrival;
        this.#cameBy[next] = exit;
        queue.add(
          next,
          to ? cost + Math.min(distance(arrival, to.point), exit.to.toTeleporter + fromTeleporter) : cost,
        );
      }
    }
    return false;
  }
}

/** A binary heap of whole numbers, which gives the one with the least key first. */
class Queue {
  size = 0;
  readonly #items: number[] = [];
  readonly #keys: number[] = [];

  clear(): void {
    this.size = 0;
  }

  add(item: number, key: number): void {
    let at = this.size++;
    for (; at > 0 && this.#keys[(at - 1) >> 1] > key; at = (at - 1) >> 1) this.#move((at - 1) >> 1, at);
    this.#items[at] = item;
    this.#keys[at] = key;
  }

  take(): number {
    const keys = this.#keys;
    const least = this.#items[0];
    const last = --this.size;
    let at = 0;
    for (let child = 1; child < last; child = 2 * at + 1) {
      if (child + 1 < last && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= keys[last]) break;
      this.#move(child, at);
      at = child;
    }
    this.#move(last, at);
    return least;
  }

  #move(from: number, to: number): void {
    this.#items[to] = this.#items[from];
    this.#keys[to] = this.#keys[from];
  }
}

/** Where a string that is pulled tight through some exits first bends. */
export interface Corner {
  readonly point: Vec3;
  /** The index of the exit that it is on: a link, if it is that link's start. Past the last, it is the goal. */
  readonly at: number;
}

/** The funnel algorithm, as far as its first corner. It looks from `first` up to the next link, or else to the goal. */
export function nextCorner(from: Vec3, exits: readonly Exit[], first: number, goal: Vec3): Corner {
  let left = exits[first]?.left ?? goal;
  let right = exits[first]?.right ?? goal;
  let leftAt = first;
  let rightAt = first;
  let at = first;
  while (at < exits.length && !exits[at].link) {
    const exit = exits[++at] as Exit | undefined;
    const nextLeft = exit ? exit.left : goal;
    const nextRight = exit ? exit.right : goal;
    if (turn(from, left, nextRight) > 0) return { point: left, at: leftAt };
    if (turn(from, right, nextLeft) < 0) return { point: right, at: rightAt };
    if (turn(from, right, nextRight) >= 0) {
      right = nextRight;
      rightAt = at;
    }
    if (turn(from, left, nextLeft) <= 0) {
      left = nextLeft;
      leftAt = at;
    }
  }
  return { point: exits[at]?.left ?? goal, at };
}
