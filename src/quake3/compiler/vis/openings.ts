import type { Triple } from "../../formats/bsp.js";
import { add, cross, dot, length, normalize, scale, subtract } from "../../formats/triples.js";
import { flipPlane } from "../plane.js";
import type { Portal, Structure } from "../structure.js";

/** The portals as flat arrays. Each is here twice, once for each way through it, grouped by the cluster it leaves. */
export interface Openings {
  /** Like every list of firsts here, it has one more at its end, so that each range ends where the next begins. */
  firstOfCluster: Int32Array;
  /** The cluster that each leads to. */
  targets: Int32Array;
  /** Four numbers each. The normal points into the target. */
  planes: Float64Array;
  /** Four numbers each: the centre and radius of a ball around it. */
  balls: Float64Array;
  firstCorner: Int32Array;
  corners: Float64Array;
  /** Directions in its plane. A part of an opening is described by how far it reaches along each. */
  firstDirection: Int32Array;
  directions: Float64Array;
  /** How far the whole opening reaches along each direction. */
  fullReaches: Float64Array;
  mostCorners: number;
  mostDirections: number;
}

/** Evenly spread directions that every opening has, besides those across its edges. */
const COMPASS_POINTS = 8;
/** The cosine of one degree. A direction that near to another tells nothing new. */
const SAME_DIRECTION = 0.99985;
/** A shorter edge has no direction to speak of. */
const SHORTEST_EDGE = 0.01;

export function listOpenings({ portals, clusterCount }: Structure): Openings {
  const exits = Array.from({ length: clusterCount }, (): Portal[] => []);
  for (const portal of portals) {
    const { plane, polygon, front, back } = portal;
    exits[back].push(portal);
    exits[front].push({ plane: flipPlane(plane), polygon: polygon.toReversed(), front: back, back: front });
  }
  const all = exits.flat();
  const polygons = all.map(({ polygon }) => polygon);
  const directions = all.map(directionsOf);
  return {
    firstOfCluster: firstsOf(exits),
    targets: Int32Array.from(all, ({ front }) => front),
    planes: Float64Array.from(all.flatMap(({ plane }) => [...plane.normal, plane.distance])),
    balls: Float64Array.from(polygons.flatMap(ballAround)),
    firstCorner: firstsOf(polygons),
    corners: Float64Array.from(polygons.flat(2)),
    firstDirection: firstsOf(directions),
    directions: Float64Array.from(directions.flat(2)),
    fullReaches: Float64Array.from(polygons.flatMap((polygon, index) => reachesOf(polygon, directions[index]))),
    mostCorners: longestOf(polygons),
    mostDirections: longestOf(directions),
  };
}

function directionsOf({ plane: { normal }, polygon }: Portal): Triple[] {
  const found: Triple[] = [];
  const offer = (direction: Triple): void => {
    if (found.every((other) => dot(other, direction) < SAME_DIRECTION)) found.push(direction);
  };
  for (const [index, corner] of polygon.entries()) {
    const edge = subtract(polygon[(index + 1) % polygon.length], corner);
    if (length(edge) > SHORTEST_EDGE) offer(normalize(cross(normal, edge)));
  }
  // Lined up with the axes, as most walls are.
  const right = normalize(cross(Math.abs(normal[2]) < 0.7 ? [0, 0, 1] : [1, 0, 0], normal));
  const up = cross(normal, right);
  for (let point = 0; point < COMPASS_POINTS; point++) {
    const angle = (point / COMPASS_POINTS) * 2 * Math.PI;
    offer(add(scale(right, Math.cos(angle)), scale(up, Math.sin(angle))));
  }
  return found;
}

function reachesOf(polygon: Triple[], directions: Triple[]): number[] {
  return directions.map((direction) => Math.max(...polygon.map((corner) => dot(direction, corner))));
}

function ballAround(polygon: Triple[]): number[] {
  const centre = scale(polygon.reduce(add), 1 / polygon.length);
  return [...centre, Math.max(...polygon.map((corner) => length(subtract(corner, centre))))];
}

function firstsOf(lists: unknown[][]): Int32Array {
  const firsts = new Int32Array(lists.length + 1);
  for (const [index, list] of lists.entries()) firsts[index + 1] = firsts[index] + list.length;
  return firsts;
}

function longestOf(lists: unknown[][]): number {
  return lists.reduce((longest, list) => Math.max(longest, list.length), 0);
}
