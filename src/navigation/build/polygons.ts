/** Turns the grid of floors into convex polygons, with navcat's port of Recast: regions, their outlines, then polygons. */
import { BuildContext, buildContours, buildDistanceField, buildPolyMesh, buildRegions } from "navcat";
import { type CompactHeightfield, ContourBuildFlags, MESH_NULL_IDX, NOT_CONNECTED, setCon } from "navcat";
import { BAND_HEIGHT, type Ground, type MeshData } from "../mesh.js";
import type { Floor, Floors } from "./floors.js";

/** In metres. navcat takes corners that are within two of these for one. */
const CELL_HEIGHT = 0.25;
/** In cells: the smallest island that is kept, the largest region that is merged, and how far an outline may stray. */
const LEAST_REGION = 3;
const MERGED_REGION = 400;
const MOST_ERROR = 1.1;
const LONGEST_EDGE = 48;
const MOST_CORNERS = 6;
/** Floors are often at whole metres, and the bands should not part there. */
const BAND_OFFSET = 0.37;

/** It yields the part that is done. */
export function* makePolygons({ cellSize, floors }: Floors): Generator<number, Omit<MeshData, "links">> {
  if (floors.length === 0) return { vertices: [], grounds: [], polygons: [] };
  const { field, grounds, groundOfArea } = heightfieldOf(floors, cellSize);
  const context = BuildContext.create();
  yield 0.2;
  buildDistanceField(field);
  yield 0.3;
  buildRegions(context, field, 0, LEAST_REGION, MERGED_REGION);
  yield 0.7;
  const contours = buildContours(context, field, MOST_ERROR, LONGEST_EDGE, ContourBuildFlags.CONTOUR_TESS_WALL_EDGES);
  yield 0.9;
  const mesh = buildPolyMesh(context, contours, MOST_CORNERS);

  const scales = [cellSize, CELL_HEIGHT, cellSize];
  const vertices = mesh.vertices.map((value, at) => field.bounds[at % 3] + value * scales[at % 3]);
  const polygons = Array.from({ length: mesh.nPolys }, (_, index) => {
    const corners = mesh.polys.slice(index * MOST_CORNERS, (index + 1) * MOST_CORNERS);
    return [groundOfArea[mesh.areas[index]], ...corners.filter((corner) => corner !== MESH_NULL_IDX)];
  });
  return { vertices, grounds, polygons };
}

/** Regions never span two areas. Each band of height is an area of its own, which keeps polygons close to their floors. */
function heightfieldOf(floors: readonly Floor[], cellSize: number) {
  const least = (read: (floor: Floor) => number): number =>
    floors.reduce((low, floor) => Math.min(low, read(floor)), Infinity);
  const [left, top] = [least(({ column }) => column), floors[0].row];
  const [width, height] = [1 - least(({ column }) => -column) - left, floors.at(-1)!.row - top + 1];
  const base = Math.floor(least(({ y }) => y));

  const empty = { index: 0, count: 0 };
  const cells = Array.from({ length: width * height }, () => empty);
  const cellOf = ({ column, row }: Floor): number => column - left + (row - top) * width;
  for (const [index, floor] of floors.entries()) {
    if (cells[cellOf(floor)] === empty) cells[cellOf(floor)] = { index, count: 0 };
    cells[cellOf(floor)].count++;
  }
  const spans = floors.map(({ y, neighbours }) => {
    const span = { y: Math.round((y - base) / CELL_HEIGHT), region: 0, con: 0, h: 1 };
    for (let step = 0; step < 4; step++) {
      const other = neighbours[step];
      const first = other ? cells[cellOf(other)].index : 0;
      setCon(span, step, other ? Math.min(NOT_CONNECTED, floors.indexOf(other, first) - first) : NOT_CONNECTED);
    }
    return span;
  });

  const grounds: Ground[] = [];
  // Area 0 is navcat's for no floor.
  const groundOfArea = [0];
  const known = new Map<string, number>();
  const areas = floors.map(({ y, isWet, isLow, gate, deck }) => {
    const key = `${Math.floor(y / BAND_HEIGHT + BAND_OFFSET)} ${isWet} ${isLow} ${gate} ${deck}`;
    if (!known.has(key)) {
      const same = grounds.findIndex(
        (each) => each.isWet === isWet && each.isLow === isLow && each.gate === gate && each.deck === deck,
      );
      known.set(key, groundOfArea.length);
      groundOfArea.push(same >= 0 ? same : grounds.push({ isWet, isLow, gate, deck }) - 1);
    }
    return known.get(key)!;
  });

  // A line is in the middle of its cell.
  const [x, z] = [(left - 0.5) * cellSize, (top - 0.5) * cellSize];
  const field: CompactHeightfield = {
    width,
    height,
    cells,
    spans,
    areas,
    spanCount: spans.length,
    distances: spans.map(() => 0),
    bounds: [x, base, z, x + width * cellSize, 1 - least(({ y }) => -y), z + height * cellSize],
    cellSize,
    cellHeight: CELL_HEIGHT,
    walkableHeightVoxels: 1,
    walkableClimbVoxels: 1,
    borderSize: 0,
    maxDistance: 0,
    maxRegions: 0,
  };
  return { field, grounds, groundOfArea };
}
