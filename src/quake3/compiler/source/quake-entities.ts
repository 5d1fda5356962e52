// Quake and Quake III share classnames, but not their defaults, flags or habits. A world plays by Quake III's, so the
// compiler spells out in those terms what a Quake map leaves unsaid.
import { parseNumber, parseTriple } from "../../../level/entity-keys.js";
import type { Bounds, BspEntity } from "../../formats/bsp.js";
import { add } from "../../formats/triples.js";
import { boundsOf } from "../polygon.js";
import type { SourceEntity } from "../source.js";
import { classOf } from "./groups.js";

/** Bits of any entity's `spawnflags`. */
const NOT_ON_NORMAL_SKILL = 512;
const NOT_IN_DEATHMATCH = 2048;
const DOOR = { startOpen: 1, alone: 4, goldKey: 8, silverKey: 16, toggle: 32 };
const KEYS = [
  { flag: DOOR.silverKey, item: "item_key1", metal: "silver" },
  { flag: DOOR.goldKey, item: "item_key2", metal: "gold" },
];
const HEALTH = { small: 1, mega: 2 };
const HURTS_SLOWLY = 16;
/** Quake multiplies a push's `speed` by 10, and lets nothing go faster than this. */
const FASTEST_PUSH = 2000;
/** Doors this near one another touch. */
const TOUCHING = 1;

/** Gives a Quake map's entities, less those for other skills and modes, with Quake III's keys. It changes `entities`' keys. */
export function fromQuake(entities: readonly SourceEntity[]): SourceEntity[] {
  const has = (pattern: RegExp) => entities.some((entity) => pattern.test(classOf(entity)));
  const { _deathmatch } = entities[0].keys;
  const isStory = has(/^info_player_start$/) && has(/^(trigger_changelevel$|monster_)/);
  const isDeathmatch = _deathmatch === undefined ? !isStory : parseNumber(_deathmatch) !== 0;
  const absent = isDeathmatch ? NOT_IN_DEATHMATCH : NOT_ON_NORMAL_SKILL;
  // A lamp's light is baked whatever the mode.
  const isThere = (entity: SourceEntity) => /^(worldspawn$|light)/.test(classOf(entity)) || !(flagsOf(entity) & absent);
  const kept = entities.filter(isThere);
  forgetAbsent(entities, kept);

  const doors = kept.filter((entity) => classOf(entity) === "func_door" && entity.brushes.length > 0);
  for (const [number, team] of linkDoors(doors).entries()) convertDoors(team, `doors${number + 1}`, kept);
  for (const entity of kept) convert(entity, isDeathmatch);
  if (isDeathmatch || !has(/^info_player_start$/)) return kept;

  // A story begins at its start. The other spawns still serve those who join it.
  const spawns = new Set(kept.filter((entity) => /^info_player_(coop|deathmatch)$/.test(classOf(entity))));
  const later = [...spawns].sort(
    (a, b) => Number(classOf(a) !== "info_player_coop") - Number(classOf(b) !== "info_player_coop"),
  );
  for (const { keys } of later) keys.classname = "info_player_start";
  return [...kept.filter((entity) => !spawns.has(entity)), ...later];
}

/** Aiming at what is only there in another mode is no fault, and should bring no warning. */
function forgetAbsent(all: readonly SourceEntity[], kept: readonly SourceEntity[]): void {
  const absent = new Set(all.map(({ keys }) => keys.targetname));
  for (const { keys } of kept) absent.delete(keys.targetname);
  for (const { keys } of kept) {
    for (const key of ["target", "killtarget"]) if (absent.has(keys[key])) delete keys[key];
  }
}

function flagsOf({ keys }: SourceEntity): number {
  return parseNumber(keys.spawnflags);
}

function boxOf({ brushes }: SourceEntity): Bounds {
  return boundsOf(brushes.flatMap(({ min, max }) => [min, max]));
}

/** In Quake a 0 asks for the default too. */
function fillIn(keys: BspEntity, defaults: Record<string, number>): void {
  for (const [key, value] of Object.entries(defaults)) if (parseNumber(keys[key]) === 0) keys[key] = String(value);
}

