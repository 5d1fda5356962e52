import { type Matrix4, Triangle, Vector3 } from "three";
import { emptyBox, growBox } from "../packed-boxes.js";
import { firstCorner, type Geometry, readTriangle } from "./geometry.js";
import { buildTree, type Tree } from "./tree.js";

/** What a trace reports of a triangle. */
export interface Finish {
  readonly contents: number;
  readonly surfaceFlags: number;
  readonly texture: string;
}

/** One thing in a level. A closed one is filled; any other is only a surface, with nothing behind it. */
export interface Solid {
  readonly form: "surface" | "closed" | "convex";
  readonly pieces: readonly (Finish & { readonly geometry: Geometry })[];
  /** Any affine transform. */
  readonly matrix: Matrix4;
}

/** The inside of a closed solid. */
export interface Volume {
  readonly contents: number;
  readonly isConvex: boolean;
  /** A packed box. */
  readonly bounds: Float32Array;
}

/** A shape that is ready to be traced, as plain data that can be sent to a worker. Triangles lie in their tree's order. */
export interface ModelData extends Geometry {
  readonly tree: Tree;
  /** Each triangle's place in `pieces`. */
  readonly pieceOf: Uint32Array;
  readonly pieces: readonly (Finish & { readonly volume: Volume | undefined })[];
  /** In the order of their own tree. */
  readonly volumes: readonly Volume[];
  readonly volumeTree: Tree;
}

/** In square metres. A triangle with less has no normal that can be trusted. */
const LEAST_AREA = 1e-12;

/** Puts every solid's triangles where they stand, without those that have no area, and builds their tree. */
export function buildModel(solids: readonly Solid[]): ModelData {
  const builder = new Builder(solids);
  for (const solid of solids) builder.add(solid);
  return builder.finish();
}

class Builder {
  readonly #positions: Float32Array;
  readonly #indices: Uint32Array;
  readonly #pieceOf: Uint32Array;
  readonly #bounds: Float32Array;
  readonly #pieces: ModelData["pieces"][number][] = [];
  readonly #volumes: Volume[] = [];
  #vertices = 0;
  #triangles = 0;

  constructor(solids: readonly Solid[]) {
    const geometries = solids.flatMap(({ pieces }) => pieces.map(({ geometry }) => geometry));
    const triangles = geometries.reduce((sum, { indices }) => sum + indices.length / 3, 0);
    this.#positions = new Float32Array(geometries.reduce((sum, { positions }) => sum + positions.length, 0));
    this.#indices = new Uint32Array(triangles * 3);
    this.#pieceOf = new Uint32Array(triangles);
    this.#bounds = new Float32Array(triangles * 6);
  }

  add({ form, pieces, matrix }: Solid): void {
    const first = this.#triangles;
    const volume =
      form === "surface"
        ? undefined
        : { contents: pieces[0].contents, isConvex: form === "convex", bounds: new Float32Array(6) };
    for (const { geometry, contents, surfaceFlags, texture } of pieces) {
      this.#addTriangles(geometry, matrix);
      this.#pieces.push({ contents, surfaceFlags, texture, volume });
    }
    if (!volume || this.#triangles === first) return;
    emptyBox(volume.bounds, 0);
    for (let index = first; index < this.#triangles; index++) growBox(volume.bounds, 0, this.#bounds, index * 6);
    this.#volumes.push(volume);
  }

  finish(): ModelData {
    const { tree, order } = buildTree(this.#bounds.subarray(0, this.#triangles * 6));
    const indices = new Uint32Array(order.length * 3);
    const pieceOf = new Uint32Array(order.length);
    for (let place = 0; place < order.length; place++) {
      for (let corner = 0; corner < 3; corner++) indices[place * 3 + corner] = this.#indices[order[place] * 3 + corner];
      pieceOf[place] = this.#pieceOf[order[place]];
    }
    const ofVolumes = buildTree(Float32Array.from(this.#volumes.flatMap(({ bounds }) => [...bounds])));
    const volumes = Array.from(ofVolumes.order, (index) => this.#volumes[index]);
    const [positions, pieces] = [this.#positions, this.#pieces];
    return { positions, indices, tree, pieceOf, pieces, volumes, volumeTree: ofVolumes.tree };
  }

  #addTriangles(local: Geometry, matrix: Matrix4): void {
    const base = this.#vertices;
    const point = new Vector3();
    for (let at = 0; at < local.positions.length; at += 3) {
      point.fromArray(local.positions, at).applyMatrix4(matrix);
      // Adding to zero turns -0 into 0.
      point.addScalar(0).toArray(this.#positions, this.#vertices++ * 3);
    }

    const placed = { positions: this.#positions.subarray(base * 3), indices: local.indices };
    // A mirror turns triangles over, so they are read backwards.
    const step = matrix.determinant() < 0 ? 2 : 1;
    const triangle = new Triangle();
    for (let at = 0; at < local.indices.length; at += 3) {
      if (!(readTriangle(placed, at / 3, triangle).getArea() >= LEAST_AREA)) continue;
      const index = this.#triangles++;
      const first = firstCorner(placed, at);
      for (let corner = 0; corner < 3; corner++) {
        this.#indices[index * 3 + corner] = base + local.indices[at + ((first + corner * step) % 3)];
      }
      this.#pieceOf[index] = this.#pieces.length;
      const { a, b, c } = triangle;
      point
        .copy(a)
        .min(b)
        .min(c)
        .toArray(this.#bounds, index * 6);
      point
        .copy(a)
        .max(b)
        .max(c)
        .toArray(this.#bounds, index * 6 + 3);
    }
  }
}
