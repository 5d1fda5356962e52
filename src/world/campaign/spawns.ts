// Where players start and respawn: at the last checkpoint, at the spawn that they arrived by, or at the map's own.
import { Box3, Vector3 } from "three";
import { BLOCKING, Contents } from "../../level/flags.js";
import type { Spawn } from "../../level/level.js";
import { placementOf } from "../entity-handle.js";
import { findPlaces } from "../map/map-place.js";
import type { Entity, World } from "../world.js";
import { NO_PROGRESS, type Progress } from "./campaign.js";

const WALLS = { mask: BLOCKING };
/** In metres. */
const GAP = 1 / 32;
const DEEPEST_DROP = 2;
/** A spawn and the cells around it, nearest first, in widths of a body. */
const CELLS = [0, 1, -1, 2, -2]
  .flatMap((x, _, steps) => steps.map((z) => [x, z]))
  .sort(([ax, az], [bx, bz]) => ax * ax + az * az - bx * bx - bz * bz);

export function spawnsOf({ level }: World, { checkpoint, spawn }: Progress): readonly Spawn[] {
  if (checkpoint) return [{ classname: "", position: new Vector3(...checkpoint.position), yaw: checkpoint.yaw }];
  const named = spawn === undefined ? [] : findPlaces(level, spawn);
  return named.length > 0 ? named : level.spawns;
}

/** The first spawn where nobody stands, or else a free place beside one. With `stacks`, only a spawn will do. */
export function findFreeSpawn(entity: Entity, box: Box3, progress: Progress, stacks = false): Spawn | undefined {
  const { world } = entity;
  const options = { mask: Contents.body, ignore: entity };
  const isFree = ({ position }: Spawn): boolean => !world.traceBox(position, position, box, options).entity;
  const spawns = progress === NO_PROGRESS ? world.spawns : world.spawns.map((spawn) => outOfFloor(world, spawn, box));
  const free = spawns.find(isFree);
  if (free || stacks) return free ?? spawns[0];
  return spawns.flatMap((spawn) => placesBeside(world, spawn, box)).find(isFree) ?? spawns[0];
}

/** A marker may lie on the floor, where a body's middle cannot be. */
function outOfFloor(world: World, spawn: Spawn, box: Box3): Spawn {
  const { position } = spawn;
  if (!world.traceBox(position, position, box, WALLS).startSolid) return spawn;
  const raised = position.clone().setY(position.y - box.min.y + GAP);
  return world.traceBox(raised, raised, box, WALLS).startSolid ? spawn : { ...spawn, position: raised };
}

/** Those with a floor and no wall between. None is in a trigger, which may be the way back. */
function placesBeside(world: World, spawn: Spawn, box: Box3): Spawn[] {
  const width = box.max.x - box.min.x + GAP;
  const isSafe = (position: Vector3): boolean =>
    world.traceBox(spawn.position, position, box, WALLS).fraction === 1 &&
    world.traceBox(position, position.clone().setY(position.y - DEEPEST_DROP), box, WALLS).fraction < 1 &&
    !world
      .within(new Box3().copy(box).translate(position))
      .some((each) => !each.isPlayer && placementOf(each).traits.touch);
  const positions = CELLS.map(([x, z]) => new Vector3(x * width, 0, z * width).add(spawn.position));
  return positions.filter(isSafe).map((position) => ({ ...spawn, position }));
}
