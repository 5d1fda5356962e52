import { Vector3 } from "three";
import { defineEntity, exact, MAP_UNIT, t } from "../world/public.js";
import { squeeze } from "./damage.js";
import { isForOtherModes, modeKeys } from "./game-modes.js";
import { COLORS, DEGREE, length, model2, seconds } from "./keys.js";
import { noiseFile } from "./sounds.js";

const TURN = 2 * Math.PI;
const SHORTEST_PENDULUM = 8 * MAP_UNIT;

const body = { brush: true, solid: true } as const;
const phase = t.float({ doc: "How far through its cycle it starts, from 0 to 1" });
const movingKeys = {
  dmg: t.float({ default: 2, doc: "Damage to whoever blocks it" }),
  noise: t.string({ doc: "A sound that loops while it moves" }),
  model2,
};
/** It counts only time spent moving, so that a brush that was stopped or blocked goes on without a jump. */
const clock = t.double({ doc: "Seconds that it has moved for" });
const switches = { toggle: t.signal(), start: t.signal(), stop: t.signal() };
const states = ["moving", "stopped"] as const;

interface Switchable {
  is(state: "moving"): boolean;
  enter(state: "moving" | "stopped"): void;
}

const switching = {
  toggle: (self: Switchable) => self.enter(self.is("moving") ? "stopped" : "moving"),
  start: (self: Switchable) => self.enter("moving"),
  stop: (self: Switchable) => self.enter("stopped"),
};

export const Static = defineEntity({
  name: "func_static",
  doc: "A wall that stays where it is. Wires can take it away and bring it back.",
  body,
  config: { model2, ...modeKeys },
  states: ["shown", "hidden"],
  inputs: { toggle: t.signal(), show: t.signal(), hide: t.signal() },
  shutAt: (self) => self.position,
  model: (self) => self.config.model2,
  map: { color: COLORS.mover },
  start(self) {
    if (isForOtherModes(self.config)) self.remove();
  },
  on: {
    toggle: (self) => self.send(self.is("shown") ? "hide" : "show"),
    show(self) {
      self.solid = self.visible = true;
      self.enter("shown");
    },
    hide(self) {
      self.solid = self.visible = false;
      self.enter("hidden");
    },
  },
});

export const Rotating = defineEntity({
  name: "func_rotating",
  doc: "Spins around its origin brush: about the vertical, unless a flag says otherwise.",
  body,
  config: {
    speed: t.float({ default: 100, doc: "Degrees a second" }),
    xAxis: t.boolean({ doc: "It spins about the map's X axis" }),
    yAxis: t.boolean({ doc: "It spins about the map's Y axis" }),
    ...movingKeys,
  },
  states,
  inputs: switches,
  model: (self) => self.config.model2,
  loops: { moving: (self) => noiseFile(self.world, self.config.noise) },
  map: { flags: { xAxis: 4, yAxis: 8 }, color: COLORS.mover },
  on: switching,
  tick(self, step) {
    if (!self.is("moving")) return;
    const { config, yaw, pitch, roll } = self;
    const angles = { yaw, pitch, roll };
    const turn = (config.speed || 100) * DEGREE * step;
    if (config.xAxis) angles.pitch += turn;
    else if (config.yAxis) angles.roll -= turn;
    else angles.yaw += turn;
    const blocker = self.world.push(self, self.position, angles);
    if (blocker) squeeze(self, blocker, config.dmg, step);
  },
});

export const Bobbing = defineEntity({
  name: "func_bobbing",
  doc: "Swings to and fro in a line: up and down, unless a flag says otherwise.",
  body,
  config: {
    height: length(32, "How far it goes to each side"),
    speed: seconds(4, "Seconds for one cycle"),
    phase,
    xAxis: t.boolean({ doc: "It moves along the map's X axis" }),
    yAxis: t.boolean({ doc: "It moves along the map's Y axis" }),
    ...movingKeys,
  },
  data: { middle: t.vec3(), clock },
  states,
  inputs: switches,
  model: (self) => self.config.model2,
  loops: { moving: (self) => noiseFile(self.world, self.config.noise) },
  map: { lengths: ["height"], flags: { xAxis: 1, yAxis: 2 }, color: COLORS.mover },
  start(self) {
    self.data.middle = self.position;
    self.teleport(bobOffset(self.config, 0).add(self.position));
  },
  on: switching,
  tick(self, step) {
    if (!self.is("moving")) return;
    const { config, data } = self;
    const blocker = self.world.push(self, bobOffset(config, data.clock + step).add(data.middle));
    if (blocker) squeeze(self, blocker, config.dmg, step);
    else data.clock += step;
  },
});

export const Pendulum = defineEntity({
  name: "func_pendulum",
  doc: "Swings from its origin brush, as fast as its length makes it.",
  body,
  config: {
    speed: t.float({ default: 30, doc: "Degrees that it swings to each side" }),
    angle: t.float({ doc: "Turns it, and its swing, about the vertical. At 0 it swings along the map's Y axis" }),
    phase,
    ...movingKeys,
  },
  data: { period: t.double({ default: 1 }), clock },
  states,
  inputs: switches,
  model: (self) => self.config.model2,
  loops: { moving: (self) => noiseFile(self.world, self.config.noise) },
  map: { color: COLORS.mover },
  start(self) {
    const { config, data } = self;
    const drop = Math.max(SHORTEST_PENDULUM, Math.abs(self.position.y - self.bounds().min.y));
    data.period = TURN * Math.sqrt((3 * drop) / self.world.gravity);
    self.yaw = config.angle * DEGREE;
    self.pitch = config.speed * DEGREE * wave(0, data.period, config.phase);
  },
  on: switching,
  tick(self, step) {
    if (!self.is("moving")) return;
    const { config, data } = self;
    const pitch = config.speed * DEGREE * wave(data.clock + step, data.period, config.phase);
    const blocker = self.world.push(self, self.position, { yaw: self.yaw, pitch, roll: 0 });
    if (blocker) squeeze(self, blocker, config.dmg, step);
    else data.clock += step;
  },
});

function wave(time: number, period: number, delay: number): number {
  return exact.sin((time / period - delay) * TURN);
}

interface Bob {
  height: number;
  speed: number;
  phase: number;
  xAxis: boolean;
  yAxis: boolean;
}

function bobOffset(bob: Bob, time: number): Vector3 {
  const offset = bob.height * wave(time, bob.speed || 4, bob.phase);
  if (bob.xAxis) return new Vector3(offset, 0, 0);
  return bob.yAxis ? new Vector3(0, 0, -offset) : new Vector3(0, offset, 0);
}

function defineWall<Name extends string>(name: Name, solid: boolean, doc: string) {
  return defineEntity({
    name,
    doc,
    body: { brush: true, solid },
    // In Quake a signal changes a wall's texture, so `target` must not take the wall away as it does a func_static.
    inputs: { ignore: t.signal({ doc: "Does nothing" }) },
    shutAt: (self) => self.position,
    map: { color: COLORS.mover },
    on: { ignore() {} },
  });
}

export const Wall = defineWall("func_wall", true, "A wall that stays where it is, until a killtarget removes it.");
export const Illusionary = defineWall("func_illusionary", false, "It is drawn, and everything passes through it.");
export const UnknownBrush = defineWall("unknown_brush", true, "Stands in for a brush entity that has no definition.");
