import { loadWorld } from "guff";
import { Bot } from "guff/navigation";
import { openProject } from "guff/node";
import { expect, test } from "vitest";
import { entities } from "../src/entities.js";
import { Hero } from "../src/hero.js";
import { FIRST_MAP } from "../src/story.js";
import { decide } from "./bot.js";

/** In seconds of play, for all levels together. */
const TIME_LIMIT = 300;

test.each([1, 2])("bots finish the game, with %i playing", async (players) => {
  // A draft has rough light, and the same walls.
  using project = await openProject(".", { draft: true });
  using world = await loadWorld(project.files, FIRST_MAP, { entities, players });
  const bots = world.players.map(() => new Bot(project.files, Hero));
  const warnings = [...project.warnings, ...world.warnings];
  world.on("level", () => warnings.push(...world.warnings));
  let forgeLamps: string | undefined;

  while (!world.values.won && world.totalTime < TIME_LIMIT) {
    for (const [index, bot] of bots.entries()) {
      await bot.ready(world);
      const player = world.players[index];
      world.control(player, bot.steer(player, decide(player)));
    }
    world.tick();
    if (world.level.path === "maps/forge.bsp") forgeLamps = world.find("lamps")?.state;
  }

  const place = world.player.position.toArray().map(Math.round).join(", ");
  expect(world.values.won, `Time ran out in ${world.level.path}, with the first bot at ${place}`).toBe(true);
  expect(forgeLamps).toBe("on");
  expect([...warnings, ...world.warnings]).toEqual([]);
});
