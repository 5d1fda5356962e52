import { readFileSync } from "node:fs";
import { createWalker, defineEntity, Player, playReplay } from "guff";
import { loadWorld, openFiles } from "guff/quake3";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { compileText } from "../../src/quake3/compiler/compile-map.js";
import { writeBsp } from "../../src/quake3/formats/write-bsp.js";
import { HeadMotion } from "../../src/world/view/head-motion.js";
import { createJob, mapText } from "../support/compile.js";
import { playExactly } from "../support/exactness.js";
import { ladderHall, LEDGE } from "../support/ladder.js";
import { room } from "../support/levels.js";
import { simulateNet } from "../support/simulated-net.js";
import { at, cube, hallWorld, run, withCode } from "../support/worlds.js";

const AHEAD = { moveY: 1 };
const JUMP = { pressed: ["jump"] };
const hero = (movement) => defineEntity({ name: "player", with: [Player], movement });
const feet = (entity) => entity.bounds().min.y;

async function heroIn(movement, options = {}) {
  const world: any = await hallWorld({ entities: [hero(movement)], ...options });
  run(world, 2);
  return { world, player: world.player };
}

function runUntil(world, condition, input) {
  for (let tick = 0; !condition(); tick++) {
    if (tick > 600) throw new Error(`It never came to ${condition}`);
    world.tick(input);
  }
}

test.each([30, 60, 120])("speeds and a jump are as declared, at %i ticks a second", async (tickRate) => {
  const { world, player } = await heroIn({ speed: 4, sprintSpeed: 7, jumpHeight: 0.5 }, { tickRate });
  const speeds = [[], ["sprint"], ["crouch"]].map((down) => {
    run(world, tickRate, { ...AHEAD, down });
    const start = player.position.x;
    run(world, tickRate, { ...AHEAD, down });
    return player.position.x - start;
  });
  expect(speeds).toEqual([expect.closeTo(4, 6), expect.closeTo(7, 6), expect.closeTo(1, 6)]);

  const floor = player.position.y;
  let peak = 0;
  world.on("tick", () => (peak = Math.max(peak, player.position.y - floor)));
  world.tick(JUMP);
  runUntil(world, () => player.onGround);
  expect(peak).toBeCloseTo(0.5, 6);
  expect(player.landingSpeed).toBeCloseTo(5, 6);
});

test("keys merge through with, size the body, and move what is no player", async () => {
  const Slow = defineEntity({ name: "slow", movement: { speed: 2, height: 1.2 } });
  const Imp = defineEntity({
    name: "imp",
    with: [Slow],
    body: { box: cube(0.5) },
    movement: { width: 0.6, eyeHeight: 1, height: 1.5 },
    tick: (self, step) => self.world.walk(self, { move: at(0, 0, 1) }, step),
  });
  const world = await hallWorld();
  const imp = world.spawn(Imp, { position: at(5, 0.6, 0) });
  run(world, 60);
  expect(imp.velocity.z).toBeCloseTo(2);
  expect(imp.box).toEqual({ isBox3: true, min: at(-0.3, -0.5, -0.3), max: at(0.3, 1, 0.3) });
  expect(imp.eye().y - feet(imp)).toBeCloseTo(1);
  expect(imp.movement).toMatchObject({ speed: 2, sprintSpeed: 2, height: 1.5, stepHeight: 0.5625 });
});

test.each([
  [{ sped: 4 }, /Did you mean "speed"/],
  [{ speed: "4" }, /player.movement.speed must be a finite number/],
  [{ maxSlope: 45 }, /radians/],
  [{ eyeHeight: 2 }, /more than its height of 1.75/],
])("the movement %j is refused", (movement, message) => {
  expect(() => hero(movement)).toThrow(message);
  expect(() => hero(movement)).toThrow(withCode("bad-definition"));
});

