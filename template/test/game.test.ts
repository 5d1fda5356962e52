import { createHeadlessGame, openProject } from "guff/node";
import { expect, test } from "vitest";
import { Play } from "../src/play.js";

test("the crystal scores, and opens the gate", async () => {
  using project = await openProject();
  using game = await createHeadlessGame({ files: project.files, config: "config.lua", states: { play: Play } });
  const { world } = game.state as Play;

  game.input.set("moveY", 1);
  // The gate is 8 metres along -Z.
  await game.until(() => world.player.position.z < -10, { maxTicks: 600 });

  expect(world.values.score).toBe(10);
  expect([...project.warnings, ...world.warnings]).toEqual([]);
});
