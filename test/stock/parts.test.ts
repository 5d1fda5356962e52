import * as guff from "guff";
import { breakable, countOf, defineEntity, health, inventory, Player, projectile, t, weapon } from "guff";
import { Contents, openFiles, Surface } from "guff/quake3";
import { describe, expect, test } from "vitest";
import { playExactly } from "../support/exactness.js";
import { LEDGE } from "../support/ladder.js";
import { mirrorsOf } from "../support/mirror.js";
import { hall, simulateNet } from "../support/simulated-net.js";
import { at, cube, hallWorld, run, withCode } from "../support/worlds.js";

const FIRE = { down: ["fire"] };
const AHEAD = { moveY: 1 };
const hero = (...parts) => defineEntity({ name: "player", with: [Player, ...parts] });
const body = { box: cube(0.5), solid: true };
const Dummy = defineEntity({
  name: "dummy",
  body,
  with: [health({ max: 1000 })],
  data: { pushed: t.vec3() },
  inputs: { push: t.vec3() },
  on: { push: ({ data }, impulse) => void (data.pushed = at(0, 0, 0).add(data.pushed).add(impulse)) },
});
const Rocket = defineEntity({ name: "rocket", with: [projectile({ speed: 20 })] });
const Splinter = defineEntity({ name: "splinter", with: [guff.pushable({ mass: 2 })] });
const Barrel = defineEntity({
  name: "barrel",
  body,
  with: [breakable({ explosion: { radius: 3, damage: 100 }, debris: { type: Splinter, count: 3, impulse: 10 } })],
});

async function open(parts, { entities = [], ...options }: any = {}) {
  const world: any = await hallWorld({ entities: [hero(...parts), Dummy, ...entities], ...options });
  run(world, 2);
  const dummyAt = (x, z = 0) => world.spawn(Dummy, { position: at(x, 1.5, z) });
  const listen = (event) => {
    const values: any[] = [];
    world.on(event, ({ value }) => values.push(value));
    return values;
  };
  return { world, player: world.player, dummyAt, listen };
}

/** A brush entity for `hallWorld`. */
const brush = (keys, min, max, contents = Contents.solid) => ({
  models: [[{ min, max, contents }]],
  placed: [{ targetname: "it", model: "*1", ...keys }],
});

describe("health", () => {
  test("armour takes its part while it lasts, the attacker is kept, and a respawn starts afresh", async () => {
    const { world, player, dummyAt } = await open([health({ max: 150, armor: 30 })]);
    const foe = dummyAt(5);
    world.damage(player, 30, foe);
    expect(player.data).toMatchObject({ health: 140, armor: expect.closeTo(10), attacker: { id: foe.id } });
    world.damage(player, 30);
    expect(player.data).toMatchObject({ health: expect.closeTo(120), armor: 0, attacker: null });
    player.send("addArmor", 99);
    expect(player.data.armor).toBe(30);
    world.damage(player, 999);
    run(world, 121);
    expect([player.state, player.data.health, player.data.armor]).toEqual(["alive", 150, 30]);
  });

  test("on.died runs once for a death, and a wire may undo that death at once", async () => {
    const Counted = defineEntity({
      name: "counted",
      data: { deaths: t.integer() },
      inputs: { died: t.signal() },
      on: {
        died: ({ data }) => {
          data.deaths++;
        },
      },
    });
    const { world, player } = await open([Counted]);
    for (const _ of [1, 2]) world.damage(player, 100);
    expect(player.data.deaths).toBe(1);
    player.send("respawn");
    world.manager.connect(player, "died", player, "respawn");
    world.damage(player, 100);
    expect([player.data.deaths, player.state, player.solid]).toEqual([2, "alive", true]);
  });

  test.each([30, 60, 120])(
    "a fall hurts by its height, at %i ticks a second, but not on a cushion",
    async (tickRate) => {
      const cushion = { min: [256, -64, 0], max: [384, 64, 1], surfaceFlags: Surface.noDamage };
      const { world, player } = await open([guff.fallDamage()], { tickRate, brushes: [cushion] });
      const after = [at(0, 4.6, 0), at(10, 12, 0), at(0, 7.754, 0)].map((start) => {
        player.teleport(start);
        run(world, 2 * tickRate);
        return player.data.health;
      });
      expect(after).toEqual([100, 100, expect.closeTo(70, 1)]);
    },
  );
});