test("stepHeight and maxSlope decide what can be walked up", async () => {
  const stair = { min: [64, -99, 0], max: [999, 99, 12] };
  const ramp = {
    points: [-99, 99].flatMap((y) => [
      [64, y, 0],
      [464, y, 0],
      [464, y, 230],
    ]),
  };
  const heightAfter = async (movement, brush) => {
    const { world, player } = await heroIn(movement, { brushes: [brush] });
    run(world, 60, AHEAD);
    return feet(player);
  };
  expect(await heightAfter({ stepHeight: 0.375 }, stair)).toBeGreaterThan(0.375);
  expect(await heightAfter({ stepHeight: 0.35 }, stair)).toBeLessThan(0.01);
  expect(await heightAfter({ maxSlope: 0.55 }, ramp)).toBeGreaterThan(3);
  expect(await heightAfter({ maxSlope: 0.5 }, ramp)).toBeLessThan(0.01);
});

test("airControl steers in the air, and turning gains no speed", async () => {
  const speedAfter = async (airControl, turnYaw) => {
    const { world, player } = await heroIn({ airControl });
    world.tick(JUMP);
    run(world, 30, { ...AHEAD, turnYaw });
    return Math.hypot(player.velocity.x, player.velocity.z);
  };
  expect([await speedAfter(0, 0), await speedAfter(1, 0)]).toEqual([0, expect.closeTo(10)]);
  expect(await speedAfter(1, 0.1)).toBeLessThan(10.0001);
});

test.each([
  [{}, 0, false],
  [{ coyoteTime: 0.1 }, 4, true],
  [{ coyoteTime: 0.1 }, 6, false],
])("with %j, a jump %i ticks past an edge works: %s", async (movement, late, works) => {
  const { world, player } = await heroIn(movement, { brushes: LEDGE });
  player.teleport(at(15, 4.76, 0));
  run(world, 5);
  runUntil(world, () => !player.onGround, AHEAD);
  run(world, late);
  world.tick(JUMP);
  expect(player.velocity.y > 0).toBe(works);
  world.tick();
  const { y } = player.velocity;
  world.tick(JUMP);
  expect(player.velocity.y).toBeLessThan(y);
});

test.each([
  [{}, 0.2, false],
  [{ jumpBuffer: 0.1 }, 0.2, true],
  [{ jumpBuffer: 0.1 }, 1.5, false],
])("with %j, a jump tapped %f m before landing works: %s", async (movement, height, works) => {
  const { world, player } = await heroIn(movement);
  player.teleport(at(0, 3, 0));
  runUntil(world, () => feet(player) < height);
  world.tick(JUMP);
  runUntil(world, () => player.onGround);
  world.tick();
  expect(player.velocity.y > 0).toBe(works);
});

test("a walker outside the world makes an entity's very moves", async () => {
  const movement = { speed: 6, jumpHeight: 1, height: 1.2 };
  const { world, player } = await heroIn(movement, { brushes: LEDGE });
  const walker = createWalker(world.level, hero(movement));
  for (const body of [walker, player]) body.teleport(at(0, 1, 0));
  for (let tick = 0; tick < 150; tick++) {
    const command = { move: at(1, 0, 0), jump: tick === 20 };
    walker.walk(command, 1 / 60);
    world.walk(player, command, 1 / 60);
    expect(walker.position.toArray()).toEqual(player.position.toArray());
  }
  expect(feet(player)).toBeCloseTo(4, 1);
  expect(walker.movement).toEqual(player.movement);
});

