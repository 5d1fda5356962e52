import type { Bsp, Triple } from "../formats/bsp.js";
import type { Plane } from "./plane.js";

/** A level's solid shape: the parts of a BSP that collision needs, and the openings that visibility needs. */
export interface Structure {
  /**
   * No leaf or model has faces yet. A leaf in solid or outside has cluster -1; every other has a cluster of its own.
   * `models[n]` belongs to the entity `modelEntities[n]`, and `brushes[n]` has the bevels after the sides that it needs.
   */
  bsp: Pick<Bsp, "planes" | "nodes" | "leaves" | "leafBrushes" | "models" | "brushes" | "brushSides">;
  /** Indices into the source's entities. The first is the world. */
  modelEntities: number[];
  /** For each entity, the index in `bsp.brushes` of each of its brushes; -1 for one that is not kept, such as a hint. */
  brushIndices: number[][];
  clusterCount: number;
  portals: Portal[];
  /** Where the level is open to the void. Nothing is then removed as outside. */
  leak: Leak | undefined;
}

/** A convex opening between two clusters. */
export interface Portal {
  /** Its normal points into `front`. */
  plane: Plane;
  polygon: Triple[];
  front: number;
  back: number;
}

export interface Leak {
  /** An index into the source's entities. */
  entity: number;
  /** A line from that entity to the outside. */
  path: Triple[];
}
