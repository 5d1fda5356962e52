import type { Entity } from "guff";
import { Spark } from "./spark.js";

export const RELOAD_SECONDS = 0.3;
const DAMAGE = 15;
/** In metres. */
const RANGE = 60;
const SHOT_SOUND = "sounds/shot.wav";
export const PULSE_ASSETS = [SHOT_SOUND];

/** Fires the pulse gun, which hits at once. */
export function shoot(shooter: Entity): void {
  const { world } = shooter;
  const eye = shooter.eye();
  const hit = world.traceRay(eye, shooter.forward().multiplyScalar(RANGE).add(eye), { ignore: shooter });
  world.sound(SHOT_SOUND, { at: shooter, volume: 0.6 });
  if (hit.fraction === 1) return;
  if (hit.entity) world.damage(hit.entity, DAMAGE, shooter);
  world.spawn(Spark, { position: hit.point.clone().addScaledVector(hit.normal, 0.1) });
}
