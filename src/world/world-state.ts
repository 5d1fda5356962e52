import { setOwn } from "../core/records.js";
import { isEntity } from "./entity-handle.js";
import { liveWorld } from "./live-world.js";
import { capturePlace, type PlaceState, restorePlace } from "./place-state.js";
import type { World } from "./world.js";

/** All that a world holds between ticks beyond its graph, as plain data. Components go by their ids, oldest first. */
export interface WorldState {
  random: number;
  values: Record<string, unknown>;
  players: number[];
  names: [id: number, name: string][];
  places: [id: number, place: PlaceState][];
}

/** `values` is the world's own object, not a copy. */
export function captureWorldState(world: World): WorldState {
  const { roster } = liveWorld(world);
  const places: WorldState["places"] = world.all().map((entity) => [entity.id, capturePlace(entity)]);
  for (const [{ id }, place] of roster.keptPlaces) places.push([id, place]);
  return {
    random: world.random.state,
    values: world.values,
    players: world.players.map(({ id }) => id),
    names: namesOf(world),
    places: places.sort(([a], [b]) => a - b),
  };
}

export function namesOf(world: World): WorldState["names"] {
  const names: WorldState["names"] = Array.from(liveWorld(world).roster.names, ([{ id }, name]) => [id, name]);
  return names.sort(([a], [b]) => a - b);
}

/** Completes an empty world whose graph has just been loaded, and starts its systems. What belongs to nobody is left out. */
export function restoreWorldState(world: World, state: WorldState): void {
  const { roster, ticker, systems } = liveWorld(world);
  for (const [id, name] of state.names) {
    const component = world.manager.get(id);
    if (component) roster.name(component, name);
  }
  for (const [id, place] of state.places) {
    const component = world.manager.get(id);
    if (component?.placeholder) roster.keptPlaces.set(component, place);
    else if (isEntity(component)) restorePlace(component, place);
  }
  for (const id of state.players) {
    const entity = world.manager.get(id);
    if (isEntity(entity)) roster.makePlayer(entity);
  }
  // Systems start as in a new world, with the seed's first random numbers. What they do to those and to the values has
  // been done once already, and the save holds the outcome.
  replaceValues(world, structuredClone(state.values));
  systems.start();
  replaceValues(world, state.values);
  world.random.state = state.random;
  ticker.watchValues(world.values);
}

/** `world.values` stays the same object, since a game may hold it. */
export function replaceValues({ values }: World, replacement: WorldState["values"]): void {
  for (const key of Object.keys(values)) delete values[key];
  // Assigning would take a key named "__proto__" for the prototype.
  for (const [key, value] of Object.entries(replacement)) setOwn(values, key, value);
}
