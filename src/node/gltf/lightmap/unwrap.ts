// Gives every triangle its own place in one lightmap, with watlas.
import * as watlas from "watlas";
import { GuffError } from "../../../core/errors.js";
import { cross, length, subtract, tripleAt } from "../../../quake3/formats/triples.js";
import type { Atlas, Piece, Unwrapped } from "./piece.js";

/** Phones draw no larger image. */
export const LONGEST_SIDE = 4096;
/** Texels between islands, which filtering reaches into. */
export const PADDING = 2;
/** watlas takes far more than twice as long over a mesh of twice the size, so it gets large ones in clumps. */
const CLUMP_TRIANGLES = 4096;
/** A long island leaves much of the image empty. */
const LONGEST_ISLAND = 1024;
const MOST_TRIES = 6;

/** Some triangles of a piece, with vertices of their own. */
interface Clump {
  readonly piece: number;
  readonly triangles: Uint32Array;
  /** For each of its vertices, the piece's. */
  readonly sources: Uint32Array;
  readonly indices: Uint32Array;
}

export interface UnwrapOptions {
  /** A texel's side in map units, unless that would give more than `mostTexels` or too large an image. */
  readonly step: number;
  readonly mostTexels: number;
  /** For messages. */
  readonly path: string;
}

let starting: Promise<void> | undefined;

export async function unwrap(pieces: readonly Piece[], options: UnwrapOptions): Promise<Atlas> {
  await (starting ??= watlas.Initialize());
  const clumps = pieces.flatMap(clumpsOf);
  const atlas = new watlas.Atlas();
  try {
    for (const clump of clumps) atlas.addMesh(declare(clump, pieces[clump.piece]));
    atlas.computeCharts({});
    const area = pieces.reduce((sum, piece) => sum + areaOf(piece), 0);
    const step = pack(atlas, Math.max(options.step, Math.sqrt(area / options.mostTexels)), options.path);
    return { width: atlas.width, height: atlas.height, step, meshes: joinClumps(atlas, clumps, pieces) };
  } finally {
    atlas.delete();
  }
}

/** Gives the step at which all fitted. */
function pack(atlas: watlas.Atlas, step: number, path: string): number {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    atlas.packCharts({ texelsPerUnit: 1 / step, padding: PADDING, bilinear: true, maxChartSize: LONGEST_ISLAND });
    const excess = Math.max(atlas.width, atlas.height) / LONGEST_SIDE;
    if (excess <= 1) return step;
    step *= excess * 1.2;
  }
  const message = `${path} has ${atlas.chartCount} separate surfaces, too many for a lightmap of ${LONGEST_SIDE} texels a side.`;
  throw new GuffError("lightmap-too-large", message);
}

function areaOf({ positions, indices }: Piece): number {
  let area = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => tripleAt(positions, indices[at + corner]));
    area += length(cross(subtract(b, a), subtract(c, a))) / 2;
  }
  return area;
}

/** Halves a piece along its longest side until each part is small. */
function clumpsOf({ positions, indices }: Piece, piece: number): Clump[] {
  const placeOf = (triangle: number, axis: number): number => positions[indices[triangle * 3] * 3 + axis];
  const divide = (triangles: Uint32Array): Uint32Array[] => {
    if (triangles.length <= CLUMP_TRIANGLES) return [triangles];
    const sides = [0, 1, 2].map((axis) => {
      let [least, most] = [Infinity, -Infinity];
      for (const triangle of triangles) {
        least = Math.min(least, placeOf(triangle, axis));
        most = Math.max(most, placeOf(triangle, axis));
      }
      return most - least;
    });
    const axis = sides.indexOf(Math.max(...sides));
    triangles.sort((first, second) => placeOf(first, axis) - placeOf(second, axis) || first - second);
    const middle = triangles.length >> 1;
    return [...divide(triangles.subarray(0, middle)), ...divide(triangles.subarray(middle))];
  };

  return divide(Uint32Array.from({ length: indices.length / 3 }, (_, index) => index)).map((triangles) => {
    const own = new Map<number, number>();
    const ownIndices = Uint32Array.from({ length: triangles.length * 3 }, (_, at) => {
      const vertex = indices[triangles[Math.floor(at / 3)] * 3 + (at % 3)];
      if (!own.has(vertex)) own.set(vertex, own.size);
      return own.get(vertex)!;
    });
    return { piece, triangles, sources: Uint32Array.from(own.keys()), indices: ownIndices };
  });
}

function declare({ sources, indices }: Clump, { positions, normals }: Piece): watlas.MeshDecl {
  const pick = (values: Float32Array): Float32Array =>
    Float32Array.from({ length: sources.length * 3 }, (_, at) => values[sources[Math.floor(at / 3)] * 3 + (at % 3)]);
  return {
    vertexCount: sources.length,
    vertexPositionData: pick(positions),
    vertexPositionStride: 12,
    // With normals, an island ends at a hard edge, where light changes in a step.
    ...(normals && { vertexNormalData: pick(normals), vertexNormalStride: 12 }),
    indexData: indices,
    indexCount: indices.length,
  };
}

function joinClumps(atlas: watlas.Atlas, clumps: readonly Clump[], pieces: readonly Piece[]): Unwrapped[] {
  const joined = pieces.map((piece) => ({
    indices: new Uint32Array(piece.indices.length),
    sources: [] as number[],
    coords: [] as number[],
    islands: [] as number[],
  }));
  let firstIsland = 0;
  for (const [index, clump] of clumps.entries()) {
    const mesh = atlas.getMesh(index);
    const { indices, sources, coords, islands } = joined[clump.piece];
    const corners = new Uint32Array(mesh.indexCount);
    mesh.getIndexArray(corners);
    for (const [at, vertex] of corners.entries()) {
      indices[clump.triangles[Math.floor(at / 3)] * 3 + (at % 3)] = sources.length + vertex;
    }
    for (let vertex = 0, count = mesh.vertexCount; vertex < count; vertex++) {
      const { xref, uv, atlasIndex, chartIndex } = mesh.getVertex(vertex);
      sources.push(clump.sources[xref]);
      coords.push(...uv);
      islands.push(atlasIndex < 0 ? -1 : firstIsland + chartIndex);
    }
    firstIsland += mesh.chartCount;
  }
  return joined.map(({ indices, sources, coords, islands }, index) => ({
    piece: pieces[index],
    indices,
    sources: Uint32Array.from(sources),
    coords: Float32Array.from(coords),
    islands: Int32Array.from(islands),
  }));
}
