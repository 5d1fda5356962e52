import { Vector3 } from "three";
import type { Definition } from "../components/definition.js";
import { reachableFrom } from "../navigation/reachable.js";
import { Player } from "../stock/player.js";
import type { Files } from "../toolkit/files/types.js";
import { placementOf } from "../world/entity-handle.js";
import type { Entity, World } from "../world/world.js";
import { pointInKeys } from "./maps.js";

export function playerAmong(entities: readonly Definition[] = []): Definition {
  return entities.find(({ name }) => name === "player") ?? Player;
}

/** A line for each spawn, pickup and exit that a player who starts at the first spawn cannot get to. */
export async function findUnreachable(world: World, files: Files, entities: readonly Definition[]): Promise<string[]> {
  const { spawns, path } = world.level;
  if (spawns.length === 0 || !world.player.box) return [];
  const wanted = world.all().filter((entity) => isTouchedOnPurpose(entity, entities));
  const [first, ...others] = spawns;
  const reachable = await reachableFrom(world, files, playerAmong(entities), first.position);
  if (!reachable)
    return [
      `${path}: ${first.classname} at (${placeOf(first.position, world)}) has no floor under it that a player can stand on.`,
    ];

  const lost = [
    ...others
      .filter(({ position }) => !reachable.hasPoint(position))
      .map(({ classname, position }) => `${classname} at (${placeOf(position, world)})`),
    ...wanted.filter((entity) => !entity.removed && !reachable.touches(entity.bounds())).map(describe),
  ];
  return lost.map((what) => `${path}: a player cannot reach ${what}.`);
}

/** Stock pickups and exits, and whatever of the game's own acts on a touch and is not solid. */
function isTouchedOnPurpose(entity: Entity, own: readonly Definition[]): boolean {
  const { type, box, solid, isPlayer, brushModel } = entity;
  if (isPlayer || solid || !placementOf(entity).traits.touch) return false;
  return (
    box !== undefined || (brushModel > 0 && (type === "trigger_changelevel" || own.some(({ name }) => name === type)))
  );
}

function describe(entity: Entity): string {
  const place = entity.brushModel > 0 ? entity.bounds().getCenter(new Vector3()) : entity.position;
  return `${entity.type}${entity.name && ` "${entity.name}"`} at (${placeOf(place, entity.world)})`;
}

/** As a map writes it. */
function placeOf(point: Vector3, { level }: World): string {
  return pointInKeys(point, level).join(" ");
}
