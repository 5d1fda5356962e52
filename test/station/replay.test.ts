import { hashWorld, playReplay } from "guff";
import { openProject } from "guff/node";
import { afterAll, expect, test } from "vitest";
import { halfway, PROJECT, playThrough } from "./play-through.js";

const project = await openProject(PROJECT, { draft: true });
const { files, entities } = project;
const straight = await playThrough(files);
afterAll(() => project.dispose());

test("the game can be finished with a player's inputs alone", () => {
  const { world } = straight;
  expect(world.level.path).toBe("maps/turbines.bsp");
  expect(world.all("station_exit").map((exit) => exit.state)).toEqual(["reached"]);
  expect(world.values).toMatchObject({ robots: 1, keys: [expect.any(String)] });
  expect(world.player.state).toBe("alive");
});

test("its replay gives the same hash at every tick", async () => {
  const { ticks, firstDifference, world } = await playReplay(files, straight.replay, { entities });
  expect(firstDifference).toBeUndefined();
  expect(ticks).toBe(straight.hashes.length);
  expect(hashWorld(world)).toBe(straight.hashes.at(-1));
});

test("saving while the water sinks, and while the hoist carries the player, changes nothing", async () => {
  const continued = await playThrough(files, halfway);
  expect(continued.saves).toBe(2);
  expect(continued.hashes).toEqual(straight.hashes);

  const { ticks, firstDifference } = await playReplay(files, continued.replay, { entities });
  expect(firstDifference).toBeUndefined();
  expect(ticks).toBe(straight.hashes.length);
});
