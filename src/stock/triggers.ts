import { defineEntity, type Entity, t } from "../world/public.js";
import { hurt } from "./damage.js";
import { COLORS, seconds, vary } from "./keys.js";
import { isNoticed, notices } from "./nearby.js";
import { tell } from "./relays.js";
import { playQuakeSound, quakeAsset } from "./sounds.js";

const HURT_SOUND = "sound/world/electro.wav";
/** The seconds between two blows of a `trigger_hurt`. */
const BLOW_PAUSE = { usual: 0.1, slow: 1 };
/** Lets the rest of the level settle first. */
const ALWAYS_DELAY = 0.3;

export const Trigger = defineEntity({
  name: "trigger_multiple",
  doc: "Fires when a player is inside it.",
  body: { brush: true, solid: false },
  config: {
    wait: seconds(0.5, "Seconds before it can fire again; -1 fires once"),
    random: seconds(0, "The wait varies by up to this much"),
    noTouch: t.boolean({ doc: "Only a wire fires it" }),
    notices,
  },
  states: ["ready", "waiting", "off"],
  inputs: { fire: t.signal({ doc: "Acts as a touch" }), enable: t.signal(), disable: t.signal() },
  outputs: { fired: t.signal() },
  map: { color: COLORS.trigger },
  on: {
    fire(self) {
      if (!self.is("ready")) return;
      const once = self.config.wait < 0;
      self.enter(once ? "off" : "waiting");
      if (!once) self.after(vary(self.config, self.world.random), "rearm");
      self.out.fired();
    },
    enable(self) {
      if (self.is("off")) self.enter("ready");
    },
    disable(self) {
      self.cancel("rearm");
      self.enter("off");
    },
  },
  timers: { rearm: (self) => self.enter("ready") },
  touch(self, other) {
    if (self.is("ready") && !self.config.noTouch && isNoticed(other, self.config.notices)) self.send("fire");
  },
});

export const Hurt = defineEntity({
  name: "trigger_hurt",
  doc: "Hurts whoever is inside it, ten times a second.",
  body: { brush: true, solid: false },
  config: {
    dmg: t.float({ default: 5, doc: "The damage of each blow" }),
    startOff: t.boolean({ doc: "It does nothing until it is switched on" }),
    silent: t.boolean(),
    slow: t.boolean({ doc: "It hurts once a second" }),
  },
  data: { spared: t.vector(t.ref(), { doc: "Who has had this blow" }) },
  states: ["on", "off"],
  inputs: { toggle: t.signal(), enable: t.signal(), disable: t.signal() },
  map: { flags: { startOff: 1, silent: 4, slow: 16 }, color: COLORS.trigger },
  assets: [quakeAsset(HURT_SOUND)],
  start(self) {
    if (self.config.startOff) self.enter("off");
  },
  on: {
    toggle: (self) => self.enter(self.is("on") ? "off" : "on"),
    enable: (self) => self.enter("on"),
    disable: (self) => self.enter("off"),
  },
  timers: {
    nextBlow(self) {
      self.data.spared = [];
    },
  },
  touch(self, other) {
    const { config, data } = self;
    if (self.is("off") || other.state === "dead" || data.spared.includes(other)) return;
    if (data.spared.length === 0) self.after(config.slow ? BLOW_PAUSE.slow : BLOW_PAUSE.usual, "nextBlow");
    data.spared.push(other);
    if (!config.silent) playQuakeSound(other, HURT_SOUND);
    hurt(other, config.dmg || 5, self);
  },
});

export const Always = defineEntity({
  name: "trigger_always",
  doc: "Fires once, just after the level starts.",
  outputs: { fired: t.signal() },
  map: { color: COLORS.trigger },
  start: (self) => self.after(ALWAYS_DELAY, "fire"),
  timers: {
    fire(self) {
      self.world.activator = null;
      self.out.fired();
    },
  },
});

const onceKeys = { noTouch: t.boolean({ doc: "Only a wire fires it" }), notices };

/** What the triggers that fire once have in common. */
const once = {
  body: { brush: true, solid: false },
  states: ["ready", "off"],
  inputs: { fire: t.signal({ doc: "Acts as a touch" }) },
  outputs: { fired: t.signal() },
  map: { flags: { noTouch: 1 }, color: COLORS.trigger },
  touch(
    self: { config: { noTouch: boolean; notices: readonly string[] }; state: string; send(input: "fire"): void },
    other: Entity,
  ): void {
    if (self.state === "ready" && !self.config.noTouch && isNoticed(other, self.config.notices)) self.send("fire");
  },
} as const;

export const Once = defineEntity({
  ...once,
  name: "trigger_once",
  doc: "Fires the first time that a player is inside it.",
  config: onceKeys,
  on: {
    fire(self) {
      if (self.is("off")) return;
      self.enter("off");
      self.out.fired();
    },
  },
});

export const Secret = defineEntity({
  ...once,
  name: "trigger_secret",
  doc: "Tells the first player inside it that they have found a secret, and fires.",
  config: { ...onceKeys, message: t.string({ default: "You have found a secret." }) },
  on: {
    fire(self) {
      if (self.is("off")) return;
      self.enter("off");
      tell(self.world, self.config.message);
      self.out.fired();
    },
  },
});
