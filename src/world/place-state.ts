import { placementOf } from "./entity-handle.js";
import type { Entity } from "./world.js";

type Triple = [x: number, y: number, z: number];

/** All of an entity's place that a later tick depends on, as plain data. Every field is always there. */
export interface PlaceState {
  position: Triple;
  velocity: Triple;
  /** Yaw, pitch and roll. */
  angles: Triple;
  groundNormal: Triple;
  groundFlags: number;
  eyeLag: number;
  /** The index of its brush model in the level; 0 for none. */
  brush: number;
  solid: boolean;
  visible: boolean;
  onGround: boolean;
  swimming: boolean;
  crouching: boolean;
  jumpHeld: boolean;
  noclip: boolean;
}

export function capturePlace(entity: Entity): PlaceState {
  const { motion, yaw, pitch, roll, eyeLag, brushIndex, solid, visible } = placementOf(entity);
  const { position, velocity, groundNormal, groundFlags, onGround, swimming, crouching, jumpHeld, noclip } = motion;
  return {
    position: position.toArray(),
    velocity: velocity.toArray(),
    angles: [yaw, pitch, roll],
    groundNormal: groundNormal.toArray(),
    groundFlags,
    eyeLag,
    brush: brushIndex,
    solid,
    visible,
    onGround,
    swimming,
    crouching,
    jumpHeld,
    noclip,
  };
}

export function restorePlace(entity: Entity, state: PlaceState): void {
  const placement = placementOf(entity);
  const { groundFlags, onGround, swimming, crouching, jumpHeld, noclip, eyeLag, solid, visible } = state;
  if (state.brush !== 0) giveBrush(entity, state.brush);
  entity.position.fromArray(state.position);
  entity.velocity.fromArray(state.velocity);
  [entity.yaw, entity.pitch, entity.roll] = state.angles;
  placement.motion.groundNormal.fromArray(state.groundNormal);
  Object.assign(placement.motion, { groundFlags, onGround, swimming, crouching, jumpHeld, noclip });
  Object.assign(placement, { eyeLag, solid, visible });
  placement.remember();
}

/** Makes one of the level's brush models an entity's body, in place of any box. */
export function giveBrush(entity: Entity, index: number): void {
  const placement = placementOf(entity);
  placement.brush = entity.world.level.model(index);
  placement.brushIndex = index;
  placement.boxes = undefined;
}
