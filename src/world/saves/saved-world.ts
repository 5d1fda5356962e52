import type { SavedGraph } from "../../components/saved-graph.js";
import { Hasher } from "../../core/hasher.js";
import type { Level } from "../../level/level.js";
import { boxToMap } from "../../level/map-units.js";
import { captureIdleGraph } from "../../persistence/capture.js";
import { checkGraph } from "../../persistence/check-graph.js";
import { damaged } from "../../persistence/refusals.js";
import { liveWorld } from "../live-world.js";
import type { PlaceState } from "../place-state.js";
import { captureWorldState, type WorldState } from "../world-state.js";
import type { World } from "../world.js";
import { check } from "./document.js";
import { copyValues } from "./plain-values.js";

/** A whole world between two ticks, as plain data. */
export interface SavedWorld extends WorldState {
  map: string;
  /** Tells whether the map has been edited since. */
  mapHash: string;
  seed: number | string;
  /** Only if it has been changed from the map's own. */
  music?: string;
  graph: SavedGraph;
}

/** What continuing would refuse is refused now, while the world is still in memory. */
export function captureWorld(world: World): SavedWorld {
  const { level, seed, manager, music } = liveWorld(world);
  const state = captureWorldState(world);
  const values = copyValues(state.values);
  const graph = captureIdleGraph(manager);
  return readSavedWorld({ map: level.path, mapHash: hashMap(level), seed, music, ...state, values, graph }, "");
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
  return {
    map: check.text(saved.map, `${prefix}map`),
    mapHash: check.text(saved.mapHash, `${prefix}mapHash`),
    seed: check.seed(saved.seed, `${prefix}seed`),
    ...(saved.music !== undefined && { music: check.text(saved.music, `${prefix}music`) }),
    random: check.count(saved.random, `${prefix}random`),
    values: check.record(saved.values, `${prefix}values`),
    players: check.list(saved.players, `${prefix}players`).map((id) => check.count(id, `${prefix}players`)),
    names: byId("names", check.text),
    places: byId("places", readPlace),
    graph: checkGraph(check.record(saved.graph, `${prefix}graph`)),
  };
}

function readPlace(value: unknown, place: string): PlaceState {
  const saved = check.record(value, place);
  const field = <T>(key: keyof PlaceState, read: (value: unknown, place: string) => T) =>
    read(saved[key], `${place}.${key}`);
  return {
    position: field("position", readTriple),
    velocity: field("velocity", readTriple),
    angles: field("angles", readTriple),
    groundNormal: field("groundNormal", readTriple),
    groundFlags: field("groundFlags", check.number),
    eyeLag: field("eyeLag", check.number),
    brush: field("brush", check.count),
    solid: field("solid", check.flag),
    visible: field("visible", check.flag),
    onGround: field("onGround", check.flag),
    swimming: field("swimming", check.flag),
    crouching: field("crouching", check.flag),
    jumpHeld: field("jumpHeld", check.flag),
    noclip: field("noclip", check.flag),
  };
}

function readTriple(value: unknown, place: string): [number, number, number] {
  const list = check.list(value, place);
  if (list.length !== 3) throw damaged(place, `expected three numbers, not ${list.length}.`);
  const [x, y, z] = list.map((each) => check.number(each, place));
  return [x, y, z];
}
