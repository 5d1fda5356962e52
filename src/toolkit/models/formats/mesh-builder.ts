import type { SceneMesh } from "./scene.js";

/** One corner of a triangle, Z up. */
export interface Corner {
  position: readonly number[];
  uv?: readonly number[];
  normal?: readonly number[];
  /** In sRGB. */
  color?: readonly number[];
}

/** Gathers a mesh for the text formats, whose corners pick their position, coordinates and normal separately. */
export class MeshBuilder {
  readonly #name: string;
  readonly #positions: number[] = [];
  readonly #uvs: number[] = [];
  readonly #normals: number[] = [];
  readonly #colors: number[] = [];
  readonly #smoothing: number[] = [];
  readonly #materials: string[] = [];

  constructor(name: string) {
    this.#name = name;
  }

  /** `corners` are three, counter-clockwise. `smoothing` has a bit for each group. */
  add(corners: readonly Corner[], material: string, smoothing: number): void {
    for (const { position, uv = [0, 0], normal, color } of corners) {
      this.#positions.push(position[0], position[1], position[2]);
      this.#uvs.push(uv[0], uv[1]);
      if (normal) this.#normals.push(normal[0], normal[1], normal[2]);
      if (color) this.#colors.push(color[0], color[1], color[2]);
    }
    this.#smoothing.push(smoothing);
    this.#materials.push(material);
  }

  /** Normals and colours are kept only if every corner has one. */
  build(): SceneMesh {
    const ifWhole = (values: number[]) =>
      values.length === this.#positions.length ? Float32Array.from(values) : undefined;
    return {
      name: this.#name,
      positions: Float32Array.from(this.#positions),
      uvs: Float32Array.from(this.#uvs),
      normals: ifWhole(this.#normals),
      colors: ifWhole(this.#colors),
      indices: new Uint32Array(this.#positions.length / 3).map((_, at) => at),
      smoothing: Uint32Array.from(this.#smoothing),
      faceMaterials: this.#materials,
    };
  }
}
