import { readFileSync } from "node:fs";
import { playReplay } from "guff";
import { continueWorld, loadWorld, openFiles } from "guff/quake3";
import { expect, test } from "vitest";
import { entities, look, playTo, works } from "./works.js";

// The first release wrote these files, and moves.json is what it showed at five ticks. Never write them afresh.
const fixture = (name) => readFileSync(new URL(`../../fixtures/works-v1/${name}.json`, import.meta.url));
const parsed = (name) => JSON.parse(fixture(name).toString());
const moves = parsed("moves");
const files = await openFiles([{ ...works(), "maps/works.wiring.json": fixture("works.wiring") }]);

test("a wiring file of version 1 applies whole, and its level plays with the same moves", async () => {
  const world = await loadWorld(files, "works", {
    entities,
    seed: 7,
    players: 6,
    values: { quest: { name: "works" } },
  });
  expect(world.warnings).toEqual([]);
  for (const tick of Object.keys(moves)) {
    playTo(world, Number(tick));
    expect(look(world)).toEqual(moves[tick]);
  }
});

test("a save of version 1 with stock entities opens whole, and goes on with the same moves", async () => {
  const world = await continueWorld(files, fixture("save"), { entities });
  expect(world.warnings).toEqual([]);
  for (const tick of [150, 300, 450]) {
    playTo(world, tick);
    expect(look(world)).toEqual(moves[tick]);
  }
});

test.each([
  ["replay", 450, 450],
  ["replay-from-save", 150, 300],
])("%s of version 1 plays to its end with the same moves", async (name, ticks, last) => {
  const { world, ...outcome } = await playReplay(files, fixture(name), { entities });
  expect(outcome).toMatchObject({ ticks, firstDifference: undefined });
  expect(look(world)).toEqual(moves[last]);
});

test("a replay of version 1 still tells when the play differs", async () => {
  const replay = parsed("replay");
  replay.levels[0].inputs.find(([tick]) => tick === 60)[2].moveY = 0.5;
  const { firstDifference } = await playReplay(files, Buffer.from(JSON.stringify(replay)), { entities });
  expect(firstDifference).toBe(61);
});
