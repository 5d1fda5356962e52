/**
 * A navigation mesh: convex polygons on which a body's `position` can be, and the exits that lead from one to another.
 * An exit is an edge that two polygons share, or a link, such as a jump. A mesh never changes once it is built.
 */
import { Vector3 } from "three";
import type { Vec3 } from "../world/public.js";

/** A way between two places other than walking. */
export type LinkKind = "drop" | "jump" | "ladder" | "swim" | "pad" | "teleporter" | "lift";

/** A move that the real walker has made. `crossing.ts` repeats it. */
export interface Link {
  readonly kind: LinkKind;
  /** The indices of the polygons at its ends. */
  readonly from: number;
  readonly to: number;
  readonly start: Vec3;
  readonly end: Vec3;
  /** The part of full speed at which it sets off. */
  readonly effort: number;
  readonly seconds: number;
  /** Where it jumps, if it does. */
  readonly takeoff?: Vec3;
  /** Where it heads first: into a pad or a teleporter. */
  readonly via?: Vec3;
  /** The brush model of its pad, teleporter or lift. */
  readonly model?: number;
  /** When one who is thrown steers to the end: never, once above it or falling, or at once. */
  readonly steers?: "never" | "late" | "early";
}

/** What a polygon's ground is like. Neighbouring polygons of one kind are merged. */
export interface Ground {
  readonly isWet: boolean;
  /** There is room only to crouch. */
  readonly isLow: boolean;
  /** The brush model of a door, or of anything else that may be in the way here; 0 for none. */
  readonly gate: number;
  /** The brush model of a lift, or of anything else that is the floor here and may leave; 0 for none. */
  readonly deck: number;
}

/** A mesh as JSON, which is how it is baked. */
export interface MeshData {
  /** Three numbers a vertex. */
  readonly vertices: readonly number[];
  readonly grounds: readonly Ground[];
  /** For each: the index of its ground, then those of its vertices. */
  readonly polygons: readonly (readonly number[])[];
  readonly links: readonly Link[];
}

export interface Polygon extends Ground {
  readonly index: number;
  /** Counter-clockwise from above. */
  readonly corners: readonly Vector3[];
  /** The polygon across each edge, which runs from the corner of that index to the next. */
  readonly neighbours: (Polygon | undefined)[];
  readonly exits: Exit[];
  readonly centre: Vector3;
  readonly min: Vector3;
  readonly max: Vector3;
  readonly area: number;
  /** The straight distance to the nearest teleporter, which bounds how short any way through one can be. */
  toTeleporter: number;
}

export interface Exit {
  readonly index: number;
  readonly from: Polygon;
  readonly to: Polygon;
  /** The part of the shared edge that keeps clear of its ends, as seen when leaving. A link has its start in both. */
  readonly left: Vec3;
  readonly right: Vec3;
  readonly link: Link | undefined;
}

/** A point on a mesh. */
export interface Spot {
  readonly polygon: Polygon;
  readonly point: Vector3;
}

/** Where to look for the mesh around a point, in metres. */
export interface Reach {
  readonly across: number;
  readonly above: number;
  readonly below: number;
}

/** How far a path stays from the ends of an edge, where there is room. */
const CORNER_MARGIN = 0.4;
/** A polygon spans no more height than this, so its own height is never further than this from the floor's. */
export const BAND_HEIGHT = 1;
const BUCKET_SIZE = 4;

export class Mesh {
  readonly polygons: readonly Polygon[];
  readonly exits: Exit[] = [];
  readonly links: Link[] = [];
  readonly teleporters: Link[] = [];
  readonly #buckets = new Map<number, Polygon[]>();

