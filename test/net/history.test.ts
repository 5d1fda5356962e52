import { expect, test } from "vitest";
import { loadWorld } from "../../src/game/worlds.js";
import { toWorld } from "../../src/level/map-units.js";
import { History } from "../../src/net/host/history.js";
import { openFiles } from "../../src/node/open-files.js";
import { hall } from "../support/simulated-net.js";

const DELAY = 12;

test("a shot past the rim of a rising lift reaches its rider, until the deck hid the rider at the shooter's tick too", async () => {
  const lift = { classname: "func_plat", height: "600", wait: "-1", box: [236, -64, 600, 364, 64, 616] };
  const world = await loadWorld(await openFiles([{ "maps/one.bsp": hall([lift]) }]), "one", { players: 2 });
  const [shooter, rider] = world.players;
  const [deck] = world.all("func_plat");
  rider.teleport(toWorld(300, 0, 41));
  deck.send("raise");

  const history = new History(world);
  const outcomes = [];
  for (let tick = 0; tick < 150; tick++) {
    world.tick();
    history.record();
    if (tick <= 2 * DELAY) continue;
    const height = deck.position.y;
    const aim = rider.bounds().getCenter(toWorld(0, 0, 0));
    const shot = () => world.traceRay(shooter.eye(), aim, { ignore: shooter });
    const outcome = [shot(), history.asSeen(world.ticks - DELAY, shooter, shot)]
      .map(({ entity }) => entity?.type)
      .join();
    if (outcome !== outcomes.at(-1)) outcomes.push(outcome);
    expect(deck.position.y).toBe(height);
  }
  // As the world stands, and as the shooter saw it.
  expect(outcomes).toEqual(["player,player", "func_plat,player", "func_plat,func_plat"]);
});
