import { hashWorld, saveWorld } from "guff";
import { continueWorld, loadWorld, openFiles } from "guff/quake3";
import { expect, test } from "vitest";
import { Random } from "../../../src/core/random.js";
import { Contents } from "../../../src/level/flags.js";
import { levelBytes, room } from "../../support/levels.js";

/** A small room, so crowded with movers that its players are always being carried, pushed, crushed or thrown. */
function machineRoom() {
  const models: any[] = [];
  const brush = (classname, box, keys = {}) => {
    const contents = classname.startsWith("trigger") ? Contents.trigger : Contents.solid;
    return { classname, model: `*${models.push([{ min: box.slice(0, 3), max: box.slice(3), contents }])}`, ...keys };
  };
  const entities = [
    ...["-150 -150 44", "150 -150 44", "-150 150 44", "0 -100 25"].map((origin) => ({
      classname: "info_player_deathmatch",
      origin,
    })),
    brush("func_plat", [-214, -214, 96, -86, -86, 112], { height: "96", speed: "90", wait: "0.3" }),
    brush("func_rotating", [-64, -64, -8, 64, 64, 8], { origin: "150 -150 8" }),
    brush("func_train", [-48, -48, -8, 48, 48, 8], { origin: "-150 150 8", target: "a" }),
    { classname: "path_corner", targetname: "a", target: "b", origin: "-150 150 8" },
    { classname: "path_corner", targetname: "b", target: "a", origin: "-60 150 40", wait: "0.2" },
    brush("func_bobbing", [100, 100, 30, 200, 200, 46], { speed: "1.5" }),
    brush("func_pendulum", [-8, -8, -200, 8, 8, 0], { origin: "0 -100 230" }),
    brush("func_door", [-8, -40, 0, 8, 0, 96], { angle: "270", speed: "60", team: "pair", wait: "0.2" }),
    brush("func_door", [-8, 0, 0, 8, 40, 96], { angle: "90", speed: "60", team: "pair", spawnflags: "4" }),
    brush("func_button", [240, -32, 0, 256, 32, 64], { targetname: "button", wait: "0.2", target: "later" }),
    { classname: "func_timer", spawnflags: "1", random: "0.5", target: "button" },
    { classname: "target_delay", targetname: "later", wait: "0.3", target: "wall" },
    brush("func_static", [-256, -32, 0, -200, 32, 32], { targetname: "wall" }),
    brush("trigger_push", [40, -60, 0, 120, 60, 8], { target: "top" }),
    brush("trigger_teleport", [-60, -256, 0, 60, -200, 64], { target: "top" }),
    brush("trigger_hurt", [-120, -60, 0, -40, 60, 8], { dmg: "20" }),
    { classname: "target_position", targetname: "top", origin: "100 100 150" },
    { classname: "item_armor_shard", origin: "0 -100 30", wait: "1", random: "0.5" },
  ];
  return { "maps/room.bsp": levelBytes({ brushes: room([-256, -256, 0], [256, 256, 256]), models, entities }) };
}

const files = await openFiles([machineRoom()]);

test("a world of movers that is saved at every tick goes on as the unsaved one", async () => {
  const seed = 1;
  const straight = await loadWorld(files, "room", { seed, players: 4 });
  expect(straight.warnings).toEqual([]);
  let world = await loadWorld(files, "room", { seed, players: 4 });
  const random = new Random(seed);
  const states = new Set();
  for (let tick = 0; tick < 240; tick++) {
    for (const index of straight.players.keys()) {
      const down = random.next() < 0.05 ? [random.pick(["jump", "crouch", "use"])] : [];
      const input = { moveY: tick < 60 ? 0 : 1, turnYaw: random.float(-0.2, 0.3), down, pressed: down };
      for (const each of [straight, world]) each.control(each.players[index], input);
    }
    for (const each of [straight, world]) each.tick();
    expect(hashWorld(world), `tick ${tick}`).toBe(hashWorld(straight));
    world = await continueWorld(files, await saveWorld(world));
    for (const { type, state } of world.all()) states.add(`${type} ${state}`);
  }
  const inMidMove = ["func_door opening", "func_plat rising", "func_button returning", "func_train waiting"];
  expect([...states]).toEqual(expect.arrayContaining(inMidMove));
});