test("footsteps name the surface and the texture, and a crouch is silent", async () => {
  const plate = { min: [-512, -64, 0], max: [-64, 64, 2], surfaceFlags: Surface.metalSteps, texture: "textures/plate" };
  const puddle = { min: [-900, -64, 0], max: [-512, 64, 12], contents: Contents.water };
  const sounds = { default: "step.wav", water: "splash.wav", "textures/plate": "clank.wav" };
  const { world, listen } = await open([guff.footsteps({ sounds })], { brushes: [plate, puddle, ...LEDGE] });
  const [steps, played] = [listen(guff.Footstep), new Set()];
  world.on("sound", ({ path }) => played.add(path));
  run(world, 60, { moveX: 1, down: ["crouch"] });
  world.player.teleport(at(0, 0.754, 0));
  expect(steps).toEqual([]);
  run(world, 150, { moveY: -1 });
  expect(steps).toHaveLength(9);
  world.player.teleport(at(0, 0.754, 0));
  run(world, 120, AHEAD);
  expect([...new Set(steps.map(({ surface }) => surface))]).toEqual(["metal", "water", "default", "ladder"]);
  expect(steps[0].texture).toBe("textures/plate");
  expect([...played]).toEqual(["clank.wav", "splash.wav", "step.wav"]);
});

describe("an inventory", () => {
  test("takes stock pickups up to its limits, and leaves the rest lying", async () => {
    const names = ["weapon_shotgun", "ammo_shells", "ammo_shells", "item_armor_combat", "holdable_medkit"];
    const placed = names.map((classname, index) => ({ classname, origin: `${100 + index * 80} 0 24` }));
    const parts = [inventory({ limits: { ammo_shells: 15 } }), health({ maxArmor: 40 })];
    const { world, player } = await open([...parts, weapon(), weapon({ item: "weapon_shotgun" })], { placed });
    expect(player.data.weapon).toBe("weapon");
    run(world, 120, AHEAD);
    expect(["weapon_shotgun", "ammo_shells", "holdable_medkit"].map((item) => countOf(player, item))).toEqual([
      1, 15, 1,
    ]);
    expect(player.data).toMatchObject({ armor: 40, weapon: "weapon_shotgun" });
    expect(world.all("ammo_shells").map(({ state }) => state)).toEqual(["gone", "present"]);

    const inHand = ["nextWeapon", "previousWeapon"].map(
      (action) => (world.tick({ pressed: [action] }), player.data.weapon),
    );
    expect(inHand).toEqual(["weapon", "weapon_shotgun"]);
    player.send("take", { name: "weapon_shotgun", count: 5 });
    world.tick();
    expect(player.data).toMatchObject({ weapon: "weapon", weapons: ["weapon"] });
  });

  test("opens a door that wants its key, whoever else stands there", async () => {
    const Key = defineEntity({ name: "key", with: [guff.pickup({ item: "red key", message: "A {item}" })] });
    const door = brush({ classname: "func_door", key: "red key", takesKey: "1" }, [64, -64, 0], [72, 64, 128]);
    const { world, player } = await open([inventory()], { ...door, entities: [Key] });
    const second = world.addPlayer();
    second.teleport(at(0, 0.76, 1.5));
    run(world, 30);
    expect([world.find("it").state, guff.promptFor(player)?.text]).toEqual(["closed", "Open"]);

    const told: any[] = [];
    world.on("print", (print) => told.push(print));
    world.spawn(Key, { position: at(0, 1, 1.8) });
    run(world, 2);
    expect(told).toEqual([{ text: "A red key", to: second }]);
    expect([world.find("it").state, second.data.items, world.all(Key)]).toEqual(["opening", [], []]);
  });
});

