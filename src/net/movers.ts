// A client shows other bodies in the past, but runs movers ahead with its own player, and draws their riders with
// them. The host repeats that picture to trace a shot, so both ends take these rules from here. Both look
// at who rides what only at the ticks of snapshots, since a client knows no others.
import { Vector3 } from "three";
import { GRAPH } from "../components/manager.js";
import { BLOCKING } from "../level/flags.js";
import { placementOf } from "../world/entity-handle.js";
import type { Entity } from "../world/world.js";

/** One who leaves a mover sinks back into the past: the distance fades to about a third in this many seconds. */
export const DISMOUNT_SECONDS = 0.1;
/** In metres. Whoever is this near above a body stands on it. */
export const UNDERFOOT = 0.05;
const TALLEST_STACK = 16;
/** In metres. */
const TALLEST_PILE = 3;

/** A solid brush with a `tick`, such as a door or a lift. */
export function isMover(entity: Entity): boolean {
  const { brush, shape, solid } = placementOf(entity);
  if (!brush || shape || !solid) return false;
  return entity.world.manager[GRAPH].cellOf(entity).blueprint.tick !== undefined;
}

/** The mover that a body stands on, directly or on top of other riders. */
export function moverUnder(body: Entity): Entity | undefined {
  if (body.shape && !isOverMover(body)) return undefined;
  let ground = groundOf(body);
  for (let height = 0; ground && height < TALLEST_STACK; height++) {
    if (isMover(ground)) return ground;
    ground = groundOf(ground);
  }
  return undefined;
}

/** Spares the traces of a heap of crates, which do not know what they lie on. */
function isOverMover(body: Entity): boolean {
  const column = body.bounds();
  column.min.y -= TALLEST_PILE;
  return body.world.within(column).some(isMover);
}

function groundOf(body: Entity): Entity | null {
  const { position, box } = placementOf(body);
  if (!(body.onGround || body.shape) || !box) return null;
  const above = new Vector3(0, UNDERFOOT, 0).add(position);
  const below = new Vector3(0, -UNDERFOOT, 0).add(position);
  return body.world.traceBox(above, below, box, { ignore: body, mask: BLOCKING }).entity;
}
