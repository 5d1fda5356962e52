import { defineEntity, t } from "../world/public.js";
import { hurt } from "./damage.js";
import { COLORS, DEADLY, seconds, vary } from "./keys.js";
import { recallActivator } from "./sliding.js";
import { noiseFile } from "./sounds.js";

const random = seconds(0, "The wait varies by up to this much");
const activator = t.ref({ doc: "Who set it off" });

export const Speaker = defineEntity({
  name: "target_speaker",
  doc: "Plays a sound: once when it is set off, every so often, or in a loop.",
  config: {
    noise: t.string({ doc: "The sound's file" }),
    wait: seconds(0, "Above 0, it plays by itself with this many seconds between"),
    random,
    loopedOn: t.boolean({ doc: "It loops from the start" }),
    loopedOff: t.boolean({ doc: "It loops once it is set off" }),
    global: t.boolean({ doc: "It is equally loud everywhere" }),
    activator: t.boolean({ doc: "The sound comes from whoever set it off" }),
  },
  states: ["silent", "looping"],
  inputs: { play: t.signal({ doc: "Plays it, or switches its loop on or off" }), stop: t.signal() },
  loops: { looping: (self) => noiseFile(self.world, self.config.noise) },
  assets: [(self) => noiseFile(self.world, self.config.noise)],
  map: { flags: { loopedOn: 1, loopedOff: 2, global: 4, activator: 8 }, color: COLORS.target },
  start(self) {
    const { config } = self;
    if (config.loopedOn) self.enter("looping");
    else if (!config.loopedOff && config.wait > 0) self.after(vary(config, self.world.random), "repeat");
  },
  on: {
    play(self) {
      const { config, world } = self;
      if (config.loopedOn || config.loopedOff) return self.enter(self.is("looping") ? "silent" : "looping");
      const path = noiseFile(world, config.noise);
      const source = config.activator || config.noise.startsWith("*") ? (world.activator ?? self) : self;
      if (path) world.sound(path, { at: config.global ? undefined : source });
    },
    stop: (self) => self.enter("silent"),
  },
  timers: {
    repeat(self) {
      self.world.activator = null;
      self.send("play");
      self.after(vary(self.config, self.world.random), "repeat");
    },
  },
});

export const Relay = defineEntity({
  name: "target_relay",
  doc: "Passes a signal on.",
  config: { random: t.boolean({ doc: "Only one of its targets gets the signal" }) },
  inputs: { fire: t.signal() },
  outputs: { fired: t.signal() },
  map: { flags: { random: 4 }, color: COLORS.logic },
  on: {
    fire(self) {
      if (!self.config.random) return self.out.fired();
      const wires = self.wiresFrom("fired");
      if (wires.length > 0) self.emitAlong(self.world.random.pick(wires));
    },
  },
});

export const Delay = defineEntity({
  name: "target_delay",
  doc: "Passes a signal on later. A new signal starts the wait again.",
  config: { wait: seconds(1, "Seconds until it fires"), random },
  data: { activator },
  inputs: { start: t.signal(), cancel: t.signal() },
  outputs: { fired: t.signal() },
  map: { keys: { delay: "wait" }, color: COLORS.logic },
  on: {
    start(self) {
      self.data.activator = self.world.activator;
      self.after(vary(self.config, self.world.random), "fire");
    },
    cancel: (self) => self.cancel("fire"),
  },
  timers: {
    fire(self) {
      recallActivator(self);
      self.out.fired();
    },
  },
});

export const Timer = defineEntity({
  name: "func_timer",
  doc: "Fires as it is switched on, and again and again until it is switched off.",
  config: { wait: seconds(1, "Seconds between signals"), random, startOn: t.boolean() },
  data: { activator },
  states: ["off", "on"],
  inputs: { toggle: t.signal(), start: t.signal(), stop: t.signal() },
  outputs: { fired: t.signal() },
  map: { flags: { startOn: 1 }, color: COLORS.logic },
  start(self) {
    if (self.config.startOn) self.send("start");
  },
  on: {
    toggle: (self) => self.send(self.is("on") ? "stop" : "start"),
    start(self) {
      if (self.is("on")) return;
      self.data.activator = self.world.activator;
      self.enter("on");
      self.after(0, "fire");
    },
    stop(self) {
      self.cancel("fire");
      self.enter("off");
    },
  },
  timers: {
    fire(self) {
      self.after(vary(self.config, self.world.random), "fire");
      recallActivator(self);
      self.out.fired();
    },
  },
});

export const Print = defineEntity({
  name: "target_print",
  doc: "Shows a message.",
  config: { message: t.string(), private: t.boolean({ doc: "Only whoever set it off sees it" }) },
  inputs: { show: t.signal() },
  map: { flags: { private: 4 }, color: COLORS.target },
  on: {
    show({ config, world }) {
      if (!config.private) world.print(config.message);
      else if (world.activator) world.print(config.message, world.activator);
    },
  },
});

export const Kill = defineEntity({
  name: "target_kill",
  doc: "Kills whoever set it off.",
  inputs: { kill: t.signal() },
  map: { color: COLORS.target },
  on: {
    kill(self) {
      if (self.world.activator) hurt(self.world.activator, DEADLY, self);
    },
  },
});