test.each([
  ["func_door", "", "closed"],
  ["func_door", "walkers", "open"],
  ["func_door", "players, imp", "open"],
  ["func_door", "crate", "closed"],
  ["func_button", "", "out"],
  ["func_button", "anything", "in"],
  ["trigger_once", "", "ready"],
  ["trigger_once", "Bob", "off"],
  ["trigger_multiple", "walkers", "off"],
])("a %s that notices '%s' is %s once an imp has come", async (classname, notices, state) => {
  const Imp = defineEntity({
    name: "imp",
    body,
    tick: (self, step) => self.world.walk(self, { move: at(1, 0, 0) }, step),
  });
  const keys = { classname, targetname: "", wait: "-1", ...(notices && { notices }) };
  const contents = classname.startsWith("trigger") ? Contents.trigger : Contents.solid;
  const { world } = await open([], { ...brush(keys, [600, -64, 0], [608, 64, 128], contents), entities: [Imp] });
  world.spawn(Imp, { position: at(12, 0.6, 0), name: "bob" });
  run(world, 90);
  expect(world.all(classname)[0].state).toBe(state);
});

test("a prompt names what is looked at, until it is hidden", async () => {
  const Lever = defineEntity({ name: "lever", body, with: [guff.usable({ prompt: "Pull" })] });
  const { world, player } = await open([], { entities: [Lever] });
  expect(guff.promptFor(player)).toBeUndefined();
  const lever = world.spawn(Lever, { position: at(2, 1.5, 0) });
  expect(guff.promptFor(player)).toEqual({ target: lever, text: "Pull" });
  lever.data.prompt = "";
  expect(guff.promptFor(player)).toBeUndefined();
});

