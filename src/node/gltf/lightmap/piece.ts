import type { Mask } from "../../../quake3/compiler/light/grates.js";
import type { Triple } from "../../../quake3/formats/bsp.js";

/** A material's colour, or its glow, in linear light at a point of its texture. */
export type Paint = (s: number, t: number) => Triple;

/** One primitive where one node puts it, in the lighter's space: map units, Z up. */
export interface Piece {
  readonly positions: Float32Array;
  /** Undefined for one that is shaded flat. */
  readonly normals: Float32Array | undefined;
  readonly textureCoords: Float32Array | undefined;
  /** Three numbers a vertex, which multiply its colour. */
  readonly tints: Float32Array | undefined;
  /** In the file's order. */
  readonly indices: Uint32Array;
  /** A mirrored copy's triangles run clockwise. */
  readonly isMirrored: boolean;
  readonly color: Paint;
  readonly glow: Paint | undefined;
  /** Where light passes through it. */
  readonly mask: Mask | undefined;
}

/** A piece's place in the lightmap. Seams split its vertices, and its triangles keep their order. */
export interface Unwrapped {
  readonly piece: Piece;
  /** For each new vertex, the piece's own. */
  readonly sources: Uint32Array;
  readonly indices: Uint32Array;
  /** Two numbers a vertex, in texels from the top left corner. */
  readonly coords: Float32Array;
  /** For each vertex, a number that only those of its island share; -1 for one of a triangle with no area. */
  readonly islands: Int32Array;
}

export interface Atlas {
  readonly width: number;
  readonly height: number;
  /** A texel's side, in map units. */
  readonly step: number;
  /** In the order of the pieces. */
  readonly meshes: readonly Unwrapped[];
}
