// Walkers that stand on bodies: they weigh on them, and move with them.
import { Vector3 } from "three";
import { Contents, type Entity, type WorldTrace } from "../world/public.js";
import type { Body } from "./body-fields.js";
import { shapeOf } from "./shapes/turned-shape.js";

/** In kilograms. */
export const WALKER_MASS = 80;
/** In metres. */
const UNDERFOOT = 0.05;
const BLOCKING = Contents.solid | Contents.playerClip;

export interface Ride {
  readonly walker: Entity;
  readonly body: Body;
  /** Where the walker stands, in the world and in the body's own space. */
  readonly foot: Vector3;
  readonly footOnBody: Vector3;
  /** In newtons. */
  readonly weight: number;
}

/** What a walker stands on; null for the level, or nothing. */
export function groundOf(walker: Entity): Entity | null {
  if (!walker.onGround || !walker.box) return null;
  return traceWalker(walker, new Vector3(0, -UNDERFOOT, 0), [walker]).entity;
}

export function findRide(walker: Entity): Ride | undefined {
  const ground = groundOf(walker);
  const body = ground && shapeOf(ground)?.entity;
  if (!body) return undefined;
  const foot = body.bounds().clampPoint(walker.position, new Vector3());
  const footOnBody = foot.clone().sub(body.position).applyQuaternion(body.quaternion.clone().conjugate());
  // A light body would shoot out from under a walker's whole weight.
  const weight = Math.min(WALKER_MASS, body.config.mass) * walker.world.gravity;
  return { walker, body, foot, footOnBody, weight };
}

/** Moves a walker as the point under its feet has moved, as far as walls allow. */
export function carryRider({ walker, body, foot, footOnBody }: Ride): void {
  const shift = footOnBody.applyQuaternion(body.quaternion).add(body.position).sub(foot);
  if (shift.lengthSq() < 1e-12) return;
  walker.position.copy(traceWalker(walker, shift, [walker, body]).point);
}

/** It does without `ignore`, which takes one entity, and makes a server trace as a player's client saw the world. */
function traceWalker({ world, position, box }: Entity, shift: Vector3, passed: readonly Entity[]): WorldTrace {
  const solid = passed.filter((each) => each.solid);
  for (const each of solid) each.solid = false;
  const result = world.traceBox(position, shift.add(position), box!, { mask: BLOCKING });
  for (const each of solid) each.solid = true;
  return result;
}
