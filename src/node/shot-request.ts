import type { DebugShapes } from "../world/systems/debug-drawing.js";

/** One picture of a map, in the map's own units and axes. What is left out comes from the first spawn point. */
export interface ShotRequest {
  /** The level's path. */
  map: string;
  eye?: [x: number, y: number, z: number];
  /** In degrees: 0 looks along +X, and 90 along +Y. */
  yaw?: number;
  /** In degrees. Positive looks down. */
  pitch?: number;
  /** The horizontal field of view, in degrees. */
  fov?: number;
  /** The clock of animated surfaces, in seconds. */
  time?: number;
  width: number;
  height: number;
  worldOnly: boolean;
  /** What systems have drawn, in metres. */
  drawing?: DebugShapes;
}

export interface ShotResult {
  /** In base 64. */
  png: string;
  warnings: string[];
}

declare global {
  interface Window {
    guffShot: (request: ShotRequest) => Promise<ShotResult>;
  }
}
