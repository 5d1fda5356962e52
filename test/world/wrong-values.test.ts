import { defineComponent, defineEntity, hashWorld, saveWorld, t } from "guff";
import { ComponentManager } from "guff/components";
import { expect, test } from "vitest";
import { at, cube, hallWorld, run } from "../support/worlds.js";

const Item = t.struct("Item", { count: t.integer(), at: t.vec3() });
const data = {
  whole: t.integer({ default: 7 }),
  single: t.float(),
  double: t.double(),
  best: t.double({ default: Infinity }),
  flag: t.boolean(),
  text: t.string(),
  mood: t.enum(["calm", "angry"]),
  aim: t.vec3(),
  samples: t.vector(t.double(), { default: [1, 2] }),
  friends: t.vector(t.ref()),
  bag: t.vector(Item, { default: [Item.default] }),
};
const slots = { amount: t.float(), exact: t.double(), place: t.vec3(), item: Item, damage: t.integer() };
let duty;
const Probe = defineEntity({
  name: "probe",
  body: { box: cube(0.5), solid: true },
  config: { speed: t.float() },
  data,
  inputs: slots,
  outputs: slots,
  tick(self, step) {
    self.world.walk(self, { move: at(0.1, 0, 0) }, step);
    const work = duty;
    duty = undefined;
    work?.(self);
  },
});

async function probeWorld() {
  const world = await hallWorld({ values: { score: 3, record: Infinity, stats: { shots: [1] } } });
  const probe = world.spawn(Probe, { position: at(5, 0.6, 5) });
  run(world, 2);
  return [world, probe];
}

function errorsOf(...steps) {
  return steps.flatMap((step) => {
    try {
      step();
      return [];
    } catch (error) {
      return error.errors ?? [error];
    }
  });
}

