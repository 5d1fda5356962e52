import type { Definition } from "../components/definition.js";
import { describeChoices } from "../core/suggest.js";
import { loadWorld, partsOf } from "../game/worlds.js";
import { parsePoint } from "../level/map-units.js";
import { QUAKE_RULES } from "../level/walker/rules.js";
import { pathfinder } from "../navigation/pathfinder.js";
import type { Files } from "../toolkit/files/types.js";
import { defineEntity } from "../world/define-entity.js";
import type { DebugShapes } from "../world/systems/debug-drawing.js";
import { drawableSystems, drawSystems } from "../world/systems/draw-systems.js";
import { usageError } from "./command.js";
import { printWarning } from "./output.js";

export interface DrawingRequest {
  /** The names of systems. */
  readonly draw: readonly string[];
  /** In the level's own unit, with Z up. */
  readonly pathTo: readonly [number, number, number] | undefined;
  /** For how long the world runs first. */
  readonly seconds: number;
  readonly entities: readonly Definition[];
}

/** One who starts in the air has this many ticks to land and to find its way. */
const MOST_TICKS_TO_PLAN = 600;

/** Runs a map's world in Node, and gives what its systems draw. */
export async function drawWorld(files: Files, map: string, request: DrawingRequest): Promise<DebugShapes> {
  const { draw, pathTo, seconds, entities } = request;
  // It is as large as a player, and stands in where the game has no pathfinder of its own.
  const Scout = defineEntity({ name: "guff shot", with: [pathfinder()], body: { box: QUAKE_RULES.standing } });
  const hasNavigation = [...partsOf({ entities }).systems.keys()].some(({ name }) => name === "navigation");
  const needsScout = pathTo !== undefined || (draw.includes("navigation") && !hasNavigation);
  using world = await loadWorld(files, map, { entities: needsScout ? [...entities, Scout] : entities });

  const drawable = drawableSystems(world);
  const names = drawable.map(({ name }) => name);
  const wrong = draw.find((name) => !names.includes(name));
  if (wrong !== undefined) {
    throw usageError(
      `No system "${wrong}" has a drawing. ${describeChoices(wrong, new Set(["navigation", ...names]))}`,
    );
  }
  while (world.time < seconds) world.tick();
  if (pathTo) {
    const scout = world.spawn(Scout, { position: world.level.spawns.at(0)?.position ?? world.player.position });
    world.player.solid = false;
    scout.send("goTo", parsePoint(pathTo.join(" "), world.level.unit));
    const { journey } = scout.data;
    for (let tick = 0; tick < MOST_TICKS_TO_PLAN && journey.order !== "none" && journey.route === ""; tick++)
      world.tick();
    if (journey.route === "" && journey.outcome !== "arrived")
      printWarning(`There is no way to ${pathTo.join(" ")}: ${journey.outcome}.`);
  }
  return drawSystems(
    world,
    drawable.filter(({ name }) => draw.includes(name) || (pathTo && name === "pathfinding")),
  );
}
