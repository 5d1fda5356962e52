import { Vector3 } from "three";
import { afterAll, expect, it } from "vitest";
import { Random } from "../../src/core/random.js";
import { loadWorld } from "../../src/game/worlds.js";
import { openFiles } from "../../src/node/open-files.js";
import { ITEMS } from "../../src/stock/items.js";
import { followAreaPortals } from "../../src/world/view/area-portals.js";
import { openArenaFolder, referenceMapNames } from "../support/real-data.js";
import { tryDoor, tryJumpPad, tryTeleporter } from "../support/stock-trials.js";

const files = await openFiles([openArenaFolder()]);
afterAll(() => files.dispose());

const sealedMaps: string[] = [];
const trials = { trigger_teleport: tryTeleporter, trigger_push: tryJumpPad, func_door: tryDoor };
const results = { trigger_teleport: [], trigger_push: [], func_door: [] } as Record<string, string[]>;

it.each(referenceMapNames())("%s runs for 3,600 ticks, and has its teleporters, pads and doors tried", async (name) => {
  const world = await loadWorld(files, name);
  // An exit would end the run before this map has had its 3,600 ticks.
  for (const exit of world.all("trigger_changelevel")) world.remove(exit);
  followAreaPortals(world, (sees) => {
    if (world.ticks === 0 && !sees(0, 1)) sealedMaps.push(name);
  });
  for (const [type, trial] of Object.entries(trials)) {
    for (const entity of world.all(type)) {
      const fault = trial(entity);
      const middle = entity.bounds().getCenter(new Vector3()).multiplyScalar(32).round();
      results[type].push(fault && `${name} (${middle.x} ${-middle.z} ${middle.y}): ${fault}`);
    }
  }

  const random = new Random(name);
  const start = world.ticks;
  world.player.teleport(world.level.spawns[0].position);
  for (let tick = 0; tick < 3600; tick++) {
    const pressed = random.chance(0.03) ? ["jump", "use"] : [];
    world.tick({ moveY: 1, turnYaw: random.chance(0.05) ? random.float(-2, 2) : 0, down: pressed, pressed });
  }
  expect(world.ticks - start).toBe(3600);
  expect(world.all().filter(({ position }) => !Number.isFinite(position.length()))).toEqual([]);
  world.dispose();
});

it.each([
  ["trigger_teleport", 150, 0.95],
  ["trigger_push", 400, 0.95],
  ["func_door", 65, 1],
])("%s works often enough", (type, least, share) => {
  const faults = results[type].filter(Boolean);
  const { length } = results[type];
  console.log([`${type}: ${length - faults.length} of ${length}`, ...faults].join("\n"));
  expect(length).toBeGreaterThan(least);
  expect(1 - faults.length / length).toBeGreaterThanOrEqual(share);
});

it("finds doors that shut area portals", () => {
  expect(sealedMaps).toContain("oa_dm5");
});

it("finds every pickup's models and sound", async () => {
  for (const path of ITEMS.flatMap(({ models, sound }) => [...models, sound])) {
    expect(await files.exists(path), path).toBe(true);
  }
});
