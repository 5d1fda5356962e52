import { MathUtils } from "three";
import { type EntityKeys, parseNumber, parseTriple } from "./entity-keys.js";
import { parsePoint } from "./map-units.js";
import type { Spawn } from "./level.js";

/** From the most suitable for a lone player to the least. am_lavactf and 17 other maps have no deathmatch spawn. */
const SPAWN_KINDS: readonly RegExp[] = [
  /^info_player_deathmatch$/,
  /^info_player_start$/,
  /^team_ctf_(red|blue)player$/,
  /^team_ctf_(red|blue)spawn$/,
];

/** What other games and modes call their spawns. An intermission is a camera, which may hang anywhere. */
const OTHER_SPAWN =
  /^(info_player_(?!intermission)\w+|team_\w*(spawn|player)\w*|info_\w*spawn\w*|\w*player_?(start|spawn))$/;

/** Every spawn point: deathmatch ones first, then single-player and team ones, each kind in the map's order. A map with none of those gets any other kind. */
export function findSpawns(entities: readonly EntityKeys[], unit?: number): Spawn[] {
  return spawnEntities(entities).map((entity) => ({
    classname: entity.classname ?? "",
    position: parsePoint(entity.origin, unit),
    // A map's 0 looks along +X, a quarter turn to the right of -Z.
    yaw: MathUtils.degToRad((spawnAngle(entity) ?? 0) - 90),
  }));
}

/** The entities behind `findSpawns`, in the same order. */
export function spawnEntities(entities: readonly EntityKeys[]): EntityKeys[] {
  const ofKind = (kind: RegExp) => entities.filter(({ classname = "" }) => kind.test(classname.toLowerCase()));
  const usual = SPAWN_KINDS.flatMap(ofKind);
  return usual.length > 0 ? usual : ofKind(OTHER_SPAWN).filter(({ origin }) => origin !== undefined);
}

/** The way an entity faces, in the map's degrees, if it says. */
export function spawnAngle({ angle, angles }: EntityKeys): number | undefined {
  if (angle !== undefined) return parseNumber(angle);
  return angles === undefined ? undefined : parseTriple(angles)[1];
}
