import { Player, Vector3 } from "guff";
import { Bot } from "guff/navigation";
import { createHeadlessGame, openProject } from "guff/node";
import { expect, test } from "vitest";
import { Ending } from "../src/ending.js";
import { Play } from "../src/play.js";

test("a bot takes the crystal, walks through the gate that it opens, and wins", async () => {
  using project = await openProject();
  const states = { play: Play, ending: Ending };
  using game = await createHeadlessGame({ files: project.files, config: "config.lua", states });
  const { world } = game.state as Play;
  const bot = new Bot(project.files, Player);
  await bot.ready(world);

  const [crystal] = world.all("crystal");
  const pavilion = world.all("trigger_once")[0].bounds().getCenter(new Vector3());
  while (!world.values.won && world.time < 30) {
    world.tick(bot.steer(world.player, { goTo: crystal.removed ? pavilion : crystal.position }));
  }
  await game.step(1);

  expect(game.state.name).toBe("ending");
  expect(world.values.score).toBe(10);
  expect([...project.warnings, ...world.warnings]).toEqual([]);
});
