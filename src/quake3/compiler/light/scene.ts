import type { Lighting } from "./lighting.js";
import type { Occluders } from "./occluders.js";
import type { Solids } from "./solids.js";

/** What every thread needs to measure light at a point. */
export interface Scene {
  occluders: Occluders;
  solids: Solids;
  lighting: Lighting;
  draft: boolean;
}
