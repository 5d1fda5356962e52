// Lays a level's portals and tree out in flat arrays, for `wasm/flood-sight.ts`.
import type { Triple } from "../../formats/bsp.js";
import { add, cross, dot, length, normalize, scale, subtract } from "../../formats/triples.js";
import { flipPlane } from "../plane.js";
import type { Portal, Structure } from "../structure.js";

/** Each portal is here twice, once for each way through it, grouped by the cluster that it leaves. */
export interface Openings {
  /** It has one more at its end, so that each range ends where the next begins. */
  firstOfCluster: Int32Array;
  /** As the classes `Opening` and `Directions` of `wasm/sight/opening.ts`. */
  records: Float64Array;
  directions: Float64Array;
  /** Two numbers each. */
  corners: Float64Array;
  mostCorners: number;
  mostPairs: number;
}

/** The tree without its solid leaves. */
export interface ClusterTree {
  /** Four numbers a node. */
  planes: Float32Array;
  /** Two a node, front first: a node, `~cluster`, or 0 for nothing. */
  children: Int32Array;
}

/** How far to the right in an opening's plane, and how far up. */
type Point = readonly [number, number];

/** In doubles: the size of an `Opening`, and where its integers begin. */
const [RECORD_SIZE, RECORD_INTEGERS] = [19, 14];
const PAIR_SIZE = 8;
/** Evenly spread directions that every opening has, besides those across its edges. */
const COMPASS = Array.from({ length: 8 }, (_, point): Point => {
  return [Math.cos((point * Math.PI) / 4), Math.sin((point * Math.PI) / 4)];
});
/** The cosine of one degree. A direction that near to another tells nothing new. */
const SAME_DIRECTION = 0.99985;
/** A shorter edge has no direction to speak of. */
const SHORTEST_EDGE = 0.01;

export function flattenTree({ bsp: { nodes, leaves, planes } }: Structure): ClusterTree {
  const childOf = (child: number): number => (child >= 0 ? child : ~leaves[~child].cluster);
  return {
    planes: Float32Array.from(nodes.flatMap(({ plane }) => [...planes.subarray(plane * 4, plane * 4 + 4)])),
    children: Int32Array.from(nodes.flatMap(({ front, back }) => [childOf(front), childOf(back)])),
  };
}

export function listOpenings({ portals, clusterCount }: Structure): Openings {
  const exits = Array.from({ length: clusterCount }, (): Portal[] => []);
  for (const portal of portals) {
    const { plane, polygon, front, back } = portal;
    exits[back].push(portal);
    exits[front].push({ plane: flipPlane(plane), polygon: polygon.toReversed(), front: back, back: front });
  }
  const firstOfCluster = new Int32Array(clusterCount + 1);
  for (const [cluster, list] of exits.entries()) firstOfCluster[cluster + 1] = firstOfCluster[cluster] + list.length;

  const records = new Float64Array(portals.length * 2 * RECORD_SIZE);
  const integers = new Int32Array(records.buffer);
  const corners: number[] = [];
  const directions: number[] = [];
  let [mostCorners, mostPairs] = [0, 0];
  for (const [index, { plane, polygon, front }] of exits.flat().entries()) {
    const { normal, distance } = plane;
    // Lined up with the axes, as most walls are.
    const right = normalize(cross(Math.abs(normal[2]) < 0.7 ? [0, 0, 1] : [1, 0, 0], normal));
    const up = cross(normal, right);
    const points = polygon.map((corner): Point => [dot(corner, right), dot(corner, up)]);
    const pairs = pairUp(directionsOf(points), points);
    const pairCount = pairs.length / PAIR_SIZE;
    const ranges = [front, corners.length / 2, points.length, directions.length / PAIR_SIZE, pairCount];
    records.set([...normal, distance, ...ballAround(polygon), ...right, ...up], index * RECORD_SIZE);
    integers.set(ranges, (index * RECORD_SIZE + RECORD_INTEGERS) * 2);
    for (const [x, y] of points) corners.push(x, y);
    directions.push(...pairs);
    mostCorners = Math.max(mostCorners, points.length);
    mostPairs = Math.max(mostPairs, pairCount);
  }
  return {
    firstOfCluster,
    records,
    directions: Float64Array.from(directions),
    corners: Float64Array.from(corners),
    mostCorners,
    mostPairs,
  };
}

function directionsOf(points: Point[]): Point[] {
  const found: Point[] = [];
  const offer = (direction: Point): void => {
    if (found.every((other) => along(other, direction) < SAME_DIRECTION)) found.push(direction);
  };
  for (const [index, [x, y]] of points.entries()) {
    const [nextX, nextY] = points[(index + 1) % points.length];
    const edge = Math.hypot(nextX - x, nextY - y);
    if (edge > SHORTEST_EDGE) offer([(y - nextY) / edge, (nextX - x) / edge]);
  }
  for (const direction of COMPASS) offer(direction);
  return found;
}

/** A direction that is left over pairs with itself. */
function pairUp(directions: Point[], points: Point[]): number[] {
  const reachOf = (direction: Point) =>
    points.reduce((most, point) => Math.max(most, along(direction, point)), -Infinity);
  const pairs: number[] = [];
  for (let index = 0; index < directions.length; index += 2) {
    const first = directions[index];
    const second = directions[index + 1] ?? first;
    pairs.push(first[0], second[0], first[1], second[1], reachOf(first), reachOf(second), 0, 0);
  }
  return pairs;
}

function along(direction: Point, point: Point): number {
  return direction[0] * point[0] + direction[1] * point[1];
}

function ballAround(polygon: Triple[]): number[] {
  const centre = scale(polygon.reduce(add), 1 / polygon.length);
  // A little larger, so that a corner that only touches a plane is judged by its outline.
  return [...centre, Math.max(...polygon.map((corner) => length(subtract(corner, centre)))) + SHORTEST_EDGE];
}
