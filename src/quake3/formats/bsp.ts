import type { EntityKeys } from "../../level/entity-keys.js";

/** An IBSP 46 or 47 file as plain data, in map units with Z up. Every index in it is known to be in range. */
export interface Bsp {
  entities: BspEntity[];
  shaders: BspShader[];
  /** Four numbers each: the normal, then the distance from the origin. */
  planes: Float32Array;
  nodes: BspNode[];
  leaves: BspLeaf[];
  leafFaces: Int32Array;
  leafBrushes: Int32Array;
  /** The world first, then brush entities such as doors. */
  models: BspModel[];
  brushes: BspBrush[];
  /** Two numbers each: the plane, then the shader. */
  brushSides: Int32Array;
  vertices: BspVertices;
  /** Triangle corners, each counted from its face's first vertex. Clockwise from the front. */
  indices: Int32Array;
  fogs: BspFog[];
  faces: BspFace[];
  /** 128 by 128 RGB texels each, as stored. */
  lightmaps: Uint8Array[];
  /** Eight bytes a point: ambient RGB, directed RGB, and two angles. */
  lightGrid: Uint8Array;
  /** Null where the map has no PVS. */
  visibility: BspVisibility | null;
  /** Images and shader scripts that Guff's compiler made and stored after the lumps, by their paths in lower case. */
  packedFiles?: ReadonlyMap<string, Uint8Array<ArrayBuffer>>;
}

/** A point or a direction in map units. */
export type Triple = [x: number, y: number, z: number];

/** A box in map units. */
export interface Bounds {
  min: Triple;
  max: Triple;
}

/** An entity's keys, in lower case, and their values. The object has no prototype. */
export type BspEntity = EntityKeys;

/** A texture's name, and the flags that go with it. */
export interface BspShader {
  name: string;
  surfaceFlags: number;
  contents: number;
}

/** A plane of the map's tree, with what lies on each side. */
export interface BspNode extends Bounds {
  plane: number;
  /** A node's index, or `~index` of a leaf. */
  front: number;
  back: number;
}

/** A convex cell of the map's tree. */
export interface BspLeaf extends Bounds {
  /** -1 inside solid or outside the map. */
  cluster: number;
  area: number;
  firstLeafFace: number;
  leafFaceCount: number;
  firstLeafBrush: number;
  leafBrushCount: number;
}

/** The faces and brushes of the world, or of one brush entity. */
export interface BspModel extends Bounds {
  firstFace: number;
  faceCount: number;
  firstBrush: number;
  brushCount: number;
}

/** A convex solid: the space behind all of its sides. */
export interface BspBrush {
  firstSide: number;
  sideCount: number;
  shader: number;
}

/** One array per attribute. All values are finite. */
export interface BspVertices {
  count: number;
  positions: Float32Array;
  textureCoords: Float32Array;
  lightmapCoords: Float32Array;
  normals: Float32Array;
  /** RGBA, as stored. */
  colors: Uint8Array;
}

/** A volume of fog. */
export interface BspFog {
  shader: string;
  /** -1 for fog that fills the map. */
  brush: number;
  /** The side of the brush that is the fog's surface, or -1. */
  visibleSide: number;
}

/** One surface to draw. */
export interface BspFace {
  type: "polygon" | "patch" | "mesh" | "billboard";
  shader: number;
  /** -1 for none. */
  fog: number;
  firstVertex: number;
  vertexCount: number;
  firstIndex: number;
  indexCount: number;
  /** Negative for a face lit by its vertices. Past the end of `lightmaps` where they are external files. */
  lightmap: number;
  lightmapRect: [x: number, y: number, width: number, height: number];
  /** A billboard's position. */
  lightmapOrigin: Triple;
  /** The first is a billboard's colour. */
  lightmapAxes: [Triple, Triple];
  normal: Triple;
  /** A patch's control points along each side. */
  patchWidth: number;
  patchHeight: number;
}

/** Which clusters may see which. */
export interface BspVisibility {
  clusterCount: number;
  rowBytes: number;
  /** A row for each cluster, with a bit for each cluster that it may see. */
  rows: Uint8Array;
}
