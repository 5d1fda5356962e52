import { continueWorld, defineEntity, hashWorld, loadWorld, saveWorld, t } from "guff";
import { openFiles } from "guff/node";
import { describe, expect, test } from "vitest";
import { hall } from "../support/simulated-net.js";
import { run } from "../support/worlds.js";

const Sign = defineEntity({
  name: "sign",
  data: { heard: t.vector(t.string()) },
  inputs: { show: t.string(), ring: t.signal(), move: t.vec3() },
  on: {
    show: (self, text) => void self.data.heard.push(text),
    ring: (self) => void self.data.heard.push("ring"),
    move: (self, to) => void self.position.copy(to),
  },
});
const entities = [Sign];
const relay = (keys) => ({ classname: "target_relay", targetname: "go", ...keys });

async function play(placed, wiring?) {
  const level = hall([{ classname: "sign", targetname: "sign" }, ...placed]);
  const files = await openFiles([
    { "maps/a.bsp": level, ...(wiring && { "maps/a.wiring.json": JSON.stringify(wiring) }) },
  ]);
  const world: any = await loadWorld(files, "a", { entities });
  const send = (name, input, times = 1) => Array.from({ length: times }, () => world.find(name).send(input));
  return { world, files, send, heard: world.find("sign").data.heard };
}

describe("wires", () => {
  test("a map's keys give a constant, read as the input's type, and once", async () => {
    const fired = "sign.show('Hi, you :)') once, sign(plain words) sign.ring ONCE sign.move(32 64 96)";
    const { world, send, heard } = await play([relay({ fired, target: "sign.show('first') once" })]);
    send("go", "fire", 2);
    expect(world.warnings).toEqual([]);
    expect(heard).toEqual(["first", "Hi, you :)", "plain words", "ring", "plain words"]);
    expect(world.find("sign").position.toArray()).toEqual([1, 3, -2]);
  });

  test("a constant that does not fit is a warning, and an entity may be named once", async () => {
    const { world, send } = await play([
      relay({ fired: "sign.move(up) sign.ring(3) sign.ring once" }),
      { classname: "logic_counter", targetname: "once" },
    ]);
    expect(world.warnings.map(({ message }) => message)).toEqual([
      expect.stringMatching(/three numbers.*"up"/),
      expect.stringMatching(/a signal, with no value/),
    ]);
    send("go", "fire", 2);
    expect(world.find("once").data.value).toBe(2);
  });

  test("a wiring file's constant is saved on its way, and a spent wire stays spent", async () => {
    const wire = { from: "go", output: "fired", to: "sign", input: "show" };
    const connect = [
      { ...wire, value: "late", delay: 0.1, once: true },
      { ...wire, value: "" },
    ];
    const first = await play([relay({})], { guff: "wiring", version: 2, connect });
    const unspent = await saveWorld(first.world);
    first.send("go", "fire");
    const world: any = await continueWorld(first.files, await saveWorld(first.world), { entities });
    expect(hashWorld(world)).toBe(hashWorld(first.world));
    world.find("go").send("fire");
    run(world, 10);
    expect(world.find("sign").data.heard).toEqual(["", "", "late"]);
    const { manager } = await continueWorld(first.files, unspent, { entities });
    expect(manager.connections).toMatchObject([{ value: "late", once: true }, { value: "" }]);
  });
});

describe("logic", () => {
  test("a value counts in the world's values, and a compare takes any kind of number", async () => {
    const { world, send, heard } = await play([
      relay({ fired: "score.add(10) count" }),
      { classname: "logic_value", targetname: "score", initial: "5", target: "enough" },
      {
        classname: "logic_compare",
        targetname: "enough",
        to: "25",
        less: "sign(<)",
        equal: "sign(=)",
        greater: "sign(>)",
      },
      { classname: "logic_counter", targetname: "count", count: "9", value: "three" },
      { classname: "logic_compare", targetname: "three", to: "3", target: "sign(three)" },
    ]);
    send("go", "fire", 3);
    expect([world.warnings, world.values, heard]).toEqual([[], { score: 35 }, ["<", "=", ">", "three"]]);
    await world.changeLevel("a", { fresh: true });
    expect(world.values.score).toBe(35);
  });

  test("a branch follows its own truth, or one of the world's values", async () => {
    const ways = { classname: "logic_branch", yes: "sign(yes)", no: "sign(no)" };
    const { world, send, heard } = await play([
      { ...ways, targetname: "own" },
      { ...ways, targetname: "shared", key: "alarm" },
      relay({ fired: "own.set(true) shared.toggle" }),
    ]);
    for (const name of ["own", "shared", "go", "own", "shared"]) send(name, name === "go" ? "fire" : "test");
    expect([heard, world.values]).toEqual([["no", "no", "yes", "yes"], { alarm: true }]);
  });

  test("a shuffled choice takes each wire once in each round", async () => {
    const chosen = "sign(a) sign(b) once sign(c) sign(d)";
    const { send, heard } = await play([{ classname: "logic_random", targetname: "dice", spawnflags: "1", chosen }]);
    send("dice", "pick", 7);
    expect([heard.slice(0, 4).sort().join(""), heard.slice(4).sort().join("")]).toEqual(["abcd", "acd"]);
  });

  test("a spawner keeps to its limits, and tells when all are gone", async () => {
    const keys = { entity: "sign", spawnName: "made", count: "3", atOnce: "2", origin: "64 0 0", cleared: "sign.ring" };
    const { world, send, heard } = await play([{ classname: "logic_spawner", targetname: "nest", ...keys }]);
    send("nest", "spawn", 3);
    expect(world.named("made").map(({ position }) => position.x)).toEqual([2, 2]);
    send("nest", "clear");
    run(world, 2);
    send("nest", "spawn", 3);
    expect([world.named("made").length, heard]).toEqual([1, ["ring"]]);
  });
});

test.each([
  [{ classname: "logic_spawner", entity: "sing" }, "unknown-classname", /names "sing".*Did you mean "sign"/],
  [{ classname: "logic_spawner" }, "bad-map-key", /needs the key "entity"/],
  [
    { classname: "trigger_changelevel", nextmap: "two", box: [400, 0, 0, 432, 32, 64] },
    "bad-map-key",
    /needs the key "map"/,
  ],
])("%j is told of as the map loads, and not only once it fires", async (keys, code, message) => {
  const { world } = await play([keys]);
  expect(world.warnings).toEqual([{ code, message: expect.stringMatching(message) }]);
});

test("a spawner takes a classname in any case, as a map does", async () => {
  const { world, send } = await play([{ classname: "logic_spawner", targetname: "maker", entity: "Sign " }]);
  send("maker", "spawn");
  expect([world.all(Sign).length, world.warnings]).toEqual([2, []]);
});
