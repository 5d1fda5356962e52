import { allocateVertices, LIGHTMAP_SIDE, RECORD_BYTES } from "../../../src/quake3/formats/bsp-layout.js";
import type { Bounds, BspFace, BspVertices, Triple } from "../../../src/quake3/formats/bsp.js";
import { add, cross, dot, length, normalize, scale, subtract } from "../../../src/quake3/formats/triples.js";
import { boundsOf } from "./convex.js";

/** The light at a point on a surface, as stored: 0 to 255, of which 64 draws a texture as it is. */
export type Lighting = (point: Triple, normal: Triple) => Triple;

type Pair = [number, number];

interface Vertex {
  position: Triple;
  normal: Triple;
  texture: Pair;
  lightmap: Pair;
}

/** A surface to light, as a function of two fractions from 0 to 1. */
interface Chart {
  size: Pair;
  at(u: number, v: number): [point: Triple, normal: Triple];
}

const UNITS_PER_REPEAT = 128;
const UNITS_PER_TEXEL = 12;
const NO_LIGHTMAP = -3;
/** Four times this is white. */
const FULL_LIGHT: Triple = [64, 64, 64];

/** Collects faces with their vertices, and bakes their lightmaps if it is given lighting. */
export class FaceBuilder {
  readonly faces: BspFace[] = [];
  readonly bounds: Bounds[] = [];
  readonly indices: number[] = [];
  readonly lightmaps: Uint8Array[] = [];

  readonly #vertices: Vertex[] = [];
  readonly #lighting: Lighting | undefined;
  #shelf = { x: 0, y: LIGHTMAP_SIDE, height: 0 };

  constructor(lighting?: Lighting) {
    this.#lighting = lighting;
  }

  addPolygon(corners: Triple[], normal: Triple, shader: number, lit: boolean): void {
    const isLevel = Math.abs(normal[2]) === 1;
    const right: Triple = isLevel ? [1, 0, 0] : normalize(cross([0, 0, 1], normal));
    const down = cross(right, normal);
    const flat = corners.map((corner): Triple => [dot(corner, right), dot(corner, down), dot(corner, normal)]);
    const { min, max } = boundsOf(flat);
    const [width, height] = subtract(max, min);
    const vertices = flat.map(([x, y], at): Vertex => {
      const lightmap: Pair = [(x - min[0]) / width, (y - min[1]) / height];
      return { position: corners[at], normal, texture: [x / UNITS_PER_REPEAT, y / UNITS_PER_REPEAT], lightmap };
    });
    const pointAt = (u: number, v: number) =>
      add(add(scale(right, min[0] + u * width), scale(down, min[1] + v * height)), scale(normal, min[2]));
    const chart: Chart = { size: [width, height], at: (u, v) => [pointAt(u, v), normal] };

    const firstIndex = this.indices.length;
    for (let corner = 2; corner < corners.length; corner++) this.indices.push(0, corner - 1, corner);
    const indexCount = this.indices.length - firstIndex;
    this.#add(vertices, lit ? chart : undefined, { shader, normal, firstIndex, indexCount });
  }

  addPatch(rows: Triple[][], shader: number, lit: boolean): void {
    const [patchWidth, patchHeight] = [rows[0].length, rows.length];
    const pointAt = (u: number, v: number) => {
      const column = rows.map((row) => alongCurve(row, u));
      return alongCurve(column, v);
    };
    const nudge = 1e-3;
    const normalAt = (u: number, v: number) => {
      const alongRow = subtract(pointAt(u + nudge, v), pointAt(u - nudge, v));
      return normalize(cross(alongRow, subtract(pointAt(u, v + nudge), pointAt(u, v - nudge))));
    };
    const size: Pair = [pathLength(rows[0]), pathLength(rows.map((row) => row[0]))];
    const vertices = rows.flatMap((row, y) =>
      row.map((position, x): Vertex => {
        const [u, v] = [x / (patchWidth - 1), y / (patchHeight - 1)];
        const texture: Pair = [(u * size[0]) / UNITS_PER_REPEAT, (v * size[1]) / UNITS_PER_REPEAT];
        return { position, normal: normalAt(u, v), texture, lightmap: [u, v] };
      }),
    );
    const chart: Chart = { size, at: (u, v) => [pointAt(u, v), normalAt(u, v)] };
    this.#add(vertices, lit ? chart : undefined, { type: "patch", shader, patchWidth, patchHeight });
  }

