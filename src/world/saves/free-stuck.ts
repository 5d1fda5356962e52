import { Box3, Vector3 } from "three";
import { BLOCKING } from "../../level/flags.js";
import { placementOf } from "../entity-handle.js";
import type { LiveWorld } from "../live-world.js";
import { originsOf } from "../map/origins.js";
import type { Entity } from "../world.js";

const POINT = new Box3(new Vector3(), new Vector3());

/**
 * An edit may have put a wall or a door where someone stood, or left them outside the level. Such a player goes to a
 * spawn, and a solid entity of the map that had walked there goes back to where it starts.
 */
export function freeStuckEntities(world: LiveWorld, { wallsOnly = false } = {}): void {
  for (const player of world.players) {
    if (!isStuck(player, player.position, wallsOnly)) continue;
    world.respawn(player);
    const isCovered = isStuck(player, player.position, wallsOnly);
    const spawn = isCovered && world.level.spawns.find(({ position }) => !isStuck(player, position, wallsOnly));
    if (spawn) player.teleport(spawn.position, spawn.yaw);
    const message = `${world.level.path} has no room where player #${player.id} was saved, so they are at a spawn.`;
    world.warnings.push({ code: "player-moved", message });
  }

  const starts = originsOf.get(world)?.entities.flatMap((origin) => origin.starts ?? []);
  const positions = new Map(starts?.map(({ id, place }) => [id, place.position]));
  for (const { id, entity, box, solid, isPlayer } of world.roster.placements.list) {
    const start = positions.get(id);
    if (!start || !box || !solid || isPlayer || !isStuck(entity, entity.position, true)) continue;
    const home = new Vector3(...start);
    if (!isStuck(entity, home, true)) entity.teleport(home);
  }
}

function isStuck(entity: Entity, position: Vector3, wallsOnly: boolean): boolean {
  const { world, noclip, solid } = entity;
  const { level } = world;
  if (noclip) return false;
  // A body that turns has corners of its box in the floor, and frees itself from any wall that its middle is outside of.
  const box = (entity.shape ? undefined : entity.box) ?? POINT;
  if (entity.shape) position = entity.box!.getCenter(new Vector3()).add(position);
  // The sky above a level with no ceiling is not outside it.
  const under = position.clone().setY(Math.min(position.y, level.bounds.max.y));
  if (!level.bounds.containsPoint(under) || (under.equals(position) && level.clusterAt(position) < 0)) return true;
  if (level.traceBox(position, position, box, BLOCKING).startSolid) return true;
  if (wallsOnly) return false;

  const { startSolid, entity: other } = world.traceBox(position, position, box, { mask: BLOCKING, ignore: entity });
  if (!startSolid || other?.shape) return false;
  // No edit puts one player inside another, and a corpse blocks nobody.
  return !other || placementOf(other).brush !== undefined || (solid && !placementOf(other).isPlayer);
}
