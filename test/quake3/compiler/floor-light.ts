import type { Bsp, Triple } from "../../../src/quake3/formats/bsp.js";
import { tripleAt } from "../../../src/quake3/formats/triples.js";

/** The filtered lightmap of each upward face at a point of the floor. */
export function floorLights({ faces, vertices, lightmaps }: Bsp, x: number, y: number): Triple[] {
  return faces.flatMap((face) => {
    const corners = Array.from({ length: face.vertexCount }, (_, at) => face.firstVertex + at);
    if (face.normal[2] !== 1 || vertices.positions[face.firstVertex * 3 + 2] !== 0) return [];
    const [u, v] = [x, y].map((place, axis) => {
      const sorted = corners.toSorted((a, b) => vertices.positions[a * 3 + axis] - vertices.positions[b * 3 + axis]);
      const ends = [sorted[0], sorted.at(-1)!];
      const [from, to] = ends.map((at) => tripleAt(vertices.positions, at)[axis]);
      const [first, last] = ends.map((at) => vertices.lightmapCoords[at * 2 + axis] * 128 - 0.5);
      return place < from || place > to ? NaN : first + ((last - first) * (place - from)) / (to - from);
    });
    if (Number.isNaN(u + v)) return [];
    const texel = (column: number, row: number, channel: number) =>
      lightmaps[face.lightmap][(row * 128 + column) * 3 + channel];
    const blend = (place: number, at: (line: number) => number) =>
      at(Math.floor(place)) * (1 - (place % 1)) + at(Math.ceil(place)) * (place % 1);
    return [[0, 1, 2].map((channel) => blend(v, (row) => blend(u, (column) => texel(column, row, channel)))) as Triple];
  });
}

export const floor = (bsp: Bsp, x: number, y: number) => floorLights(bsp, x, y)[0];
