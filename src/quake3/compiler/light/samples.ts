import type { Bsp, Triple } from "../../formats/bsp.js";
import { add, dot, normalize, scale, subtract, tripleAt } from "../../formats/triples.js";
import { chartAxes, type Chart } from "./charts.js";
import { edgesOf, nearestOnFace } from "./nearest-on-face.js";
import { sharedFloats } from "./shared-arrays.js";
import { smoothNormalAt } from "./smoothing.js";
import type { Surface } from "./surfaces.js";

/**
 * The numbers of one point at which light is measured. The `target` may lie past the edge of its face, or in a wall;
 * the `anchor` is the nearest point that is over the face. A vertex has a `step` of 0, and one that needs no light
 * has no normal. Light falls on the `smoothNormal`, which differs only on a face with Phong shading.
 */
export const Sample = Object.freeze({ target: 0, anchor: 3, normal: 6, step: 9, smoothNormal: 10, size: 13 });

/** The numbers that the first pass gives for a sample. `open` is 0 for one that is covered, and has no others. */
export const Direct = Object.freeze({ color: 0, sky: 3, open: 4, walls: 5, point: 6, skyBelow: 9, size: 10 });

/** How far samples float over flat faces, and over curves, whose facets would otherwise shade each other. */
const FLAT_LIFT = 0.5;
const CURVED_LIFT = 1.5;
/** How far anchors keep from the edge of a face, where a wall often stands. */
const INSET = 0.5;
const PATCH_INSET_TEXELS = 0.1;
/** In steps. Filtering reads no texel that lies farther from its face, so such a one needs no light. */
const FILTER_REACH = 1.5;
const NO_NORMAL: Triple = [0, 0, 0];

/** Lists every texel, and every vertex of a face without texels. Sets each surface's `firstSample`. */
export function listSamples(bsp: Bsp, surfaces: readonly Surface[], needsLight: (surface: Surface) => boolean) {
  let count = 0;
  for (const surface of surfaces) {
    surface.firstSample = count;
    count += sampleCount(surface);
  }
  const samples = sharedFloats(count * Sample.size);
  for (const surface of surfaces) {
    let at = surface.firstSample * Sample.size;
    const write: Write = (target, anchor, normal, lift, smoothNormal = normal) => {
      for (let axis = 0; axis < 3; axis++) {
        samples[at + Sample.target + axis] = target[axis] + normal[axis] * lift;
        samples[at + Sample.anchor + axis] = anchor[axis] + normal[axis] * lift;
        samples[at + Sample.normal + axis] = normal[axis];
        samples[at + Sample.smoothNormal + axis] = smoothNormal[axis];
      }
      samples[at + Sample.step] = surface.chart?.step ?? 0;
      at += Sample.size;
    };
    if (surface.chart && surface.face.type === "patch") samplePatch(surface, surface.chart, write);
    else if (surface.chart) samplePolygon(surface, surface.chart, write);
    else if (needsLight(surface)) sampleVertices(bsp, surface, write);
  }
  return samples;
}

export function sampleCount({ chart, face }: Surface): number {
  return chart ? chart.width * chart.height : face.vertexCount;
}

type Write = (target: Triple, anchor: Triple, normal: Triple, lift: number, smoothNormal?: Triple) => void;

function sampleVertices({ vertices }: Bsp, { face, offset }: Surface, write: Write): void {
  const points = Array.from({ length: face.vertexCount }, (_, at) => {
    return add(tripleAt(vertices.positions, face.firstVertex + at), offset);
  });
  const centre = scale(points.reduce(add, [0, 0, 0]), 1 / points.length);
  const flat = face.type === "polygon";
  for (const [at, point] of points.entries()) {
    const anchor = flat ? add(point, scale(normalize(subtract(centre, point)), INSET)) : point;
    write(point, anchor, normalize(tripleAt(vertices.normals, face.firstVertex + at)), flat ? FLAT_LIFT : CURVED_LIFT);
  }
}

function samplePolygon(surface: Surface, chart: Chart, write: Write): void {
  const { normal } = surface.face;
  const [across, down, up] = chartAxes(normal);
  const distance = dot(normal, tripleAt(surface.vertices.positions, surface.firstVertex));
  const onPlane = (u: number, v: number): Triple => {
    const point: Triple = [0, 0, 0];
    point[across] = (chart.corner[0] + u) * chart.step;
    point[down] = (chart.corner[1] + v) * chart.step;
    point[up] = (distance - dot(normal, point)) / (normal[up] || 1);
    return point;
  };
  const inset = INSET / chart.step;
  const edges = edgesOf(surface.indices, chart.coords);
  const reachSquared = (FILTER_REACH + inset) ** 2;
  for (let v = 0; v < chart.height; v++) {
    for (let u = 0; u < chart.width; u++) {
      const nearest = nearestOnFace(edges, u, v, inset);
      const gapU = nearest[0] - u;
      const gapV = nearest[1] - v;
      if (gapU * gapU + gapV * gapV > reachSquared) {
        write(NO_NORMAL, NO_NORMAL, NO_NORMAL, 0);
        continue;
      }
      const smooth =
        surface.smoothNormals && smoothNormalAt(surface.smoothNormals, chart.coords, nearest[0], nearest[1]);
      const target = onPlane(u, v);
      write(target, gapU === 0 && gapV === 0 ? target : onPlane(nearest[0], nearest[1]), normal, FLAT_LIFT, smooth);
    }
  }
}

/** Samples lie on the triangles that cast the patch's shadow, and not on the true curve, which may be behind them. */
function samplePatch({ vertices, columns, rows }: Surface, { width, height }: Chart, write: Write): void {
  const locate = (place: number, count: number, stride: number, part: number) => {
    const placeOf = (line: number) => vertices.lightmapCoords[line * stride * 2 + part];
    let cell = 0;
    while (cell < count - 2 && placeOf(cell + 1) < place) cell++;
    return { cell, share: (place - placeOf(cell)) / (placeOf(cell + 1) - placeOf(cell) || 1) };
  };
  const lines = (texels: number, count: number, stride: number, part: number) =>
    Array.from({ length: texels }, (_, texel) => {
      const inset = Math.min(texels - 1 - PATCH_INSET_TEXELS, Math.max(PATCH_INSET_TEXELS, texel));
      return { exact: locate(texel, count, stride, part), inset: locate(inset, count, stride, part) };
    });
  type Line = ReturnType<typeof locate>;
  const blend = (values: Float32Array, column: Line, row: Line): Triple => {
    const first = row.cell * columns + column.cell;
    const past = column.share + row.share - 1;
    const corner = scale(tripleAt(values, past > 0 ? first + columns + 1 : first), Math.abs(past));
    const right = scale(tripleAt(values, first + 1), past > 0 ? 1 - row.share : column.share);
    const below = scale(tripleAt(values, first + columns), past > 0 ? 1 - column.share : row.share);
    return add(corner, add(right, below));
  };
  const across = lines(width, columns, 1, 0);
  for (const row of lines(height, rows, columns, 1)) {
    for (const column of across) {
      const normal = normalize(blend(vertices.normals, column.exact, row.exact));
      const target = blend(vertices.positions, column.exact, row.exact);
      write(target, blend(vertices.positions, column.inset, row.inset), normal, CURVED_LIFT);
    }
  }
}
