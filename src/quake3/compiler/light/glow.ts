import type { Triple } from "../../formats/bsp.js";
import { add, cross, normalize, scale, subtract, tripleAt } from "../../formats/triples.js";
import { axialPlane } from "../plane.js";
import { boundsOf, polygonArea, splitPolygon, type Polygon } from "../polygon.js";
import { createLamp, type Lamp } from "./lamps.js";
import type { Surface } from "./surfaces.js";

/** What a square unit with a `q3map_surfacelight` of 1 gives at one unit: fitted as the power of point lights is. */
const GLOW_POWER = 0.26;
/** Lamps stand this far before their surface, which would otherwise shade them. */
const LIFT = 1;
/** A large face is cut into about this many pieces each way. */
const PIECES_ACROSS = 4;
const LEAST_SHARE = 1 / 16;

export interface Glow {
  surfaces: Surface[];
  strength: number;
  color: Triple;
  twoSided: boolean;
}

/** All of some faces that looks one way in one cell of a grid. */
export interface Piece {
  area: number;
  centre: Triple;
  normal: Triple;
}

/** Makes a lamp of each piece of one glowing material's faces. */
export function glowLamps({ surfaces, strength, color, twoSided }: Glow, leastCell: number): Lamp[] {
  const cellFor = (area: number) => Math.max(leastCell, 2 ** Math.round(Math.log2(Math.sqrt(area) / PIECES_ACROSS)));
  const pieces = cutIntoPieces(surfaces, cellFor);
  const total = pieces.reduce((sum, { area }) => sum + area, 0);
  return pieces.flatMap(({ area, centre, normal }) =>
    (twoSided ? [1, -1] : [1]).map((side) => {
      const direction = scale(normal, side);
      return createLamp({
        falloff: "glow",
        position: add(centre, scale(direction, LIFT)),
        color,
        power: strength * area * GLOW_POWER,
        // With this, the lamp lights what is in front of it exactly as a disc of its area does.
        softness: area / Math.PI,
        share: Math.max(LEAST_SHARE, area / total),
        direction,
      });
    }),
  );
}

/** Cuts faces along a grid, whose cells may depend on the area of the face. */
export function cutIntoPieces(surfaces: readonly Surface[], cellFor: (area: number) => number): Piece[] {
  // Their centres and normals are sums, weighted by area.
  const sums = new Map<string, Piece>();
  for (const surface of surfaces) {
    const triangles = trianglesOf(surface);
    const cell = cellFor(triangles.reduce((sum, triangle) => sum + polygonArea(triangle), 0));
    for (const triangle of triangles) {
      const normal = normalize(cross(subtract(triangle[2], triangle[0]), subtract(triangle[1], triangle[0])));
      for (const part of chop(triangle, cell)) addPart(sums, part, normal, cell);
    }
  }
  return Array.from(sums.values(), ({ area, centre, normal }) => ({
    area,
    centre: scale(centre, 1 / area),
    normal: normalize(normal),
  }));
}

function trianglesOf({ vertices, firstVertex, indices }: Surface): Polygon[] {
  return Array.from({ length: indices.length / 3 }, (_, index) =>
    [0, 1, 2].map((corner) => tripleAt(vertices.positions, firstVertex + indices[index * 3 + corner])),
  );
}

function addPart(pieces: Map<string, Piece>, part: Polygon, normal: Triple, cell: number): void {
  for (let corner = 2; corner < part.length; corner++) {
    const area = polygonArea([part[0], part[corner - 1], part[corner]]);
    if (area === 0) continue;
    const centre = scale(add(part[0], add(part[corner - 1], part[corner])), 1 / 3);
    const key = [cell, ...centre.map((place) => Math.floor(place / cell)), ...normal.map(Math.round)].join();
    const piece = pieces.get(key) ?? { area: 0, centre: [0, 0, 0], normal: [0, 0, 0] };
    piece.area += area;
    piece.centre = add(piece.centre, scale(centre, area));
    piece.normal = add(piece.normal, scale(normal, area));
    pieces.set(key, piece);
  }
}

function chop(polygon: Polygon, cell: number): Polygon[] {
  const { min, max } = boundsOf(polygon);
  for (let axis = 0; axis < 3; axis++) {
    const distance = Math.round((min[axis] + max[axis]) / 2 / cell) * cell;
    const { front, back } = splitPolygon(polygon, axialPlane(axis, distance));
    if (front && back) return [...chop(front, cell), ...chop(back, cell)];
  }
  return [polygon];
}
