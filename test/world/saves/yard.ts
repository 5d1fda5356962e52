import { Box3, defineEntity, exact, Random, t, Vector3 } from "guff";
import { Contents } from "../../../src/level/flags.js";
import { levelBytes, room } from "../../support/levels.js";

const box = new Box3(new Vector3(-0.4, -0.75, -0.4), new Vector3(0.4, 1, 0.4));

const Spark = defineEntity({
  name: "spark",
  start: (self) => self.after(0.4, "fade"),
  timers: { fade: (self) => self.remove() },
});

const Wanderer = defineEntity({
  name: "wanderer",
  body: { box, solid: true },
  data: { spark: t.ref() },
  tick(self, step) {
    const { world } = self;
    if (world.random.chance(0.5)) self.face(world.player.position, 0.1);
    else self.yaw += exact.sin(world.time) * 0.2;
    if (world.random.chance(0.03)) {
      self.data.spark = world.spawn(Spark, { position: self.position, name: "spark" });
      world.values.sparks = Number(world.values.sparks ?? 0) + 1;
    }
    world.walk(self, { move: self.forward().multiplyScalar(0.5), jump: world.random.chance(0.02) }, step);
  },
});

export const entities = [Wanderer, Spark];

/** A hall with a curve, water, walkers and most kinds of mover. `wait` is its timer's. */
export function yard(wait = "0.7") {
  const brush = (min, max, contents = Contents.solid) => [{ min, max, contents }];
  const hump = [-200, -100, 0].map((y) => [0, 1, 2].map((x) => [-250 + x * 80, y, x === 1 ? 60 : 0]));
  const bytes = levelBytes({
    brushes: [...room([-256, -256, 0], [256, 256, 256]), ...brush([120, 120, 0], [256, 256, 64], Contents.water)],
    patches: [{ rows: hump as any }],
    models: [
      brush([100, -64, 0], [116, 64, 96]),
      brush([-90, -8, -8], [90, 8, 8]),
      brush([-40, -250, 0], [40, -170, 12]),
      brush([-8, -8, -120], [8, 8, 0]),
      brush([160, -256, 0], [256, -100, 16], Contents.trigger),
    ],
    entities: [
      { classname: "info_player_start", origin: "0 0 25", angle: "33" },
      { classname: "func_door", model: "*1", angle: "70", wait: "0.3", targetname: "door" },
      { classname: "func_rotating", model: "*2", origin: "-60 140 20", speed: "47" },
      { classname: "func_bobbing", model: "*3", height: "10" },
      { classname: "func_pendulum", model: "*4", origin: "-60 -60 150" },
      { classname: "trigger_push", model: "*5", target: "apex" },
      { classname: "target_position", origin: "0 0 180", targetname: "apex" },
      { classname: "func_timer", spawnflags: "1", wait, random: "0.2", target: "later" },
      { classname: "target_delay", targetname: "later", wait: "0.25", target: "door" },
      { classname: "wanderer", origin: "200 -180 25" },
      { classname: "wanderer", origin: "-180 -100 90" },
      { classname: "wanderer", origin: "180 180 25" },
    ],
  });
  return { "maps/yard.bsp": bytes };
}

/** Restless play, the same for one tick whenever it is asked for. */
export function inputAt(tick, player = 0) {
  const random = new Random(`${player} ${Math.floor(tick / 12)}`);
  const down = ["jump", "crouch", "use"].filter(() => random.chance(0.25));
  const turn = { turnYaw: random.float(-0.08, 0.08), turnPitch: random.float(-0.01, 0.01) };
  return { moveX: random.float(-1, 1), moveY: random.float(0, 1), ...turn, down, pressed: tick % 12 ? [] : down };
}

/** Plays on to a tick, and gives what `look` sees after each. */
export function playTo(world, last, look: (world) => unknown = () => {}) {
  const seen = [];
  while (world.ticks < last) {
    for (const [index, player] of world.players.entries()) world.control(player, inputAt(world.ticks, index));
    world.tick();
    seen.push(look(world));
  }
  return seen;
}
