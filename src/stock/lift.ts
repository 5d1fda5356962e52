import type { Box3 } from "three";
import { defineEntity, type Entity, MAP_UNIT, t } from "../world/public.js";
import { hurt } from "./damage.js";
import { COLORS, length, model2, seconds } from "./keys.js";
import { noticedIn, notices } from "./nearby.js";
import { isAt, recallActivator, slide, slidingData } from "./sliding.js";
import { playQuakeSound, quakeAsset } from "./sounds.js";

const START_SOUND = "sound/movers/plats/pt1_strt.wav";
const END_SOUND = "sound/movers/plats/pt1_end.wav";
/** A player must be this far in from its edges to set it off, so that it leaves with the whole of them. */
const MARGIN = 32 * MAP_UNIT;
const HEADROOM = 8 * MAP_UNIT;

export const Lift = defineEntity({
  name: "func_plat",
  doc: "A lift, drawn at the top and waiting at the bottom. Unless it has a name, it rises when a player steps on.",
  body: { brush: true, solid: true },
  config: {
    height: length(0, "How far it travels; 0 is its own height less the lip"),
    lip: length(8, "How much of it still shows at the bottom"),
    speed: length(200, "How fast it moves"),
    wait: seconds(1, "Seconds that it stays up once it is empty; -1 stays up"),
    dmg: t.float({ default: 2, doc: "Damage to whoever blocks it" }),
    startUp: t.boolean({ doc: "It waits at the top for one signal, and then works as if it had no name" }),
    notices,
    model2,
  },
  data: { ...slidingData, held: t.boolean({ doc: "It still waits at the top" }) },
  states: ["down", "rising", "up", "sinking"],
  inputs: { raise: t.signal(), lower: t.signal() },
  outputs: { raised: t.signal(), lowered: t.signal() },
  shutAt: (self) => self.data.away,
  model: (self) => self.config.model2,
  map: { lengths: ["height", "lip", "speed"], color: COLORS.mover },
  assets: [quakeAsset(START_SOUND), quakeAsset(END_SOUND)],

  start(self) {
    const { min, max } = self.bounds();
    const bottom = self.position.clone();
    bottom.y -= self.config.height || max.y - min.y - self.config.lip;
    self.data.away = self.position;
    self.data.rest = bottom;
    self.data.held = self.config.startUp;
    if (self.data.held) self.enter("up");
    else self.teleport(bottom);
  },
  on: {
    raise(self) {
      if (self.data.held) return self.send("lower");
      if (self.is("rising", "up")) return;
      self.data.activator = self.world.activator;
      self.enter("rising");
      playQuakeSound(self, START_SOUND);
    },
    lower(self) {
      if (self.is("sinking", "down")) return;
      self.data.held = false;
      self.cancel("lower");
      self.enter("sinking");
      playQuakeSound(self, START_SOUND);
    },
  },
  timers: { lower: (self) => self.send("lower") },
  tick(self, step) {
    const { config, data, world } = self;
    if (self.is("down")) {
      const rider =
        (self.name === "" || config.startUp) && noticedIn(world, deckOf(self, MARGIN), config.notices).at(0);
      if (!rider) return;
      world.activator = rider;
      self.send("raise");
    } else if (self.is("up")) {
      const isRidden = config.wait >= 0 && !data.held && noticedIn(world, deckOf(self, 0), config.notices).length > 0;
      if (isRidden) self.after(config.wait, "lower");
    } else {
      const isRising = self.is("rising");
      const goal = isRising ? data.away : data.rest;
      const blocker = slide(self, goal, (config.speed || 200 * MAP_UNIT) * step);
      if (blocker) {
        if (config.dmg > 0) hurt(blocker, config.dmg, self);
        self.send(isRising ? "lower" : "raise");
      } else if (isAt(self, goal)) {
        self.enter(isRising ? "up" : "down");
        playQuakeSound(self, END_SOUND);
        recallActivator(self);
        self.out[isRising ? "raised" : "lowered"]();
        if (isRising && config.wait >= 0) self.after(config.wait, "lower");
      }
    }
  },
});

/** Where a rider stands. A lift narrower than its margins keeps its middle line. */
function deckOf(lift: Entity, margin: number): Box3 {
  const deck = lift.bounds();
  for (const axis of ["x", "z"] as const) {
    const inset = Math.min(margin, (deck.max[axis] - deck.min[axis]) / 2);
    deck.min[axis] += inset;
    deck.max[axis] = Math.max(deck.min[axis], deck.max[axis] - inset);
  }
  deck.max.y += HEADROOM;
  return deck;
}
