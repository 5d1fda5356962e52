/**
 * What a map made of each entity, before any play. A save keeps this beside the entities as they are, so that after an
 * update of the game it can tell what the player changed from what the map did. See `saves/update-world.ts`.
 */
import type { Component } from "../../components/component.js";
import { GRAPH } from "../../components/manager.js";
import type { Blueprint } from "../../components/runtime/blueprint.js";
import type { Cell } from "../../components/runtime/cell.js";
import type { SavedConnection, SavedRecord } from "../../components/saved-graph.js";
import { Hasher } from "../../core/hasher.js";
import { getOwn, isRecord, mapValues, setOwn } from "../../core/records.js";
import { type EntityKeys, parseTriple } from "../../level/entity-keys.js";
import { toSaved } from "../../persistence/capture.js";
import { EntityHandle, isEntity, placementOf } from "../entity-handle.js";
import type { EntityTraits } from "../entity-traits.js";
import type { LiveWorld } from "../live-world.js";
import { capturePlace, type PlaceState } from "../place-state.js";
import type { Wiring } from "../wiring/wiring.js";
import type { Entity, World } from "../world.js";
import { type Identity, placeInMap } from "./identity.js";

export interface Origins {
  /** From `hashSources`. While it holds, so does all else here. */
  hash: string;
  /** The `players` and `values` that the level was loaded with. */
  players: number;
  values: Record<string, unknown>;
  /** The map's entities in its order, then those players. Removed ones stay. */
  entities: Origin[];
  /** From the map's keys and its wiring file. */
  wires: SavedConnection[];
}

/** One entity as the map and its wiring file drew it. */
export interface Origin extends Identity {
  id: number;
  /** The id that it has when the map is loaded anew. It differs from `id` once a save has outlived an edit. */
  idInMap: number;
  /** Its position before it started, and the index of its brush model. */
  drawnAt: PlaceState["position"];
  brush: number;
  config: SavedRecord;
  /** Of itself and its parts. Undefined where a save of version 1 did not tell. */
  starts?: Start[];
  /** It was gone once the level had started, so no player removed it. */
  leftAtStart?: boolean;
}

/** One component as its `start` left it. */
export interface Start {
  id: number;
  state: string;
  data: SavedRecord;
  /** The ticks until each. */
  timers: Record<string, number>;
  /** Empty for a component with no place. */
  place: Partial<StartPlace>;
}

export type StartPlace = Pick<PlaceState, "position" | "angles" | "solid" | "visible">;

/** By world. One that no map has filled, such as a replica, has none. */
export const originsOf = new WeakMap<World, Origins>();

/** Whether the level began with something of that name, from its map or its wiring file. It may have gone since. */
export function levelHadName(world: World, name: string): boolean {
  const isNamed = (text: string | undefined): boolean => text?.trim().toLowerCase() === name.toLowerCase();
  const isInMap = world.level.entities.some(({ targetname }) => isNamed(targetname));
  return isInMap || (originsOf.get(world)?.entities.some((origin) => isNamed(origin.name)) ?? false);
}

/** The place in the identity of an entity that has not moved. */
export function placeOfOrigin(cell: Cell, keys: EntityKeys | undefined): string {
  return placeInMap(bodyOf(cell)) ?? (keys ? parseTriple(keys.origin).map(Math.round).join(" ") : "");
}

/** The entity itself, or a composite's first part that is one. */
export function bodyOf(cell: Cell): Entity | undefined {
  return cell
    .family()
    .map(({ self }): Component => self)
    .find(isEntity);
}

/** Call it before the entity starts. */
export function captureOrigin(world: World, cell: Cell, place: string): Origin {
  const { id, self, blueprint } = cell;
  const body = bodyOf(cell);
  const placement = body && placementOf(body);
  return {
    id,
    idInMap: id,
    type: blueprint.name,
    name: world.nameOf(self),
    place,
    drawnAt: placement?.position.toArray() ?? [0, 0, 0],
    brush: placement?.brushIndex ?? 0,
    config: captureConfig(cell),
  };
}

export function captureConfig({ blueprint, config }: Cell): SavedRecord {
  return toSaved(blueprint.config, config) as SavedRecord;
}