function convert(entity: SourceEntity, isDeathmatch: boolean): void {
  const { keys } = entity;
  const flags = flagsOf(entity);
  switch (classOf(entity)) {
    case "func_plat":
      fillIn(keys, { speed: 150, wait: 3 });
      if (keys.targetname) keys.startup = "1";
      break;
    case "func_train":
      // Its lowest corner follows the path.
      if (entity.brushes.length > 0) keys.origin ??= boxOf(entity).min.join(" ");
      if (keys.targetname) keys.startstopped = "1";
      break;
    case "trigger_multiple":
      fillIn(keys, { wait: 0.2 });
      if (flags & 1) keys.notouch = "1";
      break;
    case "trigger_teleport":
      // Its flags say who may pass and how loudly, where Quake III's would keep players out.
      delete keys.spawnflags;
      if (keys.targetname) keys.classname = "trigger_teleport_wired";
      break;
    case "trigger_push":
      keys.speed = String(Math.min(FASTEST_PUSH, (parseNumber(keys.speed) || 1000) * 10));
      break;
    case "trigger_hurt":
      keys.spawnflags = String(HURTS_SLOWLY);
      break;
    case "item_health":
      // It is placed by a corner of its box.
      keys.origin = add(parseTriple(keys.origin), [16, 16, 16]).join(" ");
      if (flags & HEALTH.small) keys.count = "15";
      else if (flags & HEALTH.mega) keys.classname = "item_health_mega";
      delete keys.spawnflags;
      break;
  }
  if (!isDeathmatch && /^(item|weapon)_/.test(classOf(entity))) keys.wait ??= "-1";
}

/** Sorts doors into teams: those that touch move as one. */
function linkDoors(doors: readonly SourceEntity[]): SourceEntity[][] {
  const teams = new Map(doors.map((door) => [door, [door]]));
  const linking = doors.filter((door) => !(flagsOf(door) & DOOR.alone)).map((door) => ({ door, ...boxOf(door) }));
  linking.sort((a, b) => a.min[0] - b.min[0]);
  for (const [index, first] of linking.entries()) {
    for (let next = index + 1; next < linking.length && linking[next].min[0] <= first.max[0] + TOUCHING; next++) {
      const second = linking[next];
      const touch = [1, 2].every(
        (axis) => first.min[axis] <= second.max[axis] + TOUCHING && second.min[axis] <= first.max[axis] + TOUCHING,
      );
      const [team, other] = [teams.get(first.door)!, teams.get(second.door)!];
      if (!touch || team === other) continue;
      for (const door of other) teams.set(door, team);
      for (const door of other) team.push(door);
    }
  }
  return [...new Set(teams.values())];
}

function convertDoors(team: readonly SourceEntity[], name: string, entities: readonly SourceEntity[]): void {
  const flags = team.reduce((all, door) => all | flagsOf(door), 0);
  const key = KEYS.find(({ flag }) => flags & flag);
  for (const door of team) {
    const { keys } = door;
    fillIn(keys, { speed: 100, wait: 3 });
    keys.spawnflags = String(flagsOf(door) & DOOR.startOpen);
    if (team.length > 1) keys.team ??= name;
    if (key || flags & DOOR.toggle) keys.wait = "-1";
    if (key) Object.assign(keys, { locked: "1", message: `You need the ${key.metal} key.` });
  }
  const leader = (team.find(({ keys }) => keys.targetname) ?? team[0]).keys;
  if (flags & DOOR.toggle) {
    leader.toggles = "1";
    // Each signal must toggle the team once, and not once for each of its doors.
    for (const { keys } of team) if (keys !== leader && keys.targetname === leader.targetname) delete keys.targetname;
  }
  if (!key) return;
  leader.targetname ||= name;
  for (const { keys } of entities.filter((entity) => classOf(entity) === key.item)) {
    keys.taken = `${keys.taken ?? ""} ${leader.targetname}.unlock`.trim();
  }
}
