import { continueWorld, hashWorld, loadWorld, playReplay, Recorder, saveWorld } from "guff";
import { expect } from "vitest";

/**
 * Plays a world, with `inputAt(tick, seat)` for each player. It expects a world that is saved and continued every few
 * ticks, and a replay, to have the same hash after every tick. It gives the first world.
 */
export async function playExactly(files, options, ticks, inputAt, saveEvery = 7) {
  const { entities } = options;
  const world: any = await loadWorld(files, "test", options);
  let continued = await loadWorld(files, "test", options);
  const recorder = new Recorder();
  recorder.follow(world);
  for (let tick = 0; tick < ticks; tick++) {
    if (tick % saveEvery === 0) continued = await continueWorld(files, await saveWorld(continued), { entities });
    for (const each of [world, continued]) {
      each.players.forEach((player, seat) => each.control(player, inputAt(tick, seat)));
      each.tick();
    }
    expect(hashWorld(continued), `tick ${tick}`).toBe(hashWorld(world));
  }
  expect(await playReplay(files, recorder.bytes(), { entities })).toMatchObject({ ticks, firstDifference: undefined });
  return world;
}
