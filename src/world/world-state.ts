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
  const names: WorldState["names"] = Array.from(roster.names, ([{ id }, name]) => [id, name]);
  const places: WorldState["places"] = world.all().map((entity) => [entity.id, capturePlace(entity)]);
  for (const [{ id }, place] of roster.keptPlaces) places.push([id, place]);
  return {
    random: world.random.state,
    values: world.values,
    players: world.players.map(({ id }) => id),
    names: names.sort(([a], [b]) => a - b),
    places: places.sort(([a], [b]) => a - b),
  };
}

/** Completes an empty world whose graph has just been loaded. What belongs to nobody is left out. */
export function restoreWorldState(world: World, state: WorldState): void {
  const { roster, ticker } = liveWorld(world);
  world.random.state = state.random;
  // Assigning would take a key named "__proto__" for the prototype.
  for (const [key, value] of Object.entries(state.values)) setOwn(world.values, key, value);
  ticker.watchValues(world.values);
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
}
