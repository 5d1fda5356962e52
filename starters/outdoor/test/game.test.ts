import { loadWorld, Vector3, type World } from "guff";
import { Bot } from "guff/navigation";
import { openProject } from "guff/node";
import { expect, test } from "vitest";
import { entities, Explorer, LEVEL } from "../src/entities.js";
import { Conversation } from "../src/keeper.js";
import { decide } from "./bot.js";

const TIME_LIMIT = 240;

function wait(world: World, seconds: number) {
  const end = world.time + seconds;
  while (world.time < end) world.tick();
}

test("a bot finishes the game", async () => {
  using project = await openProject(".");
  using world = await loadWorld(project.files, LEVEL, { entities });
  const bot = new Bot(project.files, Explorer);
  await bot.ready(world);

  while (!world.values.won && world.time < TIME_LIMIT) world.tick(bot.steer(world.player, decide(world.player)));

  expect(world.values).toMatchObject({ hasMet: true, sparks: 3, won: true });
  expect(world.find("scale")?.data.load).toBe(50);
  expect([...project.warnings, ...world.warnings]).toEqual([]);
});

test("the gate shuts before a player can run to it from the scale", async () => {
  using project = await openProject(".");
  using world = await loadWorld(project.files, LEVEL, { entities });
  const { player } = world;
  const scale = world.find("scale")!.bounds();
  player.teleport(new Vector3(scale.max.x, scale.max.y + 1, scale.min.z));
  wait(world, 2);
  expect(world.find("gate")?.state).toBe("open");

  for (let tick = 0; tick < 240; tick++) {
    player.face(world.find("shrine")!.position);
    world.tick({ moveY: 1, down: ["sprint"] });
  }
  expect(world.find("gate")?.state).toBe("closed");
  expect(world.values.shrine).toBeUndefined();
});

test("the keeper hints only at sparks that are still missing", async () => {
  using project = await openProject(".");
  using world = await loadWorld(project.files, LEVEL, { entities, values: { hasMet: true, jetty: true } });
  world.find("keeper")!.send("use");
  wait(world, 0.1);
  expect(world.find("talk", Conversation)?.data.line).toContain("standing stones");
});
