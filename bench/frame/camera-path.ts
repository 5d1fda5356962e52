import { Vector3 } from "three";
import type { BspLevel } from "../../src/quake3/level/level.js";

const LEGS = 6;
const FRAMES_PER_LEG = 100;
/** A run, 10 metres a second, at 60 frames a second. */
const STEP = 10 / 60;
const EYE_HEIGHT = 0.8;
const LOOK_AHEAD = 2;

export interface Pose {
  position: Vector3;
  yaw: number;
}

/** Runs from several spawn points at eye height, weaving, and turning away from walls. The same every time. */
export function cameraPath(level: BspLevel): Pose[] {
  const poses: Pose[] = [];
  for (let leg = 0; leg < LEGS; leg++) {
    const spawn = level.spawns[Math.floor((leg * level.spawns.length) / LEGS)];
    const position = spawn.position.clone().setY(spawn.position.y + EYE_HEIGHT);
    let { yaw } = spawn;
    for (let frame = 0; frame < FRAMES_PER_LEG; frame++) {
      const forward = new Vector3(-Math.sin(yaw), 0, -Math.cos(yaw));
      const blocked = level.traceRay(position, position.clone().addScaledVector(forward, LOOK_AHEAD)).fraction < 1;
      if (!blocked) position.addScaledVector(forward, STEP);
      yaw += blocked ? 0.2 : 0.02 * Math.sin(frame / 15);
      poses.push({ position: position.clone(), yaw });
    }
  }
  return poses;
}
