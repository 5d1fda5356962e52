import type { Triple } from "../../formats/bsp.js";
import type { Lighting } from "./lighting.js";
import type { Occluders } from "./occluders.js";
import { isBuried, type Solids } from "./solids.js";
import { Tracer } from "./tracer.js";

/** What every thread needs to measure light at a point. */
export interface Scene {
  occluders: Occluders;
  solids: Solids;
  lighting: Lighting;
  draft: boolean;
}

/** The two questions that lighting asks of a level's shape: what a ray meets, and whether a point is in a wall. */
export interface Probe {
  readonly tracer: Tracer;
  isBuried(point: Triple): boolean;
}

export function probeOf({ occluders, solids }: Scene): Probe {
  return { tracer: new Tracer(occluders), isBuried: (point) => isBuried(solids, point) };
}
