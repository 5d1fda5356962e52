// Sends a player-sized pathfinder from each of a map's spawns to another, in a real world, and tells how each trip ended.
import { Box3, defineEntity, type Files, loadWorld, MAP_UNIT, t, Vector3 } from "guff";
import { pathfinder } from "guff/navigation";

export const Runner = defineEntity({
  name: "runner",
  with: [pathfinder()],
  body: {
    box: new Box3(
      new Vector3(-15, -24, -15).multiplyScalar(MAP_UNIT),
      new Vector3(15, 32, 15).multiplyScalar(MAP_UNIT),
    ),
    solid: true,
  },
  data: { isHurt: t.boolean() },
  inputs: { damage: t.float() },
  on: {
    damage(self, amount) {
      // A door's nudge is no failure.
      if (amount >= 5) self.data.isHurt = true;
    },
  },
});

const MOST_SECONDS = 120;
/** In metres, from the spawn that it was sent to, as seen from above. */
const NEAR_ENOUGH = 1.5;

export interface Trip {
  readonly from: number;
  readonly to: number;
  /** "arrived", or the cause of the failure. */
  readonly result: string;
  readonly seconds: number;
  readonly end: Vector3;
}

export async function walkTrips(files: Files, map: string, most: number): Promise<Trip[]> {
  using world = await loadWorld(files, map, { entities: [Runner], players: 0 });
  const { spawns, bounds } = world.level;
  const count = spawns.length > 1 ? Math.min(most, spawns.length) : 0;
  return Array.from({ length: count }, (_, trip) => {
    const from = Math.floor((trip * spawns.length) / count);
    const to = (from + world.random.integer(1, spawns.length - 1)) % spawns.length;
    const runner = world.spawn(Runner, { position: spawns[from].position });
    const goal = spawns[to].position;
    const began = world.time;
    runner.send("goTo", goal);
    const resultNow = (): string | undefined => {
      const { order, outcome } = runner.data.journey;
      if (runner.data.isHurt) return "hurt";
      if (runner.position.y < bounds.min.y) return "fell out";
      if (order !== "none") return world.time - began > MOST_SECONDS ? "too slow" : undefined;
      const gap = Math.hypot(runner.position.x - goal.x, runner.position.z - goal.z);
      return outcome === "arrived" && gap > NEAR_ENOUGH ? "stopped short" : outcome;
    };
    let result: string | undefined;
    while (!(result = resultNow())) world.tick();
    world.remove(runner);
    return { from, to, result, seconds: world.time - began, end: runner.position.clone() };
  });
}
