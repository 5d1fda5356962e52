import { readFileSync } from "node:fs";
import { playReplay } from "guff";
import { continueWorld, openFiles } from "guff/quake3";
import { expect, test } from "vitest";
import { entities, sources } from "./version-1.js";

const files = await openFiles(sources);
const fixture = (name) => readFileSync(new URL(`../../fixtures/${name}`, import.meta.url));

test("a save of version 1 opens", async () => {
  const world: any = await continueWorld(files, fixture("world-v1.json"), { entities });
  const bell = world.find("bell");
  expect(world).toMatchObject({ ticks: 20, seed: 1, warnings: [], values: { quest: "ring" } });
  expect(world.player.data.rung).toBe(bell);
  expect(world.player.yaw).toBeCloseTo(-Math.PI / 2 + 1);
  expect([bell.state, bell.remaining("stop"), bell.bounds().max.y]).toEqual(["ringing", 0.35, expect.closeTo(3, 1)]);
});

test("a replay of version 1 matches at every tick", async () => {
  const outcome = await playReplay(files, fixture("replay-v1.json"), { entities });
  expect(outcome).toMatchObject({ ticks: 50, firstDifference: undefined });
});
