import { openFiles } from "guff/node";
import { expect, test } from "vitest";
import { loadWorld } from "../../src/game/worlds.js";
import { writeBsp } from "../../src/quake3/formats/write-bsp.js";
import { type BrushPlan, buildLevel, room } from "../support/levels.js";

const block = (x: number, top = 0): BrushPlan => ({ min: [x - 64, -64, -128], max: [x + 64, 64, top] });

test.each([
  ["one solid block", [block(0)]],
  ["two islands, with the void between them", [block(-512), block(512)]],
  ["a room with a pillar in its middle", [...room([-256, -256, 0], [256, 256, 192]), block(0, 192)]],
])("a map with no spawn holds the player on the floor of %s", async (_, brushes) => {
  using files = await openFiles([{ "maps/a.bsp": writeBsp(buildLevel({ brushes })) }]);
  const world = await loadWorld(files, "a");
  expect(world.level.spawns).toEqual([]);
  for (let tick = 0; tick < 60; tick++) world.tick();
  expect([world.player.onGround, world.player.position.y]).toEqual([true, expect.closeTo(24 / 32, 1)]);
  world.dispose();
});
