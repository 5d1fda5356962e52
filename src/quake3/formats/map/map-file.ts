import type { Triple } from "../bsp.js";

/** A `.map` as plain data, in map units with Z up. */
export interface MapFile {
  /** The game that TrenchBroom names in the first line. */
  game?: string;
  entities: MapEntity[];
}

export interface MapEntity {
  line: number;
  /** Keys in lower case. The object has no prototype. */
  keys: Record<string, string | undefined>;
  brushes: MapBrush[];
  patches: MapPatch[];
}

export interface MapBrush {
  line: number;
  faces: MapFace[];
}

export interface MapFace {
  /** Three points on its plane, clockwise as seen from outside the brush. */
  points: [Triple, Triple, Triple];
  /** As written, which is mostly without "textures/". */
  texture: string;
  projection: TextureProjection;
  /** The three numbers that end a Quake II or III face; 0 where there are none. */
  contents: number;
  surfaceFlags: number;
  value: number;
}

type Pair = [number, number];

export type TextureProjection =
  | { kind: "standard"; shift: Pair; rotation: number; scale: Pair }
  | { kind: "valve"; axes: [Triple, Triple]; shift: Pair; scale: Pair }
  | { kind: "primitive"; rows: [Triple, Triple] };

export interface MapPatch {
  line: number;
  texture: string;
  /** Control points along each side, in the order of a BSP's patch: `width` of them to a row. */
  width: number;
  height: number;
  /** Five numbers each: the position, then the texture coordinates. */
  points: Float64Array;
}
