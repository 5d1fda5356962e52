// What a cutscene, a security camera or a vehicle needs of a world: to hold its players, and to see from elsewhere.
import type { Vec3 } from "../components/types/property-type.js";
import { liveWorld } from "./live-world.js";
import type { Entity, PlayerInput, World } from "./world.js";

/**
 * Changes each player's input before any entity reads it, in a client's prediction too. Call it in a system's `start`.
 * A replay holds the result and filters it again, so the filter must leave its own results as they are.
 */
export function filterInput(world: World, filter: (input: PlayerInput, player: Entity) => PlayerInput): void {
  liveWorld(world).ticker.inputFilters.push(filter);
}

/** Has a server send its clients what can be seen from some points, beside what their players see. Call it in a system's `start`. */
export function addViewpoints(world: World, points: () => readonly Vec3[]): void {
  liveWorld(world).viewpoints.push(points);
}
