import { Box3, Vector3 } from "three";
import type { Placement } from "../placement.js";
import { WorldTrace } from "../world.js";
import { GAP, sweptBounds } from "./body-tracer.js";
import { oldestFirst } from "./grid.js";
import { Move, type Space } from "./space.js";

/** The nearest body that an entity looks at and that suits, solid or not, with nothing solid before it. */
export function lookedAt(
  space: Space,
  user: Placement,
  reach: number,
  suits: (body: Placement) => boolean,
): Placement | undefined {
  const move = new Move();
  const { from, to, box } = move;
  move.ignore = user;
  to.copy(user.entity.eye(from)).addScaledVector(user.entity.forward(new Vector3()), reach);
  // A switch that is flush with a wall is as near as the wall.
  let nearest = space.trace(move, new WorldTrace()).fraction + GAP / reach;
  let found: Placement | undefined;
  for (const body of space.grid.query(sweptBounds(from, to, box, GAP, new Box3()), []).sort(oldestFirst)) {
    if (body === user || !body.hasBody || !suits(body)) continue;
    const hit = space.bodies.trace(body, from, to, box, ~0);
    const fraction = hit.startSolid ? 0 : hit.fraction;
    if (fraction >= Math.min(1, nearest)) continue;
    nearest = fraction;
    found = body;
  }
  return found;
}