  vertices(): BspVertices {
    const packed = allocateVertices(this.#vertices.length);
    for (const [at, { position, normal, texture, lightmap }] of this.#vertices.entries()) {
      packed.positions.set(position, at * 3);
      packed.normals.set(normal, at * 3);
      packed.textureCoords.set(texture, at * 2);
      packed.lightmapCoords.set(lightmap, at * 2);
      packed.colors.set([...(this.#lighting?.(position, normal) ?? FULL_LIGHT), 255], at * 4);
    }
    return packed;
  }

  #add(vertices: Vertex[], chart: Chart | undefined, fields: Partial<BspFace>): void {
    const zero = (): Triple => [0, 0, 0];
    const face: BspFace = {
      type: "polygon",
      shader: 0,
      fog: -1,
      firstVertex: this.#vertices.length,
      vertexCount: vertices.length,
      firstIndex: 0,
      indexCount: 0,
      lightmap: NO_LIGHTMAP,
      lightmapRect: [0, 0, 0, 0],
      lightmapOrigin: zero(),
      lightmapAxes: [zero(), zero()],
      normal: zero(),
      patchWidth: 0,
      patchHeight: 0,
      ...fields,
    };
    if (chart && this.#lighting) this.#bake(face, vertices, chart, this.#lighting);
    this.faces.push(face);
    this.bounds.push(boundsOf(vertices.map(({ position }) => position)));
    this.#vertices.push(...vertices);
  }

  #bake(face: BspFace, vertices: Vertex[], chart: Chart, lighting: Lighting): void {
    const [width, height] = chart.size.map((units) => Math.min(LIGHTMAP_SIDE, Math.ceil(units / UNITS_PER_TEXEL) + 1));
    const [left, top] = this.#reserve(width, height);
    face.lightmap = this.lightmaps.length - 1;
    face.lightmapRect = [left, top, width, height];
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const light = lighting(...chart.at(x / (width - 1), y / (height - 1)));
        this.lightmaps[face.lightmap].set(light, ((top + y) * LIGHTMAP_SIDE + left + x) * 3);
      }
    }
    // The face ends at the centres of its outer texels, so filtering never reaches a neighbour's.
    for (const vertex of vertices) {
      const [u, v] = vertex.lightmap;
      vertex.lightmap = [
        (left + 0.5 + u * (width - 1)) / LIGHTMAP_SIDE,
        (top + 0.5 + v * (height - 1)) / LIGHTMAP_SIDE,
      ];
    }
  }

  /** Finds room in the last lightmap, row by row, or starts another. */
  #reserve(width: number, height: number): Pair {
    let shelf = this.#shelf;
    if (shelf.x + width > LIGHTMAP_SIDE) shelf = { x: 0, y: shelf.y + shelf.height, height: 0 };
    if (shelf.y + height > LIGHTMAP_SIDE) {
      this.lightmaps.push(new Uint8Array(RECORD_BYTES.lightmaps));
      shelf = { x: 0, y: 0, height: 0 };
    }
    this.#shelf = { x: shelf.x + width, y: shelf.y, height: Math.max(shelf.height, height) };
    return [shelf.x, shelf.y];
  }
}

/** The point a fraction of the way along a chain of quadratic Bézier curves. */
function alongCurve(controls: Triple[], fraction: number): Triple {
  const spans = (controls.length - 1) / 2;
  const span = Math.min(spans - 1, Math.max(0, Math.floor(fraction * spans)));
  const t = fraction * spans - span;
  const [start, control, end] = controls.slice(span * 2);
  return add(add(scale(start, (1 - t) ** 2), scale(control, 2 * t * (1 - t))), scale(end, t * t));
}

function pathLength(points: Triple[]): number {
  const total = points.slice(1).reduce((sum, point, at) => sum + length(subtract(point, points[at])), 0);
  return Math.max(1, total);
}