  constructor(data: MeshData) {
    const vertices = Array.from({ length: data.vertices.length / 3 }, (_, index) =>
      new Vector3().fromArray(data.vertices, index * 3),
    );
    this.polygons = data.polygons.map(([ground, ...corners], index) =>
      makePolygon(
        index,
        data.grounds[ground],
        corners.map((corner) => vertices[corner]),
      ),
    );
    this.#joinEdges(data);
    for (const polygon of this.polygons) {
      for (const key of bucketKeys(polygon.min, polygon.max)) {
        if (!this.#buckets.has(key)) this.#buckets.set(key, []);
        this.#buckets.get(key)!.push(polygon);
      }
    }
    for (const link of data.links) this.addLink(link);
  }

  addLink(link: Link): void {
    this.links.push(link);
    this.#addExit(this.polygons[link.from], this.polygons[link.to], link.start, link.start, link);
    if (link.kind !== "teleporter") return;
    this.teleporters.push(link);
    for (const polygon of this.polygons) {
      polygon.toTeleporter = Math.min(polygon.toTeleporter, gapTo(polygon, link.start));
    }
  }

  /** The polygons whose boxes are within reach of a point. */
  around({ x, y, z }: Vec3, { across, above, below }: Reach): Polygon[] {
    const found = new Set<Polygon>();
    const [low, high] = [
      new Vector3(x - across, y - below, z - across),
      new Vector3(x + across, y + above, z + across),
    ];
    for (const key of bucketKeys(low, high)) {
      for (const polygon of this.#buckets.get(key) ?? []) {
        const { min, max } = polygon;
        const meets = min.y <= high.y && max.y >= low.y && min.x <= high.x && max.x >= low.x;
        if (meets && min.z <= high.z && max.z >= low.z) found.add(polygon);
      }
    }
    return [...found];
  }

  /** The nearest spot within reach that `suits`. */
  nearest(point: Vec3, reach: Reach, suits?: (spot: Spot) => boolean): Spot | undefined {
    const spots: (Spot & { score: number })[] = [];
    for (const polygon of this.around(point, reach)) {
      const closest = closestPoint(polygon, point);
      const [across, up] = [flatDistance(closest, point), closest.y - point.y];
      if (across > reach.across || up > reach.above || -up > reach.below) continue;
      // Heights are rough, so they count for less.
      spots.push({ polygon, point: closest, score: across + Math.abs(up) / 2 });
    }
    return spots.sort((a, b) => a.score - b.score).find((spot) => !suits || suits(spot));
  }

  #joinEdges(data: MeshData): void {
    const keyOf = (from: number, to: number): number => from * data.vertices.length + to;
    const owners = new Map<number, Polygon>();
    const edgesOf = (polygon: Polygon): [number, number][] => {
      const corners = data.polygons[polygon.index].slice(1);
      return corners.map((corner, edge) => [corner, corners[(edge + 1) % corners.length]]);
    };
    for (const polygon of this.polygons) for (const [a, b] of edgesOf(polygon)) owners.set(keyOf(a, b), polygon);
    for (const polygon of this.polygons) {
      for (const [edge, [a, b]] of edgesOf(polygon).entries()) {
        const neighbour = (polygon.neighbours[edge] = owners.get(keyOf(b, a)));
        if (!neighbour) continue;
        const [right, left] = [polygon.corners[edge], polygon.corners[(edge + 1) % polygon.corners.length]];
        const part = Math.min(0.5, CORNER_MARGIN / flatDistance(left, right));
        this.#addExit(polygon, neighbour, between(left, right, part), between(right, left, part), undefined);
      }
    }
  }

  #addExit(from: Polygon, to: Polygon, left: Vec3, right: Vec3, link: Link | undefined): void {
    const exit = { index: this.exits.length, from, to, left, right, link };
    this.exits.push(exit);
    from.exits.push(exit);
  }
}

function makePolygon(index: number, { isWet, isLow, gate, deck }: Ground, corners: Vector3[]): Polygon {
  const [centre, min, max] = [new Vector3(), corners[0].clone(), corners[0].clone()];
  let area = 0;
  for (const [at, corner] of corners.entries()) {
    centre.addScaledVector(corner, 1 / corners.length);
    min.min(corner);
    max.max(corner);
    if (at >= 2) area += turn(corners[0], corners[at - 1], corner) / 2;
  }
  const shape = { corners, centre, min, max, area };
  return { index, isWet, isLow, gate, deck, ...shape, neighbours: [], exits: [], toTeleporter: Infinity };
}

