import type { SavedGraph } from "../../components/saved-graph.js";
import { Hasher } from "../../core/hasher.js";
import type { Level } from "../../level/level.js";
import { boxToMap } from "../../level/map-units.js";
import { captureIdleGraph } from "../../persistence/capture.js";
import { checkGraph } from "../../persistence/check-graph.js";
import { NO_PROGRESS, type Progress } from "../campaign/campaign.js";
import { liveWorld } from "../live-world.js";
import { type Origins, originsOf } from "../map/origins.js";
import { PLACE_FIELDS, type PlaceState } from "../place-state.js";
import { captureWorldState, type WorldState } from "../world-state.js";
import type { World } from "../world.js";
import { check, readTriple } from "./document.js";
import { captureValues, readValues, type SavedValues } from "./plain-values.js";
import { type Present, readOrigins, writeOrigins } from "./saved-origins.js";
import { type EncodedSystem, encodeSystem, readSystems } from "./saved-systems.js";

/** A whole world between two ticks, as plain data. */
export interface SavedWorld extends Omit<WorldState, "values">, SavedValues {
  map: string;
  /** Tells whether the map has been edited since. */
  mapHash: string;
  seed: number | string;
  systems: EncodedSystem[];
  graph: SavedGraph;
  /** What the map made of its entities. Version 1 has none. */
  origins?: Origins;
}

/** A world as a file holds it. What continuing would refuse is refused now, while the world is still in memory. */
export function captureWorld(world: World): Record<string, unknown> {
  const { progress } = liveWorld(world).campaign;
  return { ...captureLevel(world), ...(progress !== NO_PROGRESS && { campaign: progress }) };
}

/** The present level alone, without those that were left. */
export function captureLevel(world: World): Record<string, unknown> {
  return withOrigins(captureWithoutOrigins(world), originsOf.get(world));
}

export function captureWithoutOrigins(world: World): SavedWorld {
  const { level, seed, manager } = world;
  const systems = liveWorld(world).systems.capture().map(encodeSystem);
  const state = { ...captureWorldState(world), ...captureValues(world.values) };
  const graph = captureIdleGraph(manager);
  return readSavedWorld({ map: level.path, mapHash: hashMap(level), seed, systems, ...state, graph }, "");
}

/** A level as a file holds it. */
export function withOrigins(saved: SavedWorld, origins: Origins | undefined): Record<string, unknown> {
  return { ...saved, ...(origins && { origins: structuredClone(writeOrigins(origins, presentOf(saved))) }) };
}

function presentOf({ graph, places }: SavedWorld): Present {
  return { components: new Map(graph.components.map((each) => [each.id, each])), places: new Map(places) };
}

/** Covers what a save relies on: the entities, and which brush model is which. New light or textures do not count. */
export function hashMap(level: Level): string {
  const hasher = new Hasher();
  hasher.data(level.entities);
  for (let index = 0; index < level.modelCount; index++) {
    const { min, max } = boxToMap(level.model(index).bounds);
    hasher.data([min, max]);
  }
  return hasher.digest();
}

/** `prefix` is the path to it in its file, with a dot at the end. */
export function readSavedWorld(saved: Record<string, unknown>, prefix: string): SavedWorld {
  const byId = <T>(key: string, read: (value: unknown, place: string) => T) =>
    check.list(saved[key], prefix + key).map((entry, index): [number, T] => {
      const place = `${prefix}${key}[${index}]`;
      const [id, value] = check.list(entry, place);
      return [check.count(id, `${place}[0]`), read(value, `${place}[1]`)];
    });
  const world: SavedWorld = {
    map: check.text(saved.map, `${prefix}map`),
    mapHash: check.text(saved.mapHash, `${prefix}mapHash`),
    seed: check.seed(saved.seed, `${prefix}seed`),
    systems: readSystems(saved, prefix),
    random: check.count(saved.random, `${prefix}random`),
    ...readValues(saved, prefix),
    players: check.list(saved.players, `${prefix}players`).map((id) => check.count(id, `${prefix}players`)),
    names: byId("names", check.text),
    places: byId("places", readPlace),
    graph: checkGraph(check.record(saved.graph, `${prefix}graph`)),
  };
  if (saved.origins !== undefined) world.origins = readOrigins(saved.origins, `${prefix}origins`, presentOf(world));
  return world;
}

export function readPlace(value: unknown, place: string): PlaceState {
  const saved = check.record(value, place);
  const readers = { triple: readTriple, number: check.number, count: check.count, flag: check.flag };
  const fields = PLACE_FIELDS.map(({ key, kind, since }) => {
    if (since && saved[key] === undefined) return [key, kind === "flag" ? false : 0];
    return [key, readers[kind](saved[key], `${place}.${key}`)];
  });
  return Object.fromEntries(fields) as PlaceState;
}

/** A save's `campaign`. The levels that were left are checked now, so that none fails when a player returns to it. */
export function readProgress(saved: Record<string, unknown>, prefix: string): Progress {
  if (saved.campaign === undefined) return NO_PROGRESS;
  const place = `${prefix}campaign`;
  const { seconds, left, from, spawn, checkpoint } = check.record(saved.campaign, place);
  const levels = check
    .list(left, `${place}.left`)
    .map((level, index) => check.record(level, `${place}.left[${index}]`));
  for (const [index, level] of levels.entries()) readSavedWorld(level, `${place}.left[${index}].`);
  const point = checkpoint === undefined ? undefined : check.record(checkpoint, `${place}.checkpoint`);
  return {
    seconds: check.number(seconds, `${place}.seconds`),
    left: levels,
    ...(from !== undefined && { from: check.text(from, `${place}.from`) }),
    ...(spawn !== undefined && { spawn: check.text(spawn, `${place}.spawn`) }),
    ...(point && {
      checkpoint: {
        position: readTriple(point.position, `${place}.checkpoint.position`),
        yaw: check.number(point.yaw, `${place}.checkpoint.yaw`),
      },
    }),
  };
}
