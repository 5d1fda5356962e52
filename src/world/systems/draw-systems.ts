import { liveWorld } from "../live-world.js";
import type { World } from "../world.js";
import { DebugDrawing, type DebugShapes } from "./debug-drawing.js";
import type { SystemDefinition } from "./define-system.js";

/** Those of a world's systems that have a `debug`. */
export function drawableSystems(world: World): SystemDefinition[] {
  return [...liveWorld(world).prepared.shared.keys()].filter((system) => system.debug !== undefined);
}

export function drawSystems(world: World, systems: readonly SystemDefinition[]): DebugShapes {
  const drawing = new DebugDrawing();
  for (const system of systems) system.debug?.(drawing, world.system(system), world);
  return { lines: drawing.lines, triangles: drawing.triangles };
}
