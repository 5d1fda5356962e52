import { Vector3 } from "three";
import { defineEntity, MAP_UNIT, t } from "../world/public.js";
import { squeeze } from "./damage.js";
import { COLORS, directionKeys, directionOf, length, seconds } from "./keys.js";
import { isAt, recallActivator, slidAside, slide, slidingData } from "./sliding.js";

/** The seconds that it rests between its two moves. */
const PAUSE = 1;

export const SecretDoor = defineEntity({
  name: "func_door_secret",
  doc: "Steps back, and then slides along its angle. Unless it has a name, a shot or a player's use action opens it.",
  body: { brush: true, solid: true },
  config: {
    ...directionKeys,
    speed: length(50, "How fast it moves"),
    wait: seconds(5, "Seconds before it closes again; -1 stays open"),
    dmg: t.float({ default: 2, doc: "Damage to whoever blocks it" }),
    depth: length(0, "How far it steps back; 0 is its own thickness"),
    distance: length(0, "How far it then slides; 0 is its own length"),
    once: t.boolean({ doc: "It stays open" }),
    left: t.boolean({ doc: "It steps to the left of its angle, and not to the right" }),
    down: t.boolean({ doc: "It steps down" }),
    noShot: t.boolean({ doc: "Only a wire opens it" }),
    alwaysShot: t.boolean({ doc: "A shot opens it although it has a name" }),
  },
  data: { ...slidingData, corner: t.vec3({ doc: "Where it turns" }) },
  states: ["closed", "steppingBack", "opening", "open", "closing", "steppingOut"],
  inputs: { open: t.signal(), use: t.signal({ doc: "A player's use action" }), damage: t.float() },
  outputs: { opening: t.signal({ doc: "It has begun to move" }), closed: t.signal() },
  shutAt: (self) => self.data.rest,
  map: {
    keys: { t_width: "depth", t_length: "distance" },
    lengths: ["speed", "depth", "distance"],
    plain: ["angles"],
    flags: { once: 1, left: 2, down: 4, noShot: 8, alwaysShot: 16 },
    color: COLORS.mover,
  },
  start(self) {
    const { config, data, position } = self;
    const travel = (angle: number, distance: number): Vector3 => {
      const way = { angle, angles: new Vector3(), lip: 0 };
      return distance > 0 ? directionOf(way).multiplyScalar(distance) : slidAside(self, way).sub(position);
    };
    const yaw = config.angles.y || config.angle;
    const side = config.left ? yaw + 90 : yaw + 270;
    const corner = travel(config.down ? -2 : side, config.depth).add(position);
    data.rest = position;
    data.corner = corner;
    data.away = travel(yaw, config.distance).add(corner);
  },
  on: {
    open(self) {
      if (!self.is("closed")) return;
      self.data.activator = self.world.activator;
      self.enter("steppingBack");
      self.out.opening();
    },
    use(self) {
      const { config, name } = self;
      if (config.alwaysShot || (name === "" && !config.noShot)) self.send("open");
    },
    damage: (self) => self.send("use"),
  },
  timers: { pause() {}, close: (self) => self.enter("closing") },
  tick(self, step) {
    const { config, data } = self;
    if (self.is("closed", "open") || self.remaining("pause") !== undefined) return;
    const end = self.is("opening") ? data.away : data.rest;
    const goal = self.is("steppingBack", "closing") ? data.corner : end;
    const blocker = slide(self, goal, (config.speed || 50 * MAP_UNIT) * step);
    if (blocker) squeeze(self, blocker, config.dmg, step);
    if (!isAt(self, goal)) return;
    if (self.is("steppingBack", "closing")) {
      self.enter(self.is("closing") ? "steppingOut" : "opening");
      self.after(PAUSE, "pause");
    } else if (self.is("opening")) {
      self.enter("open");
      if (!config.once && config.wait >= 0) self.after(config.wait || 5, "close");
    } else {
      self.enter("closed");
      recallActivator(self);
      self.out.closed();
    }
  },
});
