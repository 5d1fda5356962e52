import { type Component, defineEntity, type Entity, t, type World } from "../world/public.js";
import { COLORS } from "./keys.js";

export const Counter = defineEntity({
  name: "logic_counter",
  doc: "Fires when it has counted enough signals.",
  config: {
    count: t.integer({ default: 2, min: 1, doc: "How many it takes" }),
    repeat: t.boolean({ doc: "It starts again from 0 when it has fired" }),
  },
  data: { value: t.integer() },
  inputs: { add: t.signal(), subtract: t.signal(), reset: t.signal() },
  outputs: { reached: t.signal(), value: t.integer({ doc: "The count so far" }) },
  map: { flags: { repeat: 1 }, color: COLORS.logic },
  on: {
    add(self) {
      self.out.value(++self.data.value);
      if (self.data.value !== self.config.count) return;
      self.out.reached();
      if (self.config.repeat) self.out.value((self.data.value = 0));
    },
    subtract(self) {
      if (self.data.value > 0) self.out.value(--self.data.value);
    },
    reset: (self) => self.out.value((self.data.value = 0)),
  },
});

export const Gate = defineEntity({
  name: "logic_gate",
  doc: "Passes signals on while it is open.",
  config: { startOpen: t.boolean() },
  states: ["closed", "open"],
  inputs: { fire: t.signal(), open: t.signal(), close: t.signal(), toggle: t.signal() },
  outputs: { passed: t.signal(), blocked: t.signal({ doc: "A signal came while it was closed" }) },
  map: { flags: { startOpen: 1 }, color: COLORS.logic },
  start(self) {
    if (self.config.startOpen) self.enter("open");
  },
  on: {
    fire: (self) => (self.is("open") ? self.out.passed() : self.out.blocked()),
    open: (self) => self.enter("open"),
    close: (self) => self.enter("closed"),
    toggle: (self) => self.enter(self.is("open") ? "closed" : "open"),
  },
});

export const Toggle = defineEntity({
  name: "logic_toggle",
  doc: "A switch: each signal turns it on or off.",
  config: { startOn: t.boolean() },
  states: ["off", "on"],
  inputs: { toggle: t.signal(), set: t.signal({ doc: "Turns it on" }), clear: t.signal({ doc: "Turns it off" }) },
  outputs: { on: t.signal(), off: t.signal() },
  map: { flags: { startOn: 1 }, color: COLORS.logic },
  start(self) {
    if (self.config.startOn) self.enter("on");
  },
  on: {
    toggle(self) {
      const next = self.is("on") ? "off" : "on";
      self.enter(next);
      self.out[next]();
    },
    set(self) {
      if (self.is("off")) self.out.on();
      self.enter("on");
    },
    clear(self) {
      if (self.is("on")) self.out.off();
      self.enter("off");
    },
  },
});

export const Compare = defineEntity({
  name: "logic_compare",
  doc: "Compares each number that it is sent with another.",
  config: { to: t.double({ doc: "The number to compare with" }) },
  data: { value: t.double(), to: t.double() },
  inputs: {
    value: t.number({ doc: "Takes a number, and compares it" }),
    compareTo: t.number({ doc: "Takes another number to compare with" }),
    test: t.signal({ doc: "Compares the last number again" }),
  },
  outputs: { equal: t.signal(), less: t.signal(), greater: t.signal(), different: t.signal() },
  map: { color: COLORS.logic },
  start(self) {
    self.data.to = self.config.to;
  },
  on: {
    value(self, value) {
      self.data.value = value;
      tellOrder(value, self.data.to, self.out);
    },
    compareTo(self, to) {
      self.data.to = to;
    },
    test: ({ data, out }) => tellOrder(data.value, data.to, out),
  },
});

function tellOrder(
  value: number,
  to: number,
  out: Record<"equal" | "less" | "greater" | "different", () => void>,
): void {
  // A float of 0.1 is not the double 0.1.
  if (value === to || value === Math.fround(to)) return out.equal();
  out[value < to ? "less" : "greater"]();
  out.different();
}

export const Branch = defineEntity({
  name: "logic_branch",
  doc: "Sends a signal one way or the other.",
  config: {
    startTrue: t.boolean(),
    key: t.string({ doc: "It follows this one of the world's values, and not a truth of its own" }),
  },
  data: { value: t.boolean() },
  inputs: { test: t.signal(), set: t.boolean(), toggle: t.signal() },
  outputs: { yes: t.signal(), no: t.signal() },
  map: { flags: { startTrue: 1 }, color: COLORS.logic },
  start(self) {
    if (self.config.startTrue && !(self.config.key && Object.hasOwn(self.world.values, self.config.key)))
      setTruth(self, true);
  },
  on: {
    test: (self) => (truthOf(self) ? self.out.yes() : self.out.no()),
    set: (self, value) => setTruth(self, value),
    toggle: (self) => setTruth(self, !truthOf(self)),
  },
});