describe("a weapon", () => {
  test.each([30, 60, 120])("keeps its rate at %i ticks a second, until it is empty", async (tickRate) => {
    const parts = [
      inventory({ items: { cells: 51 } }),
      weapon({ cooldown: 0.13, ammo: "cells", ammoPerShot: 2, knockback: 3 }),
    ];
    const { world, player, dummyAt } = await open(parts, { tickRate });
    const dummy = dummyAt(5);
    run(world, 2 * tickRate, FIRE);
    expect(player.data.shots).toBe(16);
    run(world, 2 * tickRate, FIRE);
    expect([player.data.shots, countOf(player, "cells")]).toEqual([25, 1]);
    expect(dummy.data).toMatchObject({ health: 750, attacker: { id: player.id }, pushed: { x: expect.closeTo(75) } });
  });

  test("that is not automatic takes a press for each shot, and the dead do not fire", async () => {
    const { world, player } = await open([weapon({ automatic: false })]);
    world.tick({ pressed: ["fire"] });
    run(world, 60, FIRE);
    world.damage(player, 100);
    world.tick({ pressed: ["fire"] });
    expect(player.data.shots).toBe(1);
  });

  test("spreads its pellets over the cone", async () => {
    const { world, player } = await open([weapon({ pellets: 200, spread: 0.04 })]);
    const angles: number[] = [];
    world.on(guff.Impact, ({ at: point }) => angles.push(point.sub(player.eye()).angleTo(player.forward())));
    world.tick(FIRE);
    expect([angles.length, Math.max(...angles)]).toEqual([200, expect.closeTo(0.04, 3)]);
    expect(angles.filter((angle) => angle < 0.02).length).toBeCloseTo(50, -1.5);
  });

  test("launches a projectile, whose splash fades, passes bodies, stops at walls and throws players", async () => {
    const launcher = weapon({ projectile: Rocket, damage: 50, splash: { radius: 8, damage: 80, knockback: 800 } });
    const { world, player, dummyAt } = await open([launcher], { brushes: [{ min: [0, 40, 0], max: [400, 48, 200] }] });
    const [struck, behind, shielded] = [dummyAt(5.05), dummyAt(9), dummyAt(5, -3)];
    world.tick(FIRE);
    run(world, 11);
    expect([world.all(Rocket).length, struck.data.health]).toEqual([1, 1000]);
    run(world, 3);
    expect(world.all(Rocket)).toEqual([]);
    expect([struck, behind, shielded].map(({ data }) => Math.round(1000 - data.health))).toEqual([129, 40, 0]);
    expect(behind.data).toMatchObject({ attacker: { id: player.id }, pushed: { x: expect.closeTo(400, -1) } });
    expect(player.data.health).toBeCloseTo(60, 0);
    expect(player.velocity.x).toBeLessThan(-3);
  });

  test("is fired by what is no player, and lobs what has gravity", async () => {
    const Shell = defineEntity({ name: "shell", with: [projectile({ speed: 10, gravity: 1 })] });
    const Turret = defineEntity({ name: "turret", with: [weapon({ projectile: Shell })] });
    const { world } = await open([], { entities: [Turret] });
    const landings: any[] = [];
    world.on(guff.Impact, ({ at: point }) => landings.push(point.x));
    world.spawn(Turret, { position: at(5, 0.01, 5) }).send("fireAt", at(6, 1.01, 5));
    run(world, 60);
    expect(landings).toEqual([expect.closeTo(9, 1)]);
  });

  test.each([
    [{ damage: -1 }, /damage of weapon must be a finite number of at least 0/],
    [{ splash: {} }, /radius of a weapon's splash/],
    [{ ammo: 30 }, /ammo of weapon must be of the type string/],
    [{ model: { paht: "a.glb" } }, /Did you mean "path"/],
  ])("refuses %j", (options: any, message) => expect(() => weapon(options)).toThrow(message));
});

test("barrels break in a chain, name who began it, leave debris and fire their target", async () => {
  const placed = [
    { classname: "barrel", origin: "256 0 48" },
    { classname: "barrel", origin: "320 0 48", target: "count" },
    { classname: "logic_counter", targetname: "count" },
  ];
  const { world, player, dummyAt, listen } = await open([weapon({ damage: 15 })], { entities: [Barrel], placed });
  const [bystander, broken] = [dummyAt(12.5), listen(guff.Broken)];
  world.tick(FIRE);
  expect(world.all(Barrel)).toHaveLength(2);
  run(world, 15, FIRE);
  expect([world.all(Barrel), broken.length, world.find("count").data.value]).toEqual([[], 2, 1]);
  expect(bystander.data).toMatchObject({ attacker: { id: player.id }, health: expect.closeTo(966.7, 0) });
  expect(world.all(Splinter)).toHaveLength(6);
  expect(world.all(Splinter).at(-1).velocity.length()).toBeCloseTo(5);
});

describe("a field's visibility", () => {
  const Secrets = defineEntity({
    name: "secrets",
    config: { code: t.string({ visibility: "server" }) },
    data: { hand: t.string({ visibility: "owner" }), luck: t.string({ visibility: "server" }), hat: t.string() },
  });

  test("keeps it out of the bytes that others get, also when it is declared again", async () => {
    const entities = [defineEntity({ name: "player", with: [Player, Secrets], data: { hand: t.string() } }), Secrets];
    const world: any = await hallWorld({ entities, players: 0 });
    const net = mirrorsOf(world, entities);
    const [first, second] = [net.add(), net.add()];
    const safe = world.spawn(Secrets, { config: { code: "code-word" } });
    for (const round of ["a", "b"]) {
      Object.assign(first.player.data, { hand: `hand-${round}`, luck: `luck-${round}`, hat: `hat-${round}` });
      safe.data.hand = `safe-${round}`;
      net.send();
      const words = [first, second].map(({ bytes }) =>
        Buffer.from(bytes)
          .toString("latin1")
          .match(/(hand|luck|hat|safe|code)-/g),
      );
      expect(words).toEqual([["hand-", "hat-"], ["hat-"]]);
    }
    expect(first.world.player.data).toMatchObject({ hand: "hand-b", luck: "", hat: "hat-b" });
  });

  test.each([
    () => t.struct("Pair", { secret: t.float({ visibility: "owner" }) }),
    () => t.vector(t.float({ visibility: "server" })),
    () => guff.defineEvent("told", t.float({ visibility: "owner" })),
    () => t.float({ visibility: "me" as never }),
  ])("is refused where it would do nothing (%#)", (define) => expect(define).toThrow(withCode("bad-definition")));
});

describe("all the parts together", () => {
  const Medkit = defineEntity({ name: "medkit", with: [guff.pickup({ heal: 10, item: "cells", count: 5 })] });
  const Hero = hero(
    health({ armor: 20 }),
    inventory({ items: { cells: 30 } }),
    weapon({ ammo: "cells", cooldown: 0.13, spread: 0.05, pellets: 2 }),
    weapon({ action: "lob", projectile: Rocket, splash: { radius: 4, knockback: 300 } }),
    guff.footsteps(),
    guff.fallDamage(),
  );
  const entities = [Hero, Barrel, Medkit];
  const placed = [
    { classname: "barrel", origin: "400 0 48" },
    { classname: "barrel", origin: "400 -600 48" },
    { classname: "medkit", origin: "100 0 24" },
  ];

  test("save on any tick and replay, for two players", async () => {
    const files = await openFiles([{ "maps/test.bsp": hall(placed) }]);
    const inputAt = (tick, seat) => ({ ...AHEAD, down: [seat === 0 && tick > 30 ? "fire" : "lob"] });
    const world = await playExactly(files, { entities, players: 2 }, 120, inputAt, 3);
    expect([world.all(Barrel), world.all(Medkit), world.warnings]).toEqual([[], [], []]);
  });

  test("bring no corrections for a held trigger on a link of 100 ms, and each shot is heard once", async () => {
    const net = await simulateNet(placed.slice(0, 1), { entities });
    const [{ client, seat }, other] = [await net.join(), await net.join()];
    const [heard, shown]: any[] = [[], []];
    client.world.on(guff.Fired, ({ value }) => heard.push(value));
    for (let tick = 0; tick < 300; tick++) {
      net.step({ ...FIRE, moveX: tick > 60 ? Math.sign((tick % 60) - 30) : 0 });
      shown.push(countOf(client.player, "cells"));
    }
    net.run(40);
    // The count drops with the first tick, and never goes back up.
    expect([shown[0], shown.at(-1), shown]).toEqual([29, 0, shown.toSorted((a, b) => b - a)]);
    expect([client.stats.corrections, heard.length, seat.player.data.shots]).toEqual([0, 30, 30]);
    expect(client.world.all(Barrel)).toEqual([]);
    expect(other.client.world.players[1].data).toMatchObject({ shots: 30, weapon: "weapon", weapons: [] });
  });
});

describe("teams", () => {
  const gun = weapon({ damage: 10, knockback: 50, cooldown: 9, splash: { radius: 6, damage: 30 } });
  const Member = defineEntity({ name: "member", with: [Dummy, guff.team({ name: "red" })] });

  test.each([
    ["red", "red", false],
    ["red", "blue", true],
    ["", "", true],
  ])("a shot and a blast from %j at %j hurt and push: %s", async (own, other, hurts) => {
    const { world, player, dummyAt } = await open([gun, guff.team({ name: own })], { entities: [Member] });
    const member = world.spawn(Member, { position: at(3, 1.5, 0), config: { team: other } });
    const bystander = dummyAt(3, 2);
    world.tick(FIRE);
    expect([member.data.health < 1000, member.data.pushed.x > 0]).toEqual([hurts, hurts]);
    expect(bystander.data.health).toBeLessThan(1000);
    expect(player.data.health).toBeLessThan(100);
  });
});