export function captureStart(world: World, cell: Cell): Start {
  const { id, state, blueprint, self } = cell;
  const timers = Array.from(cell.timers ?? [], ([name, { due }]) => [name, due - world.ticks]);
  const data = toSaved(blueprint.data.type, self.data) as SavedRecord;
  const start = { id, state, data, timers: Object.fromEntries(timers), place: {} };
  if (!isEntity(self)) return start;
  const { position, angles, solid, visible } = capturePlace(self);
  return { ...start, place: { position, angles, solid, visible } };
}

/** Starts entities that have been placed, and notes what that made of them. `attempt` runs each start. */
export function startOrigins(
  world: LiveWorld,
  origins: readonly Origin[],
  attempt = (work: () => void) => work(),
): void {
  const graph = world.manager[GRAPH];
  for (const { id } of origins) {
    const cell = graph.cells.get(id);
    // A player has started on being added.
    if (!cell || (isEntity(cell.self) && placementOf(cell.self).isPlayer)) continue;
    attempt(() => world.pushing.bringAlong(EntityHandle.placementOf(cell.self), () => graph.start(cell)));
  }
  for (const origin of origins) {
    const family = graph.cells.get(origin.id)?.family();
    origin.starts = family?.map((cell) => captureStart(world, cell)) ?? [];
    if (!family) origin.leftAtStart = true;
  }
  finishStartsInNextTick(world, origins);
}

/**
 * An entity that needs others to have started finishes its own start with `after(0, ...)`, as a team of doors does.
 * So what the next tick writes to the data of such an entity counts as part of its start.
 */
export function finishStartsInNextTick(world: World, origins: readonly Origin[]): void {
  const unfinished = origins
    .flatMap(({ starts = [] }) => starts)
    .filter(({ timers }) => Object.values(timers).includes(1));
  if (unfinished.length === 0) return;
  const captureData = () =>
    unfinished.map(({ id }): SavedRecord => {
      const cell = world.manager[GRAPH].cells.get(id);
      return cell ? captureStart(world, cell).data : {};
    });

  let before: SavedRecord[] = [];
  const observing = world.manager.observe({ beforeTick: () => void (before = captureData()) });
  const listening = world.on("tick", () => {
    observing.dispose();
    listening.dispose();
    for (const [index, after] of captureData().entries()) {
      const { data } = unfinished[index];
      for (const [key, value] of Object.entries(after)) {
        if (isSameValue(getOwn(before[index], key), getOwn(data, key))) setOwn(data, key, value);
      }
    }
  });
}

/** The classes that a map and its wiring file place, in lower case. */
export function classesOf({ level }: World, wiring: Wiring | undefined): Set<string | undefined> {
  const added = Object.values(wiring?.add ?? {}).map(({ type }) => type);
  return new Set([...level.entities.map(({ classname }) => classname), ...added].map((name) => name?.toLowerCase()));
}

/** Covers what a level's entities are made from, short of handlers: the map, its wiring and the definitions that it uses. */
export function hashSources(world: World, wiring: Wiring | undefined): string {
  const { registry } = world.manager[GRAPH];
  const used = classesOf(world, wiring).add("player");
  const types = [...registry.definitions.keys()].filter((name) => used.has(name.toLowerCase())).sort();
  const hasher = new Hasher();
  hasher.data([world.level.hash, wiring, types.map((type) => describe(registry.blueprintOf(type)))]);
  return hasher.digest();
}

function describe({ name, version, config, traits, composite }: Blueprint): unknown {
  const parts = composite && mapValues(Object.fromEntries(composite.parts), ({ blueprint }) => describe(blueprint));
  return [name, version, toSaved(config, config.default), (traits as EntityTraits | undefined)?.body, parts];
}

/** Compares plain data. The order of a record's keys does not count. */
export function isSameValue(one: unknown, other: unknown): boolean {
  if (Array.isArray(one) && Array.isArray(other)) {
    return one.length === other.length && one.every((item, index) => isSameValue(item, other[index]));
  }
  if (!isRecord(one) || !isRecord(other)) return Object.is(one, other);
  const keys = Object.keys(one);
  return keys.length === Object.keys(other).length && keys.every((key) => isSameValue(one[key], getOwn(other, key)));
}
