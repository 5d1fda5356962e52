import { Vector3 } from "three";
import { t } from "../../components/types/t.js";
import { UNIT } from "../../quake3/level/space.js";
import { defineEntity } from "../define-entity.js";
import type { Entity } from "../entity.js";
import { COLORS, directionKeys, directionOf, length } from "./keys.js";
import { placeOf } from "./markers.js";
import { playQuakeSound, quakeAsset } from "./sounds.js";

export const GRAVITY = 800 * UNIT;

const PAD_SOUND = "sound/world/jumppad.wav";
/** One who stays in a pad is thrown in every tick, but it sounds only after this many seconds without. */
const PAD_PAUSE = 0.2;
/** A target that is no higher than its pad is aimed at as if it were this much higher. */
const LEAST_RISE = 8 * UNIT;

const throwKeys = {
  target: t.ref({ doc: "The top of the throw" }),
  ...directionKeys,
  speed: length(1000, "How fast it throws along its angle, if it has no target"),
};

export const JumpPad = defineEntity({
  name: "trigger_push",
  doc: "A jump pad: throws whoever enters, so that the top of the flight is at its target.",
  body: { brush: true, solid: false },
  config: throwKeys,
  map: { lengths: ["speed"], plain: ["angles"], color: COLORS.trigger },
  assets: [quakeAsset(PAD_SOUND)],
  timers: { rest() {} },
  touch(self, other) {
    const target = placeOf(self.config.target);
    const middle = self.bounds().getCenter(new Vector3());
    other.velocity.copy(target ? throwTo(middle, target) : directionOf(self.config).multiplyScalar(self.config.speed));
    if (self.remaining("rest") === undefined) playQuakeSound(other, PAD_SOUND);
    self.after(PAD_PAUSE, "rest");
  },
});

export const Push = defineEntity({
  name: "target_push",
  doc: "Throws whoever set it off, along its angle or to its target.",
  config: { ...throwKeys, bouncePad: t.boolean({ doc: "It sounds like a jump pad" }) },
  inputs: { push: t.signal() },
  map: { lengths: ["speed"], plain: ["angles"], flags: { bouncePad: 1 }, color: COLORS.target },
  assets: [quakeAsset(PAD_SOUND)],
  on: {
    push(self) {
      const { config, position, world } = self;
      if (!world.activator) return;
      const target = placeOf(config.target);
      world.activator.velocity.copy(
        target ? throwTo(position, target) : directionOf(config).multiplyScalar(config.speed),
      );
      if (config.bouncePad) playQuakeSound(world.activator, PAD_SOUND);
    },
  },
});

/** The velocity whose parabola peaks at the target. */
function throwTo(from: Vector3, target: Entity): Vector3 {
  const way = target.position.clone().sub(from);
  const time = Math.sqrt((2 * Math.max(way.y, LEAST_RISE)) / GRAVITY);
  return way.divideScalar(time).setY(GRAVITY * time);
}
