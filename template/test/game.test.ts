import { Player, Vector3 } from "guff";
import { Bot } from "guff/navigation";
import { createHeadlessGame, openProject } from "guff/node";
import { expect, test } from "vitest";
import { Play } from "../src/play.js";

test("a bot takes the crystal, and walks through the gate that it opens", async () => {
  using project = await openProject();
  using game = await createHeadlessGame({ files: project.files, config: "config.lua", states: { play: Play } });
  const { world } = game.state as Play;
  const bot = new Bot(project.files, Player);
  await bot.ready(world);

  const beyondTheGate = new Vector3(0, 0.75, -12);
  for (const goal of [world.all("crystal")[0].position, beyondTheGate]) {
    while (world.player.position.distanceTo(goal) > 0.5 && world.time < 30) {
      world.tick(bot.steer(world.player, { goTo: goal }));
    }
  }

  expect(world.player.position.z).toBeLessThan(-11);
  expect(world.values.score).toBe(10);
  expect([...project.warnings, ...world.warnings]).toEqual([]);
});
