import type { BspVertices } from "./bsp.js";

export const BSP_MAGIC = "IBSP";
export const BSP_VERSION = 46;
export const LIGHTMAP_SIDE = 128;
export const NAME_BYTES = 64;

/** The bytes in one record of each lump, in the order of the file's directory. */
export const RECORD_BYTES = Object.freeze({
  entities: 1,
  shaders: 72,
  planes: 16,
  nodes: 36,
  leaves: 48,
  leafFaces: 4,
  leafBrushes: 4,
  models: 40,
  brushes: 12,
  brushSides: 8,
  vertices: 44,
  indices: 4,
  fogs: 72,
  faces: 104,
  lightmaps: LIGHTMAP_SIDE * LIGHTMAP_SIDE * 3,
  lightGrid: 8,
  visibility: 1,
});

export type LumpName = keyof typeof RECORD_BYTES;
export type Lumps = Record<LumpName, Uint8Array>;

export const LUMP_NAMES: readonly LumpName[] = Object.keys(RECORD_BYTES) as LumpName[];

/** The magic and the version, then an offset and a length for each lump. */
export const HEADER_BYTES = 8 + LUMP_NAMES.length * 8;

/** The file numbers these from 1. */
export const FACE_TYPES = ["polygon", "patch", "mesh", "billboard"] as const;

export function allocateVertices(count: number): BspVertices {
  return {
    count,
    positions: new Float32Array(count * 3),
    textureCoords: new Float32Array(count * 2),
    lightmapCoords: new Float32Array(count * 2),
    normals: new Float32Array(count * 3),
    colors: new Uint8Array(count * 4),
  };
}
