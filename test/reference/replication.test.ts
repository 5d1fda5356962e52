import { expect, test } from "vitest";
import { openFiles } from "guff/node";
import { loadWorld } from "guff/quake3";
import { Random } from "../../src/core/random.js";
import { capturePlace } from "../../src/world/place-state.js";
import { mirrorsOf } from "../support/mirror.js";
import { openArenaFolder } from "../support/real-data.js";

const MAPS = ["oa_koth1", "oa_dm1", "oa_dm4", "oa_ctf2", "ctf_gate1", "slimefac"];

test.each(MAPS)("on %s, all that a player has a clear line to is up to date in its replica", async (map) => {
  using files = await openFiles([openArenaFolder()]);
  const source = await loadWorld(files, map, { players: 0 });
  const random = new Random(map);
  const mirrors = mirrorsOf(source);
  const clients = Array.from({ length: 8 }, () => mirrors.add());
  let [inView, withheld] = [0, 0];
  for (let tick = 0; tick < 900; tick++) {
    for (const player of source.players) source.control(player, { moveY: 1, turnYaw: random.float(-0.2, 0.25) });
    source.tick();
    mirrors.send();
    const { world, player } = clients[tick % clients.length];
    withheld += source.players.length - world.players.length;
    expect(capturePlace(world.player)).toEqual(capturePlace(player));
    for (const entity of source.all()) {
      const { fraction, startSolid } = source.level.traceRay(player.eye(), entity.bounds().getCenter(player.eye()));
      if (fraction < 1 || startSolid) continue;
      inView++;
      const copy = world.manager.get(entity.id);
      expect([copy?.state, copy?.visible]).toEqual([entity.state, entity.visible]);
      expect(copy.position.distanceTo(entity.position)).toBeLessThan(0.004);
    }
  }
  expect(inView).toBeGreaterThan(900);
  // In oa_ctf2, the PVS hides none of these spawns from another.
  expect(withheld > 0).toBe(map !== "oa_ctf2");
  expect(source.warnings.filter(({ code }) => code === "bad-value")).toEqual([]);
});
