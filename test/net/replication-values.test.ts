import fc from "fast-check";
import { expect, test } from "vitest";
import { defineComponent, defineComposite, defineEntity, t } from "guff";
import { Random } from "../../src/core/random.js";
import { ByteReader, ByteWriter } from "../../src/core/bytes.js";
import { badSnapshot } from "../../src/net/protocol.js";
import { differenceBetween, fingerprint } from "../../src/net/replication/fingerprint.js";
import { capturePlace } from "../../src/world/place-state.js";
import { mirrorsOf, partLevel } from "../support/mirror.js";
import { at, cube, hallWorld, withCode } from "../support/worlds.js";

const Inner = t.struct("Inner", { who: t.ref(), tags: t.vector(t.string()), weight: t.float({ max: Infinity }) });
const FIELDS = {
  flag: t.boolean({ default: true }),
  whole: t.integer(),
  single: t.float({ default: 0.1, max: Infinity }),
  double: t.double({ max: Infinity }),
  letter: t.character(),
  text: t.string({ default: "text" }),
  choice: t.enum(["a", "b", "c"]),
  point: t.vec3({ default: { x: 0, y: Infinity, z: 0 } }),
  other: t.ref(),
  grid: t.vector(t.vector(t.integer())),
  inner: Inner,
  inners: t.vector(Inner),
  empties: t.vector(t.struct("Empty", {})),
};
const STATES = ["one", "two", "three"];
const Thing = defineEntity({ name: "thing", body: { box: cube(0.3) }, config: FIELDS, data: FIELDS, states: STATES });
const Rule = defineComponent({ name: "Rule", config: FIELDS, data: FIELDS, states: STATES });
const Pair = defineComposite({ name: "Pair", parts: { rule: { type: Rule }, thing: { type: Thing } } });
const Nest = defineComposite({ name: "Nest", parts: { pair: { type: Pair }, rule: { type: Rule } } });
const entities = [Thing, Rule, Pair, Nest];

function anyValue(type, random, others) {
  const again = (inner) => anyValue(inner, random, others);
  const odd = () => random.pick([0, -0, 0.1, -7, 1e30, 5e-324, Infinity, random.float(-9, 9)]);
  return {
    boolean: () => random.pick([true, false]),
    integer: () => random.pick([0, -1, 64, 2 ** 31, Number.MAX_SAFE_INTEGER, Number.MIN_SAFE_INTEGER]),
    float: odd,
    double: odd,
    character: () => random.pick(["a", "é", "😀"]),
    string: () => random.pick(["", "__proto__", "\0\ud800", "😀".repeat(200)]),
    enum: () => random.pick(type.values),
    vec3: () => ({ x: odd(), y: odd(), z: odd() }),
    ref: () => random.pick([null, ...others]),
    vector: () => Array.from({ length: random.pick([0, 1, 3]) }, () => again(type.of)),
    struct: () => Object.fromEntries(Object.entries(type.fields).map(([name, field]) => [name, again(field)])),
  }[type.kind]();
}

const familyOf = (component) => [component, ...Object.values(component.parts).flatMap(familyOf)];

/** With ids for references, and null for those that `world` lacks. */
function plain(value, world) {
  if (typeof value !== "object" || value === null) return value;
  if ("removed" in value) return world.manager.get(value.id) ? `#${value.id}` : null;
  if (Array.isArray(value)) return value.map((item) => plain(item, world));
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, plain(inner, world)]));
}

function meddle(world, random) {
  const roots = world.manager.components.filter(({ type }) => type !== "player");
  const all = roots.flatMap(familyOf);
  const able = all.filter(({ type }) => type === "thing" || type === "Rule");
  const somewhere = () => at(random.pick([-1, 1]) * random.float(8, 20), 1, random.float(-20, 20));
  const name = random.pick(Object.keys(FIELDS));
  const value = anyValue(FIELDS[name], random, [...all, ...world.players]);
  if (able.length < 6) return world.spawn(random.pick(entities), { position: somewhere(), name: `n${world.ticks}` });
  const target = random.pick(able);
  const actions = [
    () => (target.data[name] = value),
    () => (target.data[name] = value),
    () => target.data.grid.push([world.ticks]),
    () => target.data.point.x++,
    () => target.enter(random.pick(STATES)),
    () => roots.includes(target) && world.manager.reconfigure(target, { [name]: value }),
    () => random.pick(world.all()).teleport(somewhere(), random.float(-3, 3)),
    () => world.remove(random.pick(roots)),
  ];
  return random.pick(actions)();
}

