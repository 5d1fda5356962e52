import { defineService, type State } from "guff";
import type { Vector3 } from "three";

/** All that the game knows of indoors and outdoors. */
export interface Place {
  /** Fills a state's scene, and tells where a visitor's eye is and which way it first looks. */
  build(state: State): Promise<{ eye: Vector3; yaw: number }>;
}

export const Place = defineService<Place>("place");