const NON_FINITE = [
  [/probe #2: position.x/, (self, bad) => self.position.addScalar(bad)],
  [/probe #2: velocity.y/, (self, bad) => (self.velocity.y = bad)],
  [/pitch of probe #2/, (self, bad) => (self.pitch = bad)],
  [/probe #2: probe.data.whole/, (self, bad) => (self.data.whole = bad)],
  [/probe #2: probe.data.single/, (self, bad) => (self.data.single = bad)],
  [/probe #2: probe.data.double/, (self, bad) => (self.data.double += bad)],
  [/probe #2: probe.data.aim.y/, (self, bad) => (self.data.aim = at(0, bad, 0))],
  [/probe #2: probe.data.aim.z/, (self, bad) => (self.data.aim.z = bad)],
  [/probe #2: probe.data.samples\[0]/, (self, bad) => self.data.samples.unshift(bad)],
  [/probe #2: probe.data.samples\[1]/, (self, bad) => (self.data.samples[1] = bad)],
  [/probe #2: probe.data.bag\[0].at.x/, (self, bad) => (self.data.bag[0].at.x = bad)],
  [/probe #2: probe.data.bag\[1].at.x/, (self, bad) => self.data.bag.push({ count: 1, at: at(bad, 0, 0) })],
  [/probe #2: probe.outputs.amount/, (self, bad) => self.out.amount(bad)],
  [/probe #2: probe.inputs.exact/, (self, bad) => self.send("exact", bad)],
  [/probe #2: probe.inputs.place.x/, (self, bad) => self.send("place", at(bad, 0, 0))],
  [/world.values.score/, (self, bad) => (self.world.values.score += bad)],
  [/world.values.stats.shots\[1]/, (self, bad) => self.world.values.stats.shots.push(bad)],
  [/world.values.fresh.deep/, (self, bad) => (self.world.values.fresh = { deep: bad })],
];
const MISFITS = [
  [/probe #2: probe.data.whole must be a whole number/, (self) => (self.data.whole -= 0.5)],
  [/data.single must be small enough/, (self) => (self.data.single = 1e300)],
  [/data.best must be a finite number/, (self) => (self.data.best = NaN)],
  [/data.flag must be true or false/, (self) => (self.data.flag = 1)],
  [/data.text must be a string/, (self) => (self.data.text = undefined)],
  [/Did you mean "angry"/, (self) => (self.data.mood = "angy")],
  [/samples\[2] must be a number/, (self) => self.data.samples.push(undefined)],
  [/friends\[0] must be a component/, (self) => self.data.friends.push({ id: 1 })],
  [/bag\[0].count must be a whole number/, (self) => (self.data.bag[0].count = 0.5)],
  [/bag\[0].count must be a number/, (self) => delete self.data.bag[0].count],
  [/Did you mean "count"/, (self) => (self.data.bag[0].cont = 1)],
  [/bag\[1].at must be three numbers/, (self) => self.data.bag.push({ count: 1 })],
  [/outputs.item.count must be a whole/, (self) => self.out.item({ count: 0.5, at: at(0, 0, 0) })],
  [/probe #2: probe.inputs.damage must be a whole/, (self) => self.world.damage(self, 62.5)],
  [/config.speed must be a finite/, (self) => self.world.spawn(Probe, { config: { speed: NaN } })],
  [/world.values.stats.seen is a Set/, (self) => (self.world.values.stats.seen = new Set())],
  [/world.values.score is a EntityHandle/, (self) => (self.world.values.score = self)],
  [/world.values.stats.all contains itself/, (self) => (self.world.values.stats.all = self.world.values)],
];
const FAULTS = [
  ...NON_FINITE.flatMap(([message, write]) => [NaN, -Infinity].map((bad) => [message, (self) => write(self, bad)])),
  ...MISFITS,
];

test.each(["in a handler", "between ticks"])("a wrong value written %s is reported once, and undone", async (when) => {
  const [[world, probe], [twin]] = [await probeWorld(), await probeWorld()];
  const tick = () => world.tick({ moveY: 1 });
  for (const [message, write] of FAULTS) {
    const fault = when === "in a handler" ? () => (duty = write) : () => write(probe);
    expect(errorsOf(fault, tick, tick).map((error) => error.message)).toEqual([expect.stringMatching(message)]);
    run(twin, 2, { moveY: 1 });
    expect(hashWorld(world), String(message)).toBe(hashWorld(twin));
  }
  expect(await saveWorld(world)).toEqual(await saveWorld(twin));
});

test("a save before the next tick holds no NaN, and that tick reports it", async () => {
  const [world, probe] = await probeWorld();
  const clean = await saveWorld(world);
  probe.data.aim.x = probe.position.x = world.values.score = NaN;
  expect(await saveWorld(world)).toEqual(clean);
  expect(errorsOf(() => world.tick())).toHaveLength(3);
  world.tick();
});

test("good changes beside a wrong one stay, also through a list that was kept", async () => {
  const [world, probe] = await probeWorld();
  const { samples } = probe.data;
  world.tick();
  samples.push(3, NaN, 4);
  Object.assign(world.values.stats, { hits: 0, accuracy: 0 / 0 });
  probe.data.best = 12;
  probe.data.best = Infinity;
  expect(errorsOf(() => world.tick())).toHaveLength(2);
  expect(samples).toEqual([1, 2, 3, 4]);
  expect(world.values).toEqual({ score: 3, record: Infinity, stats: { shots: [1], hits: 0 } });
});

test("values that cannot be saved are refused as the world loads", async () => {
  await expect(hallWorld({ values: { seen: new Map() } })).rejects.toThrow(/world.values.seen is a Map/);
});

test("outside a world any number will do, and other data is checked as it is assigned", () => {
  const holder = new ComponentManager().create(defineComponent({ name: "Holder", data }));
  holder.data.single = NaN;
  expect(holder.data.single).toBeNaN();
  expect(() => (holder.data.mood = "glad")).toThrow(/Holder #1: Holder.data.mood/);
});