interface Truth {
  readonly world: World;
  readonly config: { readonly key: string };
  readonly data: { value: boolean };
}

function truthOf({ world, config, data }: Truth): boolean {
  return config.key ? Boolean(worldValue(world, config.key)) : data.value;
}

function setTruth({ world, config, data }: Truth, value: boolean): void {
  if (config.key) world.values[config.key] = value;
  else data.value = value;
}

/** A map's key may be any word, such as "constructor". */
export function worldValue({ values }: World, key: string): unknown {
  return Object.hasOwn(values, key) ? values[key] : undefined;
}

export const RandomChoice = defineEntity({
  name: "logic_random",
  doc: "Passes a signal along one of its wires, picked at random.",
  config: {
    chance: t.float({ default: 1, min: 0, max: 1, doc: "How likely it is to pick any" }),
    shuffle: t.boolean({ doc: "It picks every wire once before any comes again" }),
  },
  data: { picked: t.vector(t.integer()) },
  inputs: { pick: t.signal() },
  outputs: { chosen: t.signal({ doc: "Along one wire alone" }), missed: t.signal({ doc: "It picked none" }) },
  map: { flags: { shuffle: 1 }, color: COLORS.logic },
  on: {
    pick(self) {
      const { config, data, world } = self;
      const wires = self.wiresFrom("chosen");
      if (wires.length === 0 || world.random.float(0, 1) >= config.chance) return self.out.missed();
      if (wires.every((_, index) => data.picked.includes(index))) data.picked = [];
      const index = world.random.pick([...wires.keys()].filter((each) => !data.picked.includes(each)));
      // A wire that fires once leaves the list, and those after it move up.
      if (wires[index].once) data.picked = data.picked.map((each) => (each > index ? each - 1 : each));
      else if (config.shuffle) data.picked.push(index);
      self.emitAlong(wires[index]);
    },
  },
});

export const Spawner = defineEntity({
  name: "logic_spawner",
  doc: "Spawns an entity where it stands, on each signal.",
  config: {
    entity: t.string({ doc: "The classname to spawn" }),
    spawnName: t.string({ doc: "The targetname that each gets" }),
    count: t.integer({ min: 0, doc: "How many it spawns in all; 0 for no limit" }),
    atOnce: t.integer({ min: 0, doc: "It spawns none while this many are alive; 0 for no limit" }),
  },
  data: { spawned: t.integer(), alive: t.vector(t.ref()) },
  inputs: { spawn: t.signal(), clear: t.signal({ doc: "Removes those that are alive" }) },
  outputs: { spawned: t.ref({ doc: "The new entity" }), cleared: t.signal({ doc: "The last one has died or gone" }) },
  map: { required: ["entity"], classnames: ["entity"], color: COLORS.logic },
  on: {
    spawn(self) {
      const { config, data, world, position, yaw } = self;
      const isFull = config.atOnce > 0 && data.alive.filter(isAlive).length >= config.atOnce;
      if (isFull || (config.count > 0 && data.spawned >= config.count)) return;
      const entity = world.spawn(config.entity, { position, yaw, name: config.spawnName });
      data.spawned++;
      data.alive.push(entity);
      self.out.spawned(entity);
    },
    clear({ data, world }) {
      for (const entity of data.alive) if (entity) world.remove(entity);
    },
  },
  tick({ data, out }) {
    if (data.alive.every(isAlive)) return;
    data.alive = data.alive.filter(isAlive);
    if (data.alive.length === 0) out.cleared();
  },
});

function isAlive(entity: Component | null): boolean {
  return entity !== null && !entity.removed && entity.state !== "dead";
}

export const Value = defineEntity({
  name: "logic_value",
  doc: "A number among the world's values, which go from level to level.",
  config: {
    key: t.string({ doc: "Its name among the values. Default: the targetname" }),
    initial: t.double({ doc: "What it is, unless the game or an earlier level has set it" }),
  },
  inputs: { increment: t.signal(), add: t.number(), set: t.number(), read: t.signal({ doc: "Emits it as it is" }) },
  outputs: { value: t.double({ doc: "After each input" }) },
  map: { color: COLORS.logic },
  start(self) {
    const key = self.config.key || self.name;
    if (key && worldValue(self.world, key) === undefined) self.world.values[key] = self.config.initial;
  },
  on: {
    increment: (self) => self.out.value(store(self, numberOf(self) + 1)),
    add: (self, amount) => self.out.value(store(self, numberOf(self) + amount)),
    set: (self, value) => self.out.value(store(self, value)),
    read: (self) => self.out.value(numberOf(self)),
  },
});

type Named = Pick<Entity, "world" | "name"> & { readonly config: { readonly key: string } };

function numberOf({ world, config, name }: Named): number {
  return Number(worldValue(world, config.key || name)) || 0;
}

function store({ world, config, name }: Named, value: number): number {
  return (world.values[config.key || name] = value);
}
