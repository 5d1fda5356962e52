import { defineEntity, type Entity, MAP_UNIT, t, type ValuesOf } from "../world/public.js";
import { COLORS, directionKeys, directionOf, length } from "./keys.js";
import { placeOf } from "./markers.js";
import { playQuakeSound, quakeAsset } from "./sounds.js";

const PAD_SOUND = "sound/world/jumppad.wav";
/** One who stays in a pad is thrown in every tick, but it sounds only after this many seconds without. */
const PAD_PAUSE = 0.2;
/** Feet pass this far above the target. Maps count on about as much to clear a ledge, for Quake throws a little high. */
const CLEARANCE = 8 * MAP_UNIT;
/** A target that is no higher than the flier is aimed at as if it were this much higher. */
const LEAST_RISE = 8 * MAP_UNIT;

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
  predictsTouch: true,
  touch(self, other) {
    launch(other, self.config);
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
    push({ config, world }) {
      if (!world.activator) return;
      launch(world.activator, config);
      if (config.bouncePad) playQuakeSound(world.activator, PAD_SOUND);
    },
  },
});

/** The throw is aimed from where the flier is, so that it finds its target from any part of a wide pad. */
function launch(flier: Entity, config: ValuesOf<typeof throwKeys>): void {
  const target = placeOf(config.target);
  if (!target) {
    flier.velocity.copy(directionOf(config)).multiplyScalar(config.speed);
    return;
  }
  const { gravity } = flier.world;
  const way = flier.velocity.subVectors(target.position, flier.position);
  const rise = target.position.y + CLEARANCE - flier.bounds().min.y;
  const time = Math.sqrt((2 * Math.max(rise, LEAST_RISE)) / gravity);
  way.divideScalar(time).setY(gravity * time);
}