describe("a ladder", () => {
  async function halfwayUp(movement = {}) {
    const { world, player } = await heroIn(movement, { brushes: LEDGE });
    runUntil(world, () => feet(player) > 2, AHEAD);
    return { world, player };
  }

  test.each([30, 60, 120])("of common/ladder in a map is climbed up and down, at %i ticks", async (tickRate) => {
    const text = mapText({
      brushes: [...room([-256, -256, 0], [512, 256, 256]), LEDGE[0], { ...LEDGE[1], texture: "common/ladder" }],
      entities: [{ classname: "info_player_start", origin: "0 0 25" }],
    });
    const { bsp } = await compileText(text, createJob({ files: await openFiles([]), draft: true }));
    const world = await loadWorld(await openFiles([{ "maps/a.bsp": writeBsp(bsp) }]), "a", { tickRate });
    const { player } = world;
    runUntil(world, () => player.position.x > 5, AHEAD);
    expect([player.onGround, feet(player)]).toEqual([true, expect.closeTo(4, 1)]);

    let hardest = 0;
    world.on("tick", () => (hardest = Math.max(hardest, player.landingSpeed)));
    runUntil(world, () => player.position.x < 1, { moveY: -1 });
    expect([player.onGround, feet(player), hardest]).toEqual([true, expect.closeTo(0, 1), 0]);
  });

  test("holds one who rests, and is climbed where one looks", async () => {
    const { world, player } = await halfwayUp({ climbSpeed: 1.5 });
    const start = feet(player);
    run(world, 60);
    expect([player.climbing, feet(player)]).toEqual([true, start]);
    run(world, 30, { ...AHEAD, turnYaw: 0.01, turnPitch: 0.02 });
    expect(feet(player) - start).toBeCloseTo(0.75, 1);
    world.tick({ turnPitch: -1.5 });
    run(world, 30, AHEAD);
    expect([player.climbing, feet(player)]).toEqual([true, expect.closeTo(start, 1)]);
  });

  test.each([
    ["a jump", (world) => world.tick(JUMP)],
    ["a step aside", (world) => run(world, 40, { moveX: 1 })],
    ["a shove", (world) => (world.player.velocity.x = -3)],
    ["death", (world) => world.damage(world.player, 100)],
  ])("is left by %s", async (_, leave) => {
    const { world, player } = await halfwayUp();
    leave(world);
    run(world, 60);
    expect([player.climbing, player.onGround]).toEqual([false, true]);
  });

  test("is a wall with a climbSpeed of 0, and in a replay of version 1", async () => {
    const { world, player } = await heroIn({ climbSpeed: 0 }, { brushes: LEDGE });
    run(world, 60, AHEAD);
    expect(player.onGround).toBe(true);
    const replay = readFileSync(new URL("../fixtures/replay-v1-ladder.json", import.meta.url));
    const outcome = await playReplay(await openFiles([ladderHall()]), replay);
    expect(outcome).toMatchObject({ ticks: 45, firstDifference: undefined });
  });
});

describe("sprinting, climbing and forgiven jumps", () => {
  const entities = [hero({ speed: 6, sprintSpeed: 9, jumpHeight: 1, coyoteTime: 0.15, jumpBuffer: 0.15 })];
  const inputAt = (tick) => ({ ...AHEAD, down: ["sprint"], pressed: tick > 110 && tick % 13 === 0 ? ["jump"] : [] });

  test("save on any tick, and replay", async () => {
    const world = await playExactly(await openFiles([ladderHall()]), { entities }, 230, inputAt, 3);
    expect(world.player.position.x).toBeGreaterThan(16);
  });

  test("bring no corrections on a link of 100 ms", async () => {
    const net = await simulateNet([], { entities, files: await openFiles([ladderHall()]) });
    const { client, seat } = await net.join();
    let climbed = 0;
    for (let tick = 0; tick < 260; tick++) {
      net.step(inputAt(tick));
      if (client.player.climbing) climbed++;
    }
    net.run(90);
    expect(climbed).toBeGreaterThan(60);
    expect(client.player.position).toEqual(seat.player.position);
    expect(client.stats.corrections).toBe(0);
  });
});

test("the head bobs and dips, unless the user asks for reduced motion", async () => {
  const reduced = { matches: false };
  vi.stubGlobal("matchMedia", () => reduced);
  onTestFinished(() => vi.unstubAllGlobals());
  const { world, player } = await heroIn({ headBob: 0.04, landingDip: 0.2 });
  const head = new HeadMotion(player);
  const lowest = (ticks, input) => {
    const offsets = Array.from({ length: ticks }, () => (world.tick(input), head.afterTick(), head.offset(1)));
    return Math.min(...offsets);
  };
  expect(lowest(10)).toBeCloseTo(0, 9);
  expect(lowest(60, AHEAD)).toBeCloseTo(-0.04, 2);
  player.teleport(at(0, 6, 0));
  expect(lowest(60)).toBeCloseTo(-0.2, 2);
  reduced.matches = true;
  expect(lowest(60, AHEAD)).toBe(0);
});
