import type { Bounds, Triple } from "../../formats/bsp.js";
import { cross, dot, length, normalize, subtract } from "../../formats/triples.js";
import type { Plane } from "../plane.js";
import { boundsOf, type Polygon, sidesReached, splitPolygon } from "../polygon.js";
import { boxesMeet } from "./box-index.js";

/** A visible scrap of a brush's side, and the leaf in front of it: -1 in a sub-model. */
export interface Fragment {
  polygon: Polygon;
  leaf: number;
}

/**
 * The fragments that become one face, which is their convex outline. The outline may span hidden parts, so a floor
 * stays whole under its pillars; it never crosses a plane that the region was split by.
 */
export type Region = Fragment[];

/** A convex space: what is behind all of its planes. */
export interface Volume extends Bounds {
  planes: Plane[];
}

/** A cut this near a corner misses it. The tree's planes are 32-bit floats, which are this far out on a large map. */
export const THIN = 0.01;

/** Parallel faces this near are meant to be flush. Mappers lift decals by an eighth of a unit or more. */
export const FLUSH = 0.06;

/** The cosine of 2.5 degrees. It only sorts out tiny faces, which are near planes of any direction. */
const PARALLEL = 0.999;

/** 1 if a polygon with this normal lies on the plane and faces the same way, -1 if the other way, or else 0. */
export function flushness(polygon: Polygon, normal: Triple, plane: Plane): number {
  const cosine = normal[0] * plane.normal[0] + normal[1] * plane.normal[1] + normal[2] * plane.normal[2];
  if (Math.abs(cosine) < PARALLEL || sidesReached(polygon, plane, FLUSH) !== 0) return 0;
  return cosine > 0 ? 1 : -1;
}

export function regionBounds(region: Region): Bounds {
  return boundsOf(region.length === 1 ? region[0].polygon : cornersOf(region));
}

export function splitRegion(region: Region, plane: Plane): { front: Region; back: Region } {
  const front: Region = [];
  const back: Region = [];
  for (const { polygon, leaf } of region) {
    const parts = splitPolygon(polygon, plane, THIN);
    if (parts.front) front.push({ polygon: parts.front, leaf });
    if (parts.back || !parts.front) back.push({ polygon: parts.back ?? polygon, leaf });
  }
  return { front, back };
}

/** The parts of a region in and around a volume. If it has none inside, it stays whole. */
export function carve(region: Region, { planes }: Volume): { inside: Region; outside: Region[] } {
  const outside: Region[] = [];
  let inside = region;
  for (const plane of planes) {
    const { front, back } = splitRegion(inside, plane);
    if (back.length === 0) return { inside: [], outside: [region] };
    if (front.length > 0) outside.push(front);
    inside = back;
  }
  return { inside, outside };
}

/** What is left of a region outside all the volumes. */
export function subtractVolumes(whole: Region, volumes: Volume[]): Region[] {
  if (volumes.length === 0) return [whole];
  const left: Region[] = [];
  const pending = [{ region: whole, candidates: volumes }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const bounds = regionBounds(next.region);
    const candidates = next.candidates.filter((volume) => boxesMeet(volume, bounds, FLUSH));
    let parts = [next.region];
    while (candidates.length > 0 && parts[0] === next.region) {
      // The middle one parts the others most evenly, which keeps a floor under thousands of brushes quick.
      const [volume] = candidates.splice(candidates.length >> 1, 1);
      parts = carve(next.region, volume).outside;
    }
    if (parts[0] === next.region) left.push(next.region);
    else pending.push(...parts.map((region) => ({ region, candidates })));
  }
  return left;
}

/** The convex outline, with no corner on a straight edge. A sliver has fewer than three corners. */
export function outline(region: Region, normal: Triple): Polygon {
  if (region.length === 1) return region[0].polygon;
  // A skew direction, so that no edge of a real map is square to it and has its points sorted by their rounding.
  const along = normalize(cross(normal, [0.5377, 0.3188, 0.7805]));
  const across = cross(normal, along);
  const points = cornersOf(region).map((corner) => ({ corner, x: dot(corner, along), y: dot(corner, across) }));
  points.sort((a, b) => a.x - b.x || a.y - b.y);
  return dropStraightCorners([...halfOutline(points), ...halfOutline(points.toReversed())], normal);
}

/** How far `corner` stands out from the line between its neighbours on a clockwise outline. */
export function bulge(before: Triple, corner: Triple, after: Triple, normal: Triple): number {
  const line = subtract(after, before);
  const span = length(line);
  return span === 0 ? 0 : dot(cross(line, subtract(corner, before)), normal) / span;
}

function halfOutline(points: { corner: Triple; x: number; y: number }[]): Polygon {
  const chain: typeof points = [];
  for (const point of points) {
    while (chain.length >= 2) {
      const before = chain[chain.length - 2];
      const last = chain[chain.length - 1];
      if ((last.x - before.x) * (point.y - before.y) < (last.y - before.y) * (point.x - before.x)) break;
      chain.pop();
    }
    chain.push(point);
  }
  return chain.slice(0, -1).map(({ corner }) => corner);
}

function dropStraightCorners(corners: Polygon, normal: Triple): Polygon {
  for (let index = corners.length - 1; index >= 0 && corners.length > 2; index--) {
    const before = corners[(index + corners.length - 1) % corners.length];
    const after = corners[(index + 1) % corners.length];
    if (bulge(before, corners[index], after, normal) < THIN) corners.splice(index, 1);
  }
  return corners;
}

function cornersOf(region: Region): Triple[] {
  const corners = [];
  for (const { polygon } of region) for (const corner of polygon) corners.push(corner);
  return corners;
}
