import { continueWorld, hashWorld, loadWorld, saveWorld } from "guff";
import { openFiles } from "guff/quake3";
import { expect, test } from "vitest";
import { heap, heapEntities } from "../physics/yard.js";

const TICKS = 180;
/** A contact that a save had lost would show in the places well within this many ticks. */
const FOLLOWED = 12;
const WALK = { moveY: 1 };

test("a heap of 100 tumbling crates, saved on every tick, goes on with the same hashes", async () => {
  const files = await openFiles([heap]);
  const options = { entities: heapEntities };
  using world = await loadWorld(files, "yard", options);
  const saves: Uint8Array[] = [];
  const hashes: string[] = [];
  while (world.ticks <= TICKS + FOLLOWED) {
    if (world.ticks <= TICKS) saves.push(await saveWorld(world));
    hashes.push(hashWorld(world));
    world.tick(WALK);
  }
  for (const [tick, save] of saves.entries()) {
    using continued = await continueWorld(files, save, options);
    const own = [hashWorld(continued)];
    while (own.length <= FOLLOWED) {
      continued.tick(WALK);
      own.push(hashWorld(continued));
    }
    expect(own, `saved on tick ${tick}`).toEqual(hashes.slice(tick, tick + FOLLOWED + 1));
    expect(continued.warnings).toEqual([]);
  }
});
