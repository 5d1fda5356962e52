import { Box3, Vector3 } from "three";
import { createWalker, defineEntity, type Definition, type EntityWalker, type Level } from "../world/public.js";
import type { MovementOptions, Tracer, Vec3 } from "../world/public.js";

/** All that a mesh depends on beyond its level. It is plain data, so that it can go to a worker. */
export interface WalkingBody {
  readonly min: Vec3;
  readonly max: Vec3;
  readonly movement: MovementOptions;
  /** Monster clip does not stop a player. */
  readonly isPlayer: boolean;
}

/** What `movement.airControl` reads as where a definition gives none. Given back, it would choose other rules. */
const QUAKE_AIR_CONTROL = 0.1;

export function bodyOf(level: Level, definition: Definition): WalkingBody {
  const { box, movement } = createWalker(level, definition);
  const { speed, swimSpeed, climbSpeed, jumpHeight, stepHeight, maxSlope, crouchHeight } = movement;
  const airControl = movement.airControl === QUAKE_AIR_CONTROL ? undefined : movement.airControl;
  return {
    min: { x: box.min.x, y: box.min.y, z: box.min.z },
    max: { x: box.max.x, y: box.max.y, z: box.max.z },
    movement: { speed, swimSpeed, climbSpeed, jumpHeight, stepHeight, maxSlope, crouchHeight, airControl },
    isPlayer: definition.name === "player",
  };
}

export function boxOf({ min, max }: WalkingBody): Box3 {
  return new Box3(new Vector3().copy(min), new Vector3().copy(max));
}

/** A walker that moves as the entities with this body do. */
export function walkerOf(level: Level, body: WalkingBody, tracer: Tracer): EntityWalker {
  const name = body.isPlayer ? "player" : "monster";
  const definition = defineEntity({ name, body: { box: boxOf(body) }, movement: body.movement });
  return createWalker(level, definition, { tracer });
}
