import { MathUtils, type Vector3 } from "three";
import type { BspEntity } from "../formats/bsp.js";
import { parseNumber, parseTriple } from "../formats/entities.js";
import { toWorld } from "../../level/map-units.js";

/** A place where a player may start. */
export interface Spawn {
  /** The entity that marks it, such as `info_player_deathmatch`. */
  readonly classname: string;
  /** The entity's origin, in world space. */
  readonly position: Vector3;
  /** In radians, as three.js's `rotation.y`: 0 looks along -Z. */
  readonly yaw: number;
}

/** From the most suitable for a lone player to the least. am_lavactf and 17 other maps have no deathmatch spawn. */
const SPAWN_KINDS: readonly RegExp[] = [
  /^info_player_deathmatch$/,
  /^info_player_start$/,
  /^team_ctf_(red|blue)player$/,
  /^team_ctf_(red|blue)spawn$/,
];

/** Every spawn point: deathmatch ones first, then single-player and team ones, each kind in the map's order. */
export function findSpawns(entities: readonly BspEntity[]): Spawn[] {
  return spawnEntities(entities).map((entity) => ({
    classname: entity.classname ?? "",
    position: toWorld(...parseTriple(entity.origin)),
    // A map's 0 looks along +X, a quarter turn to the right of -Z.
    yaw: MathUtils.degToRad((spawnAngle(entity) ?? 0) - 90),
  }));
}

/** The entities behind `findSpawns`, in the same order. */
export function spawnEntities(entities: readonly BspEntity[]): BspEntity[] {
  return SPAWN_KINDS.flatMap((kind) => entities.filter(({ classname = "" }) => kind.test(classname.toLowerCase())));
}

/** The way an entity faces, in the map's degrees, if it says. */
export function spawnAngle({ angle, angles }: BspEntity): number | undefined {
  if (angle !== undefined) return parseNumber(angle);
  return angles === undefined ? undefined : parseTriple(angles)[1];
}