function expectMirrored(source, { world, player }) {
  for (const root of source.manager.components) {
    const places = familyOf(root).flatMap(({ position }) => position ?? []);
    const isInSight = places.every(({ x }) => x * player.position.x > 0);
    if (isInSight) expect(world.manager.get(root.id)).toBeDefined();
  }
  for (const copy of world.manager.components.flatMap(familyOf)) {
    const original = source.manager.get(copy.id);
    const view = ({ type, state, config, data }) => plain({ type, state, config, data }, world);
    expect(view(copy)).toEqual(view(original));
    expect(world.nameOf(copy)).toBe(source.nameOf(original));
    if (copy.position) expect(copy.position.distanceTo(original.position)).toBeLessThan(0.004);
  }
  expect(capturePlace(world.player)).toEqual(capturePlace(player));
}

test.each([1, 2, 3])("replicas equal their source through changes of every kind (seed %i)", async (seed) => {
  const random = new Random(seed);
  const source = await hallWorld({ entities, players: 0 });
  partLevel(source.level);
  const mirrors = mirrorsOf(source, entities);
  const clients = [];
  let returns = 0;
  for (let round = 0; round < 120; round++) {
    if (round % 40 === 0) {
      clients.push(mirrors.add());
      const seen = new Set();
      clients.at(-1).player.teleport(at(round ? 12 : -12, 1, round / 8));
      clients.at(-1).world.on("spawn", ({ id }) => (seen.has(id) ? returns++ : seen.add(id)));
    }
    for (let change = 0; change < 4; change++) meddle(source, random);
    for (let tick = 0; tick < 12; tick++) source.tick({ turnYaw: 0.01, down: ["jump"] });
    const served = clients.filter(() => random.float(0, 1) < 0.8);
    mirrors.send(served);
    for (const client of served) expectMirrored(source, client);
  }
  expect(returns).toBeGreaterThan(0);
  expect(source.warnings).toEqual([]);
});

test("any number comes back exactly, from any base", () => {
  const number = fc.oneof(fc.double(), fc.maxSafeInteger(), fc.integer());
  const holds = fc.property(number, number, fc.constantFrom(1, 8, 1024), (value, base, scale) => {
    const writer = new ByteWriter();
    writer.number(value, base, scale);
    expect(new ByteReader(writer.take(), badSnapshot).number(base, scale)).toBe(value);
  });
  fc.assert(holds, { seed: 1, numRuns: 2000 });
});

test("a value that does not fit its type is held back with one warning", async () => {
  const source = await hallWorld({ entities });
  const rule = source.spawn(Rule);
  const mirrors = mirrorsOf(source, entities);
  const { world } = mirrors.add(source.player);
  rule.data.grid.push([1.5]);
  rule.data.text = "fine";
  source.values.loop = { set: new Set(), count: 1 };
  source.values.loop.self = source.values.loop;
  mirrors.send();
  mirrors.send();
  expect(world.manager.get(rule.id).data).toMatchObject({ grid: [], text: "fine" });
  expect(world.values).toEqual({ loop: { count: 1 } });
  expect(source.warnings.map(({ message }) => message.split(" ")[0])).toEqual([
    "Rule.data.grid[0][0]",
    "world.values.loop",
  ]);
});

test("a damaged snapshot is read, or refused with a code", async () => {
  const random = new Random(1);
  const source = await hallWorld({ entities });
  const mirrors = mirrorsOf(source, entities);
  for (let change = 0; change < 40; change++) meddle(source, random);
  const client = mirrors.add(source.player);
  mirrors.send();
  expect(() => client.decoder.read(client.bytes)).toThrow(withCode("bad-packet"));
  for (let trial = 0; trial < 60; trial++) {
    const damaged = client.bytes.map((byte) => (random.float(0, 1) < 0.01 ? random.float(0, 256) : byte));
    try {
      mirrors.add(source.player).decoder.read(damaged);
    } catch (error) {
      expect(["bad-packet", "unknown-type"]).toContain(error.code);
    }
  }
});

test("a fingerprint tells another map from other definitions, and ignores help and order", async () => {
  const crate = (changes) =>
    defineEntity({ name: "crate", body: { box: cube(1) }, data: { a: t.float() }, ...changes });
  const print = async (changes, options) =>
    fingerprint(await hallWorld({ entities: [crate(changes), Rule], ...options }));
  const usual = await print();
  const differs = async (...given) => differenceBetween(usual, await print(...given));
  expect(await differs({ doc: "Help", data: { a: t.float({ doc: "Help" }) } })).toBeUndefined();
  expect(await differs({}, { entities: [Rule, crate()] })).toBeUndefined();
  for (const changes of [{ data: { a: t.double() } }, { states: ["x"] }, { body: { box: cube(2) } }]) {
    expect(await differs(changes)).toBe("definitions");
  }
  expect(await differs({}, { brushes: [{ min: [64, 64, 0], max: [96, 96, 32] }] })).toBe("map");
  expect(await differs({}, { placed: [{ classname: "crate", origin: "0 99 9" }] })).toBe("map");
});
