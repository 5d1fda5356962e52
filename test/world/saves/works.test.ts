import { readFileSync } from "node:fs";
import { playReplay, saveWorld, t } from "guff";
import { continueWorld, loadWorld, openFiles, Player, stock } from "guff/quake3";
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

test.each(["replay", "replay-from-save"])("%s of version 1 outlives fields that definitions gain", async (name) => {
  const gaining = (definition, more = {}) =>
    Object.freeze({ ...definition, data: { ammo: t.integer(), ...definition.data }, ...more });
  const player = gaining(Player, { config: { ...(Player as any).config, speed: t.float() } });
  const [chime, echo, carillon] = entities;
  const later = [player, gaining(stock.func_door), chime, gaining(echo), carillon];
  const { world, firstDifference } = await playReplay(files, fixture(name), { entities: later });
  expect(firstDifference).toBeUndefined();
  expect(look(world)).toEqual(moves[name === "replay" ? 450 : 300]);
});

const trigger = { classname: "trigger_multiple", box: [-500, -500, 300, 500, 500, 380], wait: "9" };
const edited = await openFiles([
  {
    ...works((placed) => [trigger, ...placed.filter(({ classname }) => classname !== "func_rotating").toReversed()]),
    "maps/works.wiring.json": fixture("works.wiring"),
  },
]);

test.each(["at once", "after another save"])("a save of version 1 outlives an edit of its map, %s", async (when) => {
  const before = await continueWorld(files, fixture("save"), { entities });
  const world = await continueWorld(edited, when === "at once" ? fixture("save") : await saveWorld(before), {
    entities,
  });
  expect(world.warnings.map(({ code }) => code)).toEqual(["map-changed"]);
  const shapes = (each) => each.all().map((entity) => JSON.stringify([entity.type, entity.state, entity.bounds()]));
  expect(shapes(world).slice(0, -1)).toEqual(shapes(before).filter((shape) => !shape.includes("func_rotating")));
  expect(world.all().at(-1)!.config.wait).toBe(9);
  expect(world.manager.connections).toHaveLength(before.manager.connections.length);
});
