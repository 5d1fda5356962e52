/**
 * A wiring file says how a level differs from its map. The editor writes it, and every world applies it.
 *
 * `read-wiring.ts` reads the file. `entity-changes.ts` adds, moves and removes entities, and loads only for a file that
 * does so. `apply-wiring.ts` then sets config, and cuts and makes wires. No entity has started by then.
 */
import type { SavedComposite, SavedRecord } from "../../components/saved-graph.js";
import type { PlainWireOptions } from "../../components/wire-options.js";

export interface KeptWire extends PlainWireOptions {
  readonly from: string;
  readonly output: string;
  readonly to: string;
  readonly input: string;
}

/** Where an entity stands, in metres, and which way it looks, in degrees. */
export interface Pose {
  readonly position?: readonly [x: number, y: number, z: number];
  readonly yaw?: number;
  readonly pitch?: number;
}

export interface AddedEntity extends Pose {
  readonly type: string;
}

/** Which entities a level has, and where, if not as its map has them. An empty entry is left out. */
export interface EntityChanges {
  readonly composites?: readonly SavedComposite[];
  readonly remove?: readonly string[];
  readonly move?: Readonly<Record<string, Pose>>;
  /** By name, which is also the label. */
  readonly add?: Readonly<Record<string, AddedEntity>>;
}

/** How a level differs from its map. Components, and references to them, go by their labels. */
export interface Wiring extends EntityChanges {
  readonly config: Readonly<Record<string, SavedRecord>>;
  readonly disconnect: readonly KeptWire[];
  readonly connect: readonly KeptWire[];
}

export const ENTITY_CHANGES = ["composites", "remove", "move", "add"] as const;

export const NO_WIRING: Wiring = Object.freeze({ config: {}, disconnect: [], connect: [] });

/** The path of a file that lies beside a map. */
export function besideMap(levelPath: string, kind: "wiring" | "layout"): string {
  return `${levelPath.replace(/\.[^./]*$/, "")}.${kind}.json`;
}
