import { defineEntity, type Entity, MAP_UNIT, t } from "../world/public.js";
import { COLORS, directionKeys, length, model2, seconds } from "./keys.js";
import { isNoticed, notices } from "./nearby.js";
import { isAt, recallActivator, slidAside, slide, slidingData } from "./sliding.js";
import { noiseFile, playAt, quakeSound } from "./sounds.js";

const SOUND = "sound/movers/switches/butn2.wav";

export const Button = defineEntity({
  name: "func_button",
  doc: "Slides in when a player touches or uses it, and then fires.",
  body: { brush: true, solid: true },
  config: {
    ...directionKeys,
    speed: length(40, "How fast it moves"),
    wait: seconds(1, "Seconds before it comes back; -1 stays in"),
    lip: length(4, "How much of it still shows when it is in"),
    health: t.float({ doc: "Above 0, only a shot presses it" }),
    notices,
    prompt: t.string({ default: "Press", doc: "What a player who looks at it is told" }),
    noise: t.string({ doc: "The sound of it being pressed" }),
    model2,
  },
  data: slidingData,
  states: ["out", "pressing", "in", "returning"],
  inputs: { press: t.signal(), use: t.signal({ doc: "A player's use action" }), damage: t.float() },
  outputs: { pressed: t.signal({ doc: "It is all the way in" }), released: t.signal({ doc: "It is out again" }) },
  model: (self) => self.config.model2,
  map: { lengths: ["speed", "lip"], plain: ["angles"], color: COLORS.mover },
  assets: [(self) => soundOf(self, self.config.noise)],

  start(self) {
    self.data.rest = self.position;
    self.data.away = slidAside(self, self.config);
  },
  on: {
    press(self) {
      if (!self.is("out")) return;
      self.data.activator = self.world.activator;
      self.enter("pressing");
      playAt(self, soundOf(self, self.config.noise));
    },
    use(self) {
      if (self.config.health <= 0) self.send("press");
    },
    damage(self) {
      if (self.config.health > 0) self.send("press");
    },
  },
  timers: { release: (self) => self.enter("returning") },
  touch(self, other) {
    if (self.is("out") && isNoticed(other, self.config.notices)) self.send("use");
  },
  tick(self, step) {
    if (self.is("out", "in")) return;
    const { config, data } = self;
    const isPressing = self.is("pressing");
    const goal = isPressing ? data.away : data.rest;
    slide(self, goal, (config.speed || 40 * MAP_UNIT) * step);
    if (!isAt(self, goal)) return;
    self.enter(isPressing ? "in" : "out");
    recallActivator(self);
    self.out[isPressing ? "pressed" : "released"]();
    if (isPressing && config.wait >= 0) self.after(config.wait, "release");
  },
});

function soundOf({ world }: Entity, noise: string): string | undefined {
  return noiseFile(world, noise) ?? quakeSound(world, SOUND);
}
