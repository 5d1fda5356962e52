import type { Triple } from "../../formats/bsp.js";
import { add, dot, length, scale, subtract } from "../../formats/triples.js";
import type { Polygon } from "../polygon.js";
import { PointIndex } from "./point-index.js";

/** Corners this near are one, and a corner this near an edge is on it. It spans a few cuts' worth of `THIN`. */
const NEAR = 0.05;

/** Corners are first rounded to this many steps a unit, which makes most that should be equal so. */
const STEPS = 1024;

/** Every polygon's corners, by number. */
interface Corners {
  points: Triple[];
  index: PointIndex;
  /** For each point, the one that stands for it. */
  welded: Int32Array;
}

/**
 * Gives each polygon a corner wherever another's corner is on its edge, with the very same coordinates, so that no
 * pixel falls between them. A sliver may be left with fewer than three corners.
 */
export function mendTJunctions(polygons: readonly Polygon[]): Polygon[] {
  const { points, outlines } = numberCorners(polygons);
  const index = new PointIndex(points);
  const corners = { points, index, welded: weld(points.length, index) };
  return outlines.map((ids) => mendOutline(ids, corners));
}

function mendOutline(ids: readonly number[], all: Corners): Polygon {
  const { points, welded } = all;
  const corners: number[] = [];
  for (const id of ids) if (!corners.includes(welded[id])) corners.push(welded[id]);
  if (corners.length < 3) return [];
  const ring: number[] = [];
  for (let at = 0; at < corners.length; at++) {
    ring.push(corners[at]);
    for (const id of pointsBetween(corners[at], corners[(at + 1) % corners.length], all)) ring.push(id);
  }
  const polygon: Polygon = [];
  for (const id of ring.length > corners.length ? withoutSpikes(ring) : ring) polygon.push(points[id]);
  return polygon;
}

function pointsBetween(from: number, to: number, { points, index, welded }: Corners): number[] {
  const nearby = index.near(from, to, NEAR);
  // The two ends are always found.
  if (nearby.length === 2) return [];
  const others = nearby.filter((id) => welded[id] === id && id !== from && id !== to);
  return pointsOnEdge(points[from], points[to], others, points);
}

/** Near a sharp tip the same points are on both edges. The neighbours meet each other there, so the tip goes. */
function withoutSpikes(ring: number[]): number[] {
  while (ring.length > 2) {
    const tip = ring.findIndex((_, at) => ring.at(at - 1) === ring[(at + 1) % ring.length]);
    if (tip < 0) break;
    ring = [...ring.slice(tip), ...ring.slice(0, tip)].slice(2);
  }
  return [...new Set(ring)];
}

function numberCorners(polygons: readonly Polygon[]): { points: Triple[]; outlines: number[][] } {
  const points: Triple[] = [];
  const ids = new Map<number, number>();
  const idOf = (corner: Triple): number => {
    const x = Math.round(corner[0] * STEPS) | 0;
    const y = Math.round(corner[1] * STEPS) | 0;
    const z = Math.round(corner[2] * STEPS) | 0;
    const point: Triple = [x / STEPS, y / STEPS, z / STEPS];
    // Two points with one hash only mean that a later twin is not recognised here, and is welded instead.
    const hash = (Math.imul(x, 0x9e3779b1) >> 2) ^ (Math.imul(y, 0x85ebca6b) >> 5) ^ (Math.imul(z, 0xc2b2ae35) >> 8);
    const known = ids.get(hash);
    if (known !== undefined && isSamePoint(points[known], point)) return known;
    ids.set(hash, points.length);
    return points.push(point) - 1;
  };
  return { points, outlines: polygons.map((polygon) => polygon.map(idOf)) };
}

function isSamePoint(a: Triple, b: Triple): boolean {
  return a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
}

function weld(count: number, index: PointIndex): Int32Array {
  const welded = new Int32Array(count).fill(-1);
  for (let id = 0; id < count; id++) {
    if (welded[id] >= 0) continue;
    welded[id] = id;
    for (const other of index.near(id, id, NEAR)) {
      if (welded[other] < 0) welded[other] = id;
    }
  }
  return welded;
}

/** Those of the candidates that are on an edge, in order along it. */
function pointsOnEdge(from: Triple, to: Triple, candidates: number[], points: readonly Triple[]): number[] {
  const edge = subtract(to, from);
  const found = [];
  for (const id of candidates) {
    const fraction = dot(subtract(points[id], from), edge) / dot(edge, edge);
    if (fraction <= 0 || fraction >= 1) continue;
    if (length(subtract(points[id], add(from, scale(edge, fraction)))) <= NEAR) found.push({ id, fraction });
  }
  return found.toSorted((a, b) => a.fraction - b.fraction || a.id - b.id).map(({ id }) => id);
}
