import type { Bounds, BspEntity, Triple } from "../formats/bsp.js";
import type { PackedFiles } from "../formats/packed-files.js";
import type { ShaderScript } from "../formats/shader-script.js";
import type { Plane } from "./plane.js";
import type { Dialect } from "./source/dialect.js";
import type { Shading } from "./source/shading.js";

/** A map with all that it refers to looked up: what the geometry is built from. */
export interface LevelSource {
  /** The world first, with groups, layers and detail entities merged into it. */
  entities: SourceEntity[];
  /** No two are alike in name, contents, flags and shading. An index here is also one in the BSP's shaders. */
  materials: Material[];
  /** Images and scripts that were made for this level, and go into its file. */
  packedFiles?: PackedFiles;
  dialect?: Dialect;
  decals?: SourceDecal[];
}

export interface SourceEntity {
  line: number;
  keys: BspEntity;
  /** All three lists are relative to its `origin`, where an origin brush gave it one. */
  brushes: SourceBrush[];
  patches: SourcePatch[];
  /** The triangles of its `misc_model`s, in place. */
  meshes: SourceMesh[];
}

export interface Material {
  /** The shader's full name, such as "textures/common/caulk". */
  name: string;
  contents: number;
  surfaceFlags: number;
  /** Whether it becomes a face: caulk, clip and the like do not. */
  drawn: boolean;
  /** Whether its faces take a lightmap. */
  lightmapped: boolean;
  /** Whether nothing can be seen through it. */
  opaque: boolean;
  script: ShaderScript | undefined;
  /** The path of the image that stands for it, if there is one. */
  image: string | undefined;
  /** What the entity of its faces asks of their light. */
  shading?: Shading;
}

/** A closed, convex, bounded solid. */
export interface SourceBrush extends Bounds {
  line: number;
  /** The material whose contents are the brush's. */
  material: number;
  contents: number;
  /** It neither seals the level nor shapes its visibility. */
  detail: boolean;
  sides: SourceSide[];
}

export interface SourceSide {
  /** Facing out of the brush. */
  plane: Plane;
  /** Its corners, at least three, clockwise as seen from outside. */
  polygon: Triple[];
  material: number;
  /** Texture coordinates in repeats of the image, T downwards: each is `[x, y, z, 1]` times its row. */
  textureRows: [s: [...Triple, number], t: [...Triple, number]];
}

export interface SourcePatch {
  line: number;
  material: number;
  width: number;
  height: number;
  /** Five numbers each: the position, then the texture coordinates. */
  points: Float64Array;
}

/** Patches that are thrown onto the world's surfaces, as far as `reach`. */
export interface SourceDecal {
  patches: SourcePatch[];
  reach: Triple;
}

export interface SourceMesh {
  material: number;
  positions: Float32Array;
  normals: Float32Array;
  textureCoords: Float32Array;
  /** RGBA from 0 to 1, which tints the light. */
  colors?: Float32Array;
  /** Clockwise from the front. */
  indices: Uint32Array;
}
