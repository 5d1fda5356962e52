import type { Triple } from "../../formats/bsp.js";
import { Contents } from "../../../level/flags.js";
import { PointWelder } from "../../formats/point-welder.js";
import { add, cross, dot, length, normalize, subtract } from "../../formats/triples.js";
import { boundsOf } from "../polygon.js";
import type { SourcePatch } from "../source.js";
import type { ModelContext } from "./brush-pieces.js";
import type { Surface, Vertex } from "./surface.js";

/** The most control points along a side of a patch in OpenArena's maps, so its engine is known to take it. */
const LONGEST_SIDE = 13;

/** Contents that only guide a compiler. An undrawn patch with no others is of no use. */
const NOT_SUBSTANCE = Contents.detail | Contents.structural | Contents.translucent;

/** A patch's leaves are found in pieces about this large, and at most so many along a span. */
const PIECE_SIZE = 64;
const MOST_PIECES = 8;

/** Normals are taken this far into a span, since at the tip of a cone there is none. */
const INSET = 0.001;

/** Spans that meet at less than 60 degrees are meant as one smooth surface. */
const SMOOTH = 0.5;

type Weights = [number, number, number];

/** One model's patches: those that are drawn, and those that only block. */
export function patchSurfaces(patches: readonly SourcePatch[], { materials, leaves }: ModelContext): Surface[] {
  const needed = patches.filter(
    ({ material }) => materials[material].drawn || (materials[material].contents & ~NOT_SUBSTANCE) !== 0,
  );
  const surfaces = needed.flatMap((patch) => {
    const vertices = controlVertices(patch);
    return spansOf(patch.height, LONGEST_SIDE).flatMap(([top, patchHeight]) =>
      spansOf(patch.width, LONGEST_SIDE).map(([left, patchWidth]): Surface => {
        const part = subGrid(vertices, patch.width, [left, patchWidth], [top, patchHeight]);
        const touched = new Set<number>();
        if (leaves) for (const hull of hullsOf(part, patchWidth, patchHeight)) leaves.addTouched(hull, touched);
        const fields = { patchWidth, patchHeight };
        return {
          type: "patch",
          material: patch.material,
          fog: -1,
          vertices: part,
          indices: [],
          leaves: touched,
          fields,
        };
      }),
    );
  });
  shareDetailBounds(surfaces);
  return surfaces;
}

type Span = [first: number, count: number];

/** Runs of at most `longest` points that cover `count`, each starting on the last one's end. */
function spansOf(count: number, longest: number): Span[] {
  const spans: Span[] = [];
  for (let first = 0; first < count - 1; first += longest - 1) spans.push([first, Math.min(longest, count - first)]);
  return spans;
}

function subGrid<T>(grid: readonly T[], width: number, [left, columns]: Span, [top, rows]: Span): T[] {
  const part = [];
  for (let row = top; row < top + rows; row++)
    part.push(...grid.slice(row * width + left, row * width + left + columns));
  return part;
}

/** Each block of three by three control points, with the indices of those points. */
function* blocksOf(vertices: readonly Vertex[], width: number, height: number) {
  const all = [...vertices.keys()];
  for (const rows of spansOf(height, 3)) {
    for (const columns of spansOf(width, 3)) {
      const indices = subGrid(all, width, columns, rows);
      yield { indices, block: indices.map((index) => vertices[index].position) };
    }
  }
}

function controlVertices({ width, height, points }: SourcePatch): Vertex[] {
  const vertices = Array.from({ length: width * height }, (_, index): Vertex => {
    const [x, y, z, s, t] = points.subarray(index * 5, index * 5 + 5);
    return { position: [x, y, z], textureCoords: [s, t], normal: [0, 0, 0] };
  });
  const places = [INSET, 0.5, 1 - INSET];
  for (const { indices, block } of blocksOf(vertices, width, height)) {
    for (const [at, index] of indices.entries()) {
      const [u, v] = [places[at % 3], places[Math.floor(at / 3)]];
      const normal = normalize(cross(blend(block, slope(u), blossom(v, v)), blend(block, blossom(u, u), slope(v))));
      vertices[index].normal = normalize(add(vertices[index].normal, normal));
    }
  }
  for (let row = 0; row < height; row++) smoothSeam(vertices[row * width], vertices[(row + 1) * width - 1]);
  for (let column = 0; column < width; column++) smoothSeam(vertices[column], vertices[(height - 1) * width + column]);
  return vertices;
}

/** Where a cylinder closes, both edges get the same normal. */
function smoothSeam(first: Vertex, last: Vertex): void {
  if (length(subtract(first.position, last.position)) > INSET || dot(first.normal, last.normal) < SMOOTH) return;
  first.normal = last.normal = normalize(add(first.normal, last.normal));
}

/** Sets of points whose convex hulls hold the whole surface, and not much more. */
function* hullsOf(vertices: readonly Vertex[], width: number, height: number): Generator<Triple[]> {
  for (const { block } of blocksOf(vertices, width, height)) {
    const columns = pieceWeights([0, 3, 6].map((first) => length(subtract(block[first], block[first + 2]))));
    const rows = pieceWeights([0, 1, 2].map((first) => length(subtract(block[first], block[first + 6]))));
    for (const row of rows) {
      for (const column of columns) yield row.flatMap((down) => column.map((across) => blend(block, across, down)));
    }
  }
}

/** For each piece of a span with these lengths, the weights that give its own three control points. */
function pieceWeights(lengths: number[]): Weights[][] {
  const count = Math.min(MOST_PIECES, Math.ceil(Math.max(1, ...lengths) / PIECE_SIZE));
  return Array.from({ length: count }, (_, piece) => {
    const [from, to] = [piece / count, (piece + 1) / count];
    return [blossom(from, from), blossom(from, to), blossom(to, to)];
  });
}

/** With `a` equal to `b`, the weights of a point on a quadratic curve; else of the control point between the two. */
function blossom(a: number, b: number): Weights {
  return [(1 - a) * (1 - b), a * (1 - b) + b * (1 - a), a * b];
}

function slope(t: number): Weights {
  return [t - 1, 1 - 2 * t, t];
}

function blend(block: readonly Triple[], across: Weights, down: Weights): Triple {
  const sum: Triple = [0, 0, 0];
  for (let at = 0; at < 9; at++) {
    const weight = across[at % 3] * down[Math.floor(at / 3)];
    for (let axis = 0; axis < 3; axis++) sum[axis] += block[at][axis] * weight;
  }
  return sum;
}

/**
 * In a patch, the two lightmap axes hold a box, by whose distance the original engine chooses its detail.
 * Patches that touch get the same box, so that they coarsen together and do not part.
 */
function shareDetailBounds(surfaces: Surface[]): void {
  const parents = [...surfaces.keys()];
  const rootOf = (index: number): number => {
    while (parents[index] !== index) index = parents[index] = parents[parents[index]];
    return index;
  };
  const welder = new PointWelder();
  const firstOwners: number[] = [];
  for (const [index, { vertices }] of surfaces.entries()) {
    for (const { position } of vertices) {
      const owner = (firstOwners[welder.idOf(position)] ??= index);
      parents[rootOf(index)] = rootOf(owner);
    }
  }
  const groups: Surface[][] = surfaces.map(() => []);
  for (const [index, surface] of surfaces.entries()) groups[rootOf(index)].push(surface);
  for (const group of groups) {
    const { min, max } = boundsOf(group.flatMap(({ vertices }) => vertices.map(({ position }) => position)));
    for (const surface of group) surface.fields = { ...surface.fields, lightmapAxes: [min, max] };
  }
}
