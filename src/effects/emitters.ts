// Effects that run for as long as an entity's state says. The view reads that state, so a save or a late joiner has them.
import { Vector3 } from "three";
import { checkNumber, checkOptions, defineEntity, type Entity } from "../world/public.js";
import { GuffError, t, type Vec3 } from "../world/public.js";
import { type Effect, isSteady, partsOf } from "./effect-spec.js";
import { Blast, Fire, Smoke, Sparks, Splash } from "./stock-effects.js";

const ORIGIN: Vec3 = { x: 0, y: 0, z: 0 };
const UP: Vec3 = { x: 0, y: 1, z: 0 };
const FORWARD: Vec3 = { x: 0, y: 0, z: -1 };

/** For `emitter`. */
export interface EmitterOptions {
  /** Whether it runs now. It is asked in each frame, and must not change the entity. Default: always. */
  readonly when?: (self: Entity) => boolean;
  /** From the entity's position, turning with it: right, up and back, in metres. */
  readonly offset?: Vec3;
  /** It turns with the entity too. Default: up. */
  readonly direction?: Vec3;
  /** Default: 1. */
  readonly scale?: number;
}

/** For a `with`: keeps an effect's streams, trail, beam, light and sound running on the entity. */
export function emitter(effect: Effect, options: EmitterOptions = {}) {
  const parts = partsOf(effect, "An emitter's effect");
  checkOptions(options, ["when", "offset", "direction", "scale"], "emitter");
  const { when = () => true, offset = ORIGIN, direction = UP, scale = 1 } = options;
  checkNumber(scale, "An emitter's scale", { over: 0 });
  for (const [key, vector] of Object.entries({ offset, direction })) {
    for (const axis of ["x", "y", "z"] as const) checkNumber(vector?.[axis], `An emitter's ${key}.${axis}`);
  }
  if (typeof when !== "function") throw new GuffError("bad-argument", "An emitter's when must be a function.");
  if (!isSteady(parts)) {
    const advice = "It needs particles with a rate, a trail or a beam. Show a burst with world.emit.";
    throw new GuffError("bad-argument", `An emitter cannot keep ${effect.name} running. ${advice}`);
  }
  // A view gives the entity an object, which moves smoothly between ticks.
  const definition = defineEntity({ name: `emitter ${effect.name}`, events: [effect], view() {} });
  parts.emitters.push({ definition, offset, isOn: when, directionOf: () => direction, scaleOf: () => scale });
  return definition;
}

/** Defines `env_effect`, which mappers place and wire. It offers the stock effects, and those given here. */
export function effectEmitter(own: readonly Effect[] = []) {
  if (!Array.isArray(own)) throw new GuffError("bad-argument", "effectEmitter takes a list of effects.");
  for (const effect of own) partsOf(effect, "Each effect of effectEmitter");
  const all = [Fire, Smoke, Sparks, Splash, Blast, ...own];
  const byName = new Map<string, Effect>(all.map((effect) => [effect.name.replace(/^guff:/, ""), effect]));
  const isBurst = (name: string): boolean => !isSteady(partsOf(byName.get(name)!, name));

  const definition = defineEntity({
    name: "env_effect",
    doc: "Shows an effect. Fire and smoke run while it is on; a burst shows when it is played or toggled.",
    config: {
      effect: t.enum([...byName.keys()]),
      scale: t.float({ default: 1, min: 0, doc: "A factor on its size" }),
      every: t.float({ min: 0, doc: "While it is on, it plays at intervals of so many seconds" }),
      startOff: t.boolean({ doc: "It waits to be switched on" }),
      aimed: t.boolean({ doc: "It points along its angle, and not up" }),
    },
    states: ["on", "off"],
    inputs: { toggle: t.signal(), on: t.signal(), off: t.signal(), play: t.signal({ doc: "Shows the effect once" }) },
    events: [...byName.values()],
    map: { input: "toggle", flags: { startOff: 1, aimed: 2 }, color: [255, 140, 40] },
    view() {},
    start: (self) => self.send(self.config.startOff ? "off" : "on"),
    on: {
      toggle(self) {
        if (isBurst(self.config.effect) && self.config.every === 0) self.send("play");
        else self.send(self.is("on") ? "off" : "on");
      },
      on(self) {
        self.enter("on");
        if (self.config.every > 0) self.after(self.config.every, "repeat");
      },
      off: (self) => self.enter("off"),
      play(self) {
        const { effect, scale, aimed } = self.config;
        const direction = aimed ? self.forward(new Vector3()) : UP;
        self.world.emit(byName.get(effect)!, { direction, scale }, { at: self });
      },
    },
    timers: {
      repeat(self) {
        if (!self.is("on")) return;
        self.send("play");
        self.after(self.config.every, "repeat");
      },
    },
  });

  for (const [name, effect] of byName) {
    if (isBurst(name)) continue;
    partsOf(effect, name).emitters.push({
      definition,
      offset: ORIGIN,
      isOn: ({ state, config }) => state === "on" && config.effect === name && config.every === 0,
      directionOf: ({ config }) => (config.aimed ? FORWARD : UP),
      scaleOf: ({ config }) => config.scale as number,
    });
  }
  return definition;
}
