import { Box3 } from "three";
import type { Entity, World } from "../world/public.js";

export function isLivingPlayer(entity: Entity): boolean {
  return entity.isPlayer && entity.state !== "dead";
}

/** The first living player whose body meets a box. */
export function playerIn(world: World, box: Box3): Entity | undefined {
  const bounds = new Box3();
  return world.players.find((player) => player.state !== "dead" && player.bounds(bounds).intersectsBox(box));
}
