// Small levels for pathfinders, in map units with Z up. It runs in a page too.
import { Box3, Contents, defineEntity, MAP_UNIT, t, toWorld, Vector3 } from "guff";
import { pathfinder } from "guff/navigation";
import { levelBytes, room } from "../support/levels.js";

export const BOX = new Box3(
  new Vector3(-15, -24, -15).multiplyScalar(MAP_UNIT),
  new Vector3(15, 32, 15).multiplyScalar(MAP_UNIT),
);

export function defineWalker(name, options = {}, more = {}) {
  return defineEntity({
    name,
    with: [pathfinder(options)],
    body: { box: BOX, solid: true },
    data: { told: t.string(), harm: t.float() },
    inputs: { damage: t.float() },
    on: {
      arrived: (self) => void (self.data.told += "arrived "),
      stuck: (self) => void (self.data.told += "stuck "),
      damage: (self, amount) => void (self.data.harm += amount),
    },
    ...more,
  });
}

export const Grunt = defineWalker("grunt");

/** Where a body stands on a floor of some height. */
export const stand = (x, y, floor = 0) => toWorld(x, y, floor + 24.125);

export const hall = (...brushes) => [...room([-512, -256, 0], [512, 256, 512]), ...brushes];
export const block = (min, max, more = {}) => ({ min, max, ...more });
export const trigger = (min, max) => [{ min, max, contents: Contents.trigger }];

/** Fills the hall's east end, from x = 128. */
export const terrace = (height) => block([128, -256, 0], [512, 256, height]);
/** Across the hall at x = 0, but for a doorway from `south` to `north`. */
export const wallWithGap = (south, north, half = 8) => [
  block([-half, -256, 0], [half, south, 512]),
  block([-half, north, 0], [half, 256, 512]),
];

export const LIFT = {
  brushes: hall(terrace(192)),
  models: [[block([0, -64, 176], [128, 64, 192])]],
  entities: [{ classname: "func_plat", model: "*1", height: "184" }],
};

export const PAD = {
  brushes: hall(terrace(192)),
  models: [trigger([-128, -32, 0], [-64, 32, 8])],
  entities: [
    { classname: "trigger_push", model: "*1", target: "apex" },
    { classname: "target_position", targetname: "apex", origin: "96 0 280" },
  ],
};

/** The level as files, with the player's spawn at a place that is given as a map's `origin`. */
export function filesOf({ entities = [], ...plan }, origin = "448 192 216.125") {
  return {
    "maps/course.bsp": levelBytes({ ...plan, entities: [{ classname: "info_player_start", origin }, ...entities] }),
  };
}

/** Three that the map places, and that chase the player from the start. */
export const Chaser = defineWalker("chaser", {}, { start: (self) => self.send("follow", self.world.player) });

export function chaseFiles(plan) {
  const chasers = [-96, 0, 96].map((y) => ({ classname: "chaser", origin: `-400 ${y} 24.125` }));
  return filesOf({ ...plan, entities: [...plan.entities, ...chasers] });
}

/** The player paces to and fro on the terrace. */
export const chaseInput = (tick) => ({ moveX: tick % 80 < 40 ? 0.4 : -0.4 });
