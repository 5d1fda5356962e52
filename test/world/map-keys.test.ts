import { defineComponent, defineEntity, t } from "guff";
import { expect, test } from "vitest";
import { at, hallWorld } from "../support/worlds.js";

const Source = defineEntity({
  name: "source",
  config: {
    topSpeed: t.float({ default: 1, max: 50 }),
    wait: t.float(),
    spot: t.vec3(),
    tint: t.vec3(),
    loud: t.boolean(),
    lit: t.boolean(),
    mode: t.enum(["slow", "fast"]),
    friend: t.ref(),
    stops: t.vector(t.integer()),
  },
  inputs: { go: t.signal() },
  outputs: { fired: t.signal(), wasSeen: t.integer() },
  map: { lengths: ["topSpeed"], plain: ["tint"], flags: { loud: 4 }, keys: { _color: "tint" } },
  on: { go: (self) => self.out.fired() },
});
const Sink = defineComponent({
  name: "sink",
  data: { count: t.integer() },
  inputs: { take: t.signal(), number: t.integer(), text: t.string() },
  on: { take: (self) => self.data.count++ },
});
const load = (...placed) => hallWorld({ placed, entities: [Source, Sink] });

test("keys fill config by type, in world units", async () => {
  const keys = {
    TopSpeed: "64",
    wait: "64",
    spot: "32 64 96",
    _color: "1 0.5 0",
    spawnflags: "5",
    lit: "1",
    mode: "FAST",
  };
  const world = await load(
    { classname: "Source", origin: "32 0 64", angle: "90", friend: "Later", stops: "1, 2 3", ...keys },
    { classname: "info_notnull", targetname: "later", origin: "0 64 0" },
  );
  const [source] = world.all(Source);
  const { friend, ...config } = source.config;
  expect(world.warnings).toEqual([]);
  expect([source.position, source.yaw, friend.position]).toEqual([at(1, 2, 0), 0, at(0, 0, -2)]);
  expect(config).toEqual({
    topSpeed: 2,
    wait: 64,
    spot: { x: 1, y: 3, z: -2 },
    tint: { x: 1, y: 0.5, z: 0 },
    loud: true,
    lit: true,
    mode: "fast",
    stops: [1, 2, 3],
  });
});

test("targets wire main slots, and other keys any slot, also of plain components", async () => {
  const world = await load(
    { classname: "source", targetname: "s", target: "a", wasseen: "a.number, b.c.NUMBER b.c" },
    ...["a", "a", "b.c"].map((targetname) => ({ classname: "sink", targetname })),
  );
  const wires = world.manager.connections.map(({ output, to, input }) => `${output} ${world.nameOf(to)} ${input}`);
  expect(wires).toEqual([
    "fired a take",
    "fired a take",
    "wasSeen a number",
    "wasSeen a number",
    "wasSeen b.c number",
    "wasSeen b.c take",
  ]);
  world.find("s").send("go");
  expect(world.all(Sink).map(({ data }) => data.count)).toEqual([1, 1, 0]);
});

test.each([
  [{ classname: "sorce" }, "unknown-classname", /sorce .*Did you mean "source"/],
  [{ target: "drian" }, "dangling-target", /source at \(1 2 3\) names "drian".*Did you mean "drain"/],
  [{ friend: "nobody" }, "dangling-target", /"nobody" in "friend"/],
  [{ wasseen: "drain.text" }, "bad-wire", /emits integer, but sink.text takes string/],
  [{ fired: "drain.tak" }, "bad-wire", /Did you mean "take"/],
  [{ fried: "drain.take" }, "bad-wire", /no output "fried". Did you mean "fired"/],
  [{ topspeed: "quick" }, "bad-map-key", /"topspeed" "quick".*must be a number/],
  [{ topspeed: "9999" }, "bad-map-key", /at most 50/],
  [{ spot: "1 2" }, "bad-map-key", /three numbers/],
  [{ classname: "func_static" }, "missing-brushes", /func_static at \(1 2 3\) needs brushes/],
])("%o is one warning, and the level still plays", async (keys, code, message) => {
  const world = await load(
    { classname: "source", origin: "1 2 3", ...keys },
    { classname: "sink", targetname: "drain" },
  );
  expect(world.warnings).toEqual([{ code, message: expect.stringMatching(message) }]);
  world.tick({ moveY: 1 });
  expect(world.player.position.x).toBeGreaterThan(0);
});

test("only its own definition finds a component that has no place", async () => {
  const world = await load({ classname: "sink", targetname: "drain" });
  expect([world.find("drain"), world.all("sink")]).toEqual([undefined, []]);
  expect(world.all(Sink)).toEqual([world.find("drain", Sink)]);
  // @ts-expect-error Its type says so too.
  expect(world.all(Sink)[0].position).toBeUndefined();
});

test("what Quake does not play gives no warning, and a class is warned of once", async () => {
  const names = ["light", "misc_model", "target_location", "team_CTF_redspawn", "odd", "odd", "odd"];
  const world = await load(...names.map((classname) => ({ classname, target: "nowhere" })));
  expect(world.warnings.map(({ message }) => message)).toEqual([expect.stringMatching(/odd .* 2 more of its kind/)]);
});

test("entities start once all are wired and the player is there", async () => {
  const Starter = defineEntity({
    name: "starter",
    outputs: { fired: t.signal() },
    start(self) {
      self.position.copy(self.world.player.position);
      self.out.fired();
    },
  });
  const placed = [
    { classname: "starter", target: "a" },
    { classname: "sink", targetname: "a" },
  ];
  const world = await hallWorld({ placed, entities: [Starter, Sink] });
  expect(world.find("a", Sink).data.count).toBe(1);
  expect(world.all(Starter)[0].position).toEqual(world.player.position);
});
