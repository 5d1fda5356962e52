import { defineComposite, defineEntity, t } from "guff";
import { stock } from "guff/quake3";
import { Contents } from "../../../src/level/flags.js";
import { levelBytes, room } from "../../support/levels.js";

// The level and rules that the files in test/fixtures/works-v1 were played with, by the first release. Never change them.

const Chime = defineEntity({
  name: "chime",
  config: { seconds: t.float({ default: 0.5 }), friend: t.ref() },
  data: { rings: t.integer(), by: t.ref() },
  states: ["still", "ringing"],
  inputs: { ring: t.signal() },
  outputs: { rang: t.signal() },
  on: {
    ring(self) {
      self.data.rings++;
      self.data.by = self.world.activator;
      self.enter("ringing");
      self.after(self.config.seconds, "stop");
      self.world.values.chimes = [...((self.world.values.chimes as number[]) ?? []), self.world.ticks].slice(-3);
      self.world.spawn("echo", { position: self.position, name: "echo" });
    },
  },
  timers: {
    stop(self) {
      self.enter("still");
      self.out.rang();
    },
  },
});

const Echo = defineEntity({
  name: "echo",
  start: (self) => self.after(1.5, "fade"),
  timers: { fade: (self) => self.remove() },
});

const Carillon = defineComposite({
  name: "carillon",
  parts: { count: { type: stock.logic_counter, config: { count: 2, repeat: true } }, chime: Chime },
  wires: [{ from: "count.reached", to: "chime.ring", delay: 0.4 }],
  inputs: { strike: "count.add" },
  outputs: { rang: "chime.rang" },
  config: { seconds: "chime.seconds" },
});

export const entities = [Chime, Echo, Carillon];

/** Six spawns: on a lift, on a train, before a door, a pad and a teleporter, and among pickups. `edit` may change the list. */
export function works(edit = (placed: any[]) => placed) {
  const brush = (classname, box, keys = {}) => ({ classname, box, ...keys });
  const spawn = (origin, angle) => ({ classname: "info_player_deathmatch", origin, angle });
  const placed = edit([
    spawn("-400 -400 44", "0"),
    spawn("-400 400 44", "0"),
    spawn("-200 0 25", "0"),
    spawn("100 -400 25", "0"),
    spawn("100 400 25", "0"),
    spawn("200 -150 25", "0"),
    brush("func_plat", [-464, -464, 96, -336, -336, 112], { height: "96", speed: "90", wait: "0.3" }),
    brush("func_train", [-48, -48, -8, 48, 48, 8], { origin: "-400 400 8", target: "a" }),
    { classname: "path_corner", targetname: "a", target: "b", origin: "-400 400 8" },
    { classname: "path_corner", targetname: "b", target: "a", origin: "-200 400 60", wait: "0.2" },
    brush("func_door", [-8, -64, 0, 8, 0, 96], { angle: "270", speed: "60", team: "pair", wait: "0.2" }),
    brush("func_door", [-8, 0, 0, 8, 64, 96], { angle: "90", speed: "60", team: "pair" }),
    brush("func_door", [300, 100, 0, 316, 200, 96], { targetname: "vault", angle: "-1", speed: "50", wait: "1" }),
    brush("func_rotating", [-64, -8, -8, 64, 8, 8], { origin: "0 200 200" }),
    brush("func_bobbing", [-100, -300, 30, 0, -200, 46], { speed: "1.5" }),
    brush("func_pendulum", [-8, -8, -100, 8, 8, 0], { origin: "0 -100 300" }),
    brush("func_button", [496, -32, 0, 512, 32, 64], { targetname: "button", wait: "0.2", target: "later" }),
    { classname: "func_timer", spawnflags: "1", random: "0.5", target: "button" },
    { classname: "target_delay", targetname: "later", wait: "0.3", target: "wall" },
    brush("func_static", [-512, -32, 0, -456, 32, 32], { targetname: "wall" }),
    brush("trigger_push", [200, -460, 0, 280, -340, 8], { target: "top" }),
    { classname: "target_position", targetname: "top", origin: "400 -350 200" },
    brush("trigger_teleport", [200, 340, 0, 260, 460, 64], { target: "exit" }),
    { classname: "misc_teleporter_dest", targetname: "exit", origin: "-300 200 30", angle: "270" },
    brush("trigger_hurt", [240, -200, 0, 300, -100, 8], { dmg: "10" }),
    brush("trigger_multiple", [60, -64, 0, 120, 64, 64], { wait: "0.4", target: "tower" }),
    { classname: "item_health", origin: "380 -150 30", wait: "2" },
    { classname: "item_armor_shard", origin: "440 -150 30", wait: "1", random: "0.5", taken: "bell.ring" },
    { classname: "carillon", targetname: "tower", origin: "0 0 300", seconds: "0.25" },
    { classname: "chime", targetname: "bell", origin: "64 0 300", friend: "tower" },
  ]);
  const models: any[] = [];
  const withModel = ({ box, ...keys }) => {
    if (!box) return keys;
    const contents = keys.classname.startsWith("trigger") ? Contents.trigger : Contents.solid;
    return { ...keys, model: `*${models.push([{ min: box.slice(0, 3), max: box.slice(3), contents }])}` };
  };
  const plan = { brushes: room([-512, -512, 0], [512, 512, 384]), entities: placed.map(withModel), models };
  return { "maps/works.bsp": levelBytes(plan) };
}

/** Everyone stands for a second, walks ahead for two, and then weaves and jumps. */
export function playTo(world, last) {
  while (world.ticks < last) {
    const { ticks } = world;
    for (const [index, player] of world.players.entries()) {
      const down = ticks > 180 && (ticks + 17 * index) % 70 === 0 ? ["jump"] : [];
      const turnYaw = ticks > 180 ? (((Math.floor(ticks / 30) + index) % 3) - 0.75) / 32 : 0;
      world.control(player, { moveY: ticks < 60 ? 0 : 1, turnYaw, down, pressed: down });
    }
    world.tick();
  }
}

/** What a spectator would see, without any hash. */
export function look(world) {
  const seen = world.all().map(({ type, state, position, yaw, data }) => {
    const health = type === "player" ? [data.health] : [];
    return [type, state, ...position.toArray(), yaw, ...health].join(" ");
  });
  return { ticks: world.ticks, values: structuredClone(world.values), seen };
}
