import { parseNumber, parseTriple } from "../../../level/entity-keys.js";
import { LIGHTMAP_SIDE } from "../../formats/bsp-layout.js";
import type { Bsp, BspFace, Triple } from "../../formats/bsp.js";
import { add, length, subtract, tripleAt } from "../../formats/triples.js";
import { boundsOf } from "../polygon.js";
import type { LevelSource, Material } from "../source.js";

/** A face's rectangle of texels. */
export interface Chart {
  width: number;
  height: number;
  /** Map units from one texel to the next. */
  step: number;
  /** Two numbers for each vertex of the face: its place, with the middle of the first texel at 0. */
  coords: number[];
  /** On a polygon: the first texel's place along the two `chartAxes`, in steps from the world's origin. */
  corner: [number, number];
  page: number;
  x: number;
  y: number;
}

/** A face, and how it is lit: by a chart, or else by its vertices. */
export interface Receiver {
  face: BspFace;
  /** What takes its vertices into the world: the `origin` of its entity. */
  offset: Triple;
  inWorld: boolean;
  chart: Chart | undefined;
  /** Where its texels or vertices start among the samples. */
  firstSample: number;
}

const TEXEL_UNITS = 16;
const FINEST_STEP = 1;
/** A vertex this near a row of texels, in steps, is on it: rounding must not add a row. */
const ON_ROW = 1e-3;

/** The two axes along which a plane's texels run, and the one that is nearest its normal. */
export function chartAxes(normal: Triple): Triple {
  // The bias settles the tie at 45 degrees the same way for all faces of a plane.
  const x = Math.abs(normal[0]) + 0.001;
  const y = Math.abs(normal[1]);
  if (Math.abs(normal[2]) + 0.002 >= Math.max(x, y)) return [0, 1, 2];
  return x >= y ? [1, 2, 0] : [0, 2, 1];
}

/** One receiver for each face, in order. Charts are not yet packed. */
export function planReceivers(bsp: Bsp, { materials }: LevelSource, coarseness: number): Receiver[] {
  const receivers = bsp.faces.map((face): Receiver => ({
    face,
    offset: [0, 0, 0],
    inWorld: true,
    chart: undefined,
    firstSample: 0,
  }));
  const scales = new Float64Array(receivers.length).fill(scaleOf(bsp.entities[0]) ?? 1);
  for (const entity of bsp.entities.slice(1)) {
    const model = entity.model?.startsWith("*") ? bsp.models[Number(entity.model.slice(1))] : undefined;
    if (!model) continue;
    for (let index = model.firstFace; index < model.firstFace + model.faceCount; index++) {
      receivers[index].offset = parseTriple(entity.origin);
      receivers[index].inWorld = false;
      scales[index] = scaleOf(entity) ?? scales[index];
    }
  }
  addCharts(receivers, bsp.vertices.positions, materials, scales, coarseness);
  return receivers;
}

/** `scales` has the factor that each face's entity asks for. */
function addCharts(
  receivers: Receiver[],
  positions: Float32Array,
  materials: Material[],
  scales: Float64Array,
  coarseness: number,
): void {
  for (const [index, receiver] of receivers.entries()) {
    const { face, offset } = receiver;
    if (!materials[face.shader].lightmapped || face.vertexCount === 0) continue;
    const scale = materials[face.shader].shading?.texelScale ?? scales[index];
    const step = Math.max(FINEST_STEP, TEXEL_UNITS * scale * coarseness);
    const points: Triple[] = [];
    for (let at = 0; at < face.vertexCount; at++) {
      points.push(add(tripleAt(positions, face.firstVertex + at), offset));
    }
    if (face.type === "polygon") receiver.chart = polygonChart(points, face.normal, step);
    if (face.type === "patch") receiver.chart = patchChart(points, face, step);
  }
}

function scaleOf(entity: Bsp["entities"][number] | undefined): number | undefined {
  const scale = parseNumber(entity?._lightmapscale ?? entity?.lightmapscale);
  return scale > 0 ? scale : undefined;
}

/** Texels lie on the world's grid, so faces of one plane agree along the edges that they share. */
function polygonChart(points: readonly Triple[], normal: Triple, step: number): Chart {
  const [across, down] = chartAxes(normal);
  const { min, max } = boundsOf(points);
  const left = Math.floor(min[across] / step + ON_ROW);
  const top = Math.floor(min[down] / step + ON_ROW);
  const width = Math.ceil(max[across] / step - ON_ROW) - left + 1;
  const height = Math.ceil(max[down] / step - ON_ROW) - top + 1;
  if (Math.max(width, height) > LIGHTMAP_SIDE) return polygonChart(points, normal, step * 2);
  const coords: number[] = [];
  for (const point of points) coords.push(point[across] / step - left, point[down] / step - top);
  return { width, height, step, coords, corner: [left, top], page: 0, x: 0, y: 0 };
}

function patchChart(points: readonly Triple[], { patchWidth, patchHeight }: BspFace, step: number): Chart {
  const columns = spreadTexels(patchWidth, patchHeight, step, (column, row) => points[row * patchWidth + column]);
  const rows = spreadTexels(patchHeight, patchWidth, step, (row, column) => points[row * patchWidth + column]);
  const coords = rows.places.flatMap((row) => columns.places.flatMap((column) => [column, row]));
  return { width: columns.texels, height: rows.texels, step, coords, corner: [0, 0], page: 0, x: 0, y: 0 };
}

/** Gives each span of a patch texels in proportion to its longest curve. */
function spreadTexels(count: number, breadth: number, step: number, point: (along: number, across: number) => Triple) {
  const distances = [0];
  for (let along = 0; along + 2 < count; along += 2) {
    let longest = FINEST_STEP;
    for (let across = 0; across < breadth; across++) {
      const [start, control, end] = [point(along, across), point(along + 1, across), point(along + 2, across)];
      const around = length(subtract(control, start)) + length(subtract(end, control));
      longest = Math.max(longest, (around + length(subtract(end, start))) / 2);
    }
    distances.push(distances[along] + longest / 2, distances[along] + longest);
  }
  const total = distances[count - 1];
  // Even a thin pipe needs a texel for each span, to be lighter on one side than on the other.
  const steps = Math.min(LIGHTMAP_SIDE - 1, Math.max((count - 1) / 2, Math.ceil(total / step)));
  return { texels: steps + 1, places: distances.map((distance) => (distance / total) * steps) };
}

/** Gives each chart its place, on shelves from the tallest to the lowest, and returns the number of pages. */
export function packCharts(charts: readonly Chart[]): number {
  /** By the width that they have left. Each is tall enough for every chart still to come. */
  const shelves = Array.from({ length: LIGHTMAP_SIDE + 1 }, (): { page: number; y: number }[] => []);
  let pages = 0;
  let nextY = LIGHTMAP_SIDE;
  for (const chart of charts.toSorted((a, b) => b.height - a.height || b.width - a.width)) {
    let room = chart.width;
    while (room < LIGHTMAP_SIDE && shelves[room].length === 0) room++;
    let shelf = shelves[room].pop();
    if (!shelf) {
      if (nextY + chart.height > LIGHTMAP_SIDE) [pages, nextY] = [pages + 1, 0];
      shelf = { page: pages - 1, y: nextY };
      nextY += chart.height;
    }
    chart.page = shelf.page;
    chart.x = LIGHTMAP_SIDE - room;
    chart.y = shelf.y;
    shelves[room - chart.width].push(shelf);
  }
  return pages;
}
