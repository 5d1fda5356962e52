import { MathUtils } from "three";
import { placementOf } from "../../world/entity-handle.js";
import type { PlaceState } from "../../world/place-state.js";
import { turnBetween } from "../../world/view/pose.js";
import type { Entity } from "../../world/world.js";

/** Unlike `restorePlace`, it leaves the previous place alone, so that a view draws the way from there. */
export function moveTo(entity: Entity, place: PlaceState): void {
  const placement = placementOf(entity);
  const { motion } = placement;
  entity.position.fromArray(place.position);
  motion.velocity.fromArray(place.velocity);
  motion.groundNormal.fromArray(place.groundNormal);
  motion.groundFlags = place.groundFlags;
  motion.onGround = place.onGround;
  motion.swimming = place.swimming;
  motion.crouching = place.crouching;
  motion.jumpHeld = place.jumpHeld;
  motion.noclip = place.noclip;
  [placement.yaw, placement.pitch, placement.roll] = place.angles;
  placement.eyeLag = place.eyeLag;
  placement.solid = place.solid;
  placement.visible = place.visible;
}

/** Puts an entity a part of the way between two places. What cannot be blended stays as in the first. */
export function moveBetween(entity: Entity, from: PlaceState, to: PlaceState, part: number): void {
  const blend = (one: number[], other: number[]) => one.map((value, axis) => MathUtils.lerp(value, other[axis], part));
  const turn = (axis: number): number => from.angles[axis] + turnBetween(from.angles[axis], to.angles[axis]) * part;
  moveTo(entity, from);
  entity.position.fromArray(blend(from.position, to.position));
  entity.velocity.fromArray(blend(from.velocity, to.velocity));
  const placement = placementOf(entity);
  placement.yaw = turn(0);
  placement.pitch = turn(1);
  placement.roll = turn(2);
  if (from.crouching === to.crouching) placement.eyeLag = MathUtils.lerp(from.eyeLag, to.eyeLag, part);
}