function bucketKeys(min: Vec3, max: Vec3): number[] {
  const keys: number[] = [];
  const [left, top] = [Math.floor(min.x / BUCKET_SIZE), Math.floor(min.z / BUCKET_SIZE)];
  const [columns, rows] = [Math.floor(max.x / BUCKET_SIZE) - left, Math.floor(max.z / BUCKET_SIZE) - top];
  for (let column = 0; column <= columns; column++) {
    for (let row = 0; row <= rows; row++) keys.push((left + column) * 32_768 + top + row);
  }
  return keys;
}

function gapTo({ min, max }: Polygon, point: Vec3): number {
  return new Vector3().copy(point).clamp(min, max).distanceTo(point);
}

export function between(from: Vec3, to: Vec3, part: number): Vec3 {
  return { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part, z: from.z + (to.z - from.z) * part };
}

/** As seen from above. */
export function flatDistance(a: Vec3, b: Vec3): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

export function distance(a: Vec3, b: Vec3): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

/** Above 0 where `point` is left of the line from `from` to `to`, as seen from above. It is twice their triangle's area. */
export function turn(from: Vec3, to: Vec3, point: Vec3): number {
  return (to.z - from.z) * (point.x - from.x) - (to.x - from.x) * (point.z - from.z);
}

/** How far along a segment, from 0 to 1, a point is nearest as seen from above. */
export function partAlong(from: Vec3, to: Vec3, point: Vec3): number {
  const x = to.x - from.x;
  const z = to.z - from.z;
  const part = ((point.x - from.x) * x + (point.z - from.z) * z) / (x * x + z * z);
  return part > 0 ? Math.min(1, part) : 0;
}

/** Whether a point is over or under a polygon. */
export function covers({ corners }: Polygon, point: Vec3): boolean {
  for (let at = 0, before = corners.length - 1; at < corners.length; before = at++) {
    if (turn(corners[before], corners[at], point) < 0) return false;
  }
  return true;
}

/** Whether a point of a polygon is at least `margin` from those of its edges at which the mesh ends. */
export function isClearOfEdges({ corners, neighbours }: Polygon, point: Vec3, margin: number): boolean {
  for (let at = 0, before = corners.length - 1; at < corners.length; before = at++) {
    if (
      !neighbours[before] &&
      turn(corners[before], corners[at], point) < margin * flatDistance(corners[before], corners[at])
    )
      return false;
  }
  return true;
}

/** The point of a polygon that is nearest as seen from above. */
export function closestPoint(polygon: Polygon, point: Vec3): Vector3 {
  const { corners } = polygon;
  const closest = new Vector3();
  if (covers(polygon, point)) return closest.set(point.x, heightAt(polygon, point), point.z);
  let least = Infinity;
  for (let at = 0, before = corners.length - 1; at < corners.length; before = at++) {
    const onEdge = between(corners[before], corners[at], partAlong(corners[before], corners[at], point));
    const gap = flatDistance(onEdge, point);
    if (gap < least) closest.copy(onEdge);
    least = Math.min(least, gap);
  }
  return closest;
}

function heightAt({ corners, centre }: Polygon, point: Vec3): number {
  const [first] = corners;
  for (let at = 2; at < corners.length; at++) {
    const [second, third] = [corners[at - 1], corners[at]];
    const [whole, ofSecond] = [turn(first, second, third), turn(third, first, point)];
    if (whole <= 0 || ofSecond < 0) continue;
    const ofThird = turn(first, second, point);
    return first.y + ((second.y - first.y) * ofSecond + (third.y - first.y) * ofThird) / whole;
  }
  return centre.y;
}

/** The polygon under a point, among a polygon and those up to `steps` edges away from it. */
export function polygonNear(polygon: Polygon, point: Vec3, steps: number): Polygon | undefined {
  const { corners, neighbours } = polygon;
  let isInside = true;
  for (let at = 0; at < corners.length; at++) {
    if (turn(corners[at], corners[at + 1 < corners.length ? at + 1 : 0], point) >= 0) continue;
    isInside = false;
    const neighbour = neighbours[at];
    const found = steps > 0 && neighbour && polygonNear(neighbour, point, steps - 1);
    if (found) return found;
  }
  return isInside ? polygon : undefined;
}
