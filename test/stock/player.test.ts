import { defineEntity, steerPlayer, t } from "guff";
import { Contents } from "guff/quake3";
import { expect, test } from "vitest";
import { at, cube, hallWorld, run } from "../support/worlds.js";

const Lever = defineEntity({
  name: "lever",
  body: { box: cube(0.3) },
  data: { by: t.ref() },
  inputs: { use: t.signal() },
  on: { use: (self) => void (self.data.by = self.world.activator) },
});
const USE = { pressed: ["use"] };

test("it starts at the spawn's origin, turns, and looks no farther than up", async () => {
  const { player } = await hallWorld();
  expect(player.position).toEqual(at(0, 24.125 / 32, 0));
  player.world.tick({ turnYaw: Math.PI / 2, turnPitch: 9 });
  run(player.world, 30, { moveX: 1 });
  expect(player.pitch).toBeCloseTo(Math.PI / 2, 1);
  expect(player.position.x).toBeGreaterThan(3);
  expect(player.position.z).toBeCloseTo(0);
});

test("use reaches what is looked at, near, and not behind a wall", async () => {
  const world = await hallWorld({ brushes: [{ min: [-40, -64, 0], max: [-32, 64, 128] }] });
  const [near, hidden, far] = [at(2, 1.5, 0), at(-2, 1.5, 0), at(0, 1.5, -4)].map((position) =>
    world.spawn(Lever, { position }),
  );
  for (let turn = 0; turn < 4; turn++) world.tick({ ...USE, turnYaw: Math.PI / 2 });
  expect([near.data.by, hidden.data.by, far.data.by]).toEqual([world.player, null, null]);
});

test("damage kills, the dead stay put, and they start anew", async () => {
  const world = await hallWorld();
  const { player } = world;
  player.teleport(at(9, 0.76, 0));
  world.damage(player, 60);
  player.send("heal", 10);
  expect(player.data.health).toBe(50);
  world.damage(player, 60);
  run(world, 119, { moveY: 1 });
  expect([player.state, player.data.health, player.solid, player.position.x]).toEqual(["dead", 0, false, 9]);
  world.tick();
  expect([player.state, player.data.health, player.solid, player.position.x]).toEqual(["alive", 100, true, 0]);
});

test.each([
  ["lava", 16, 40, 40],
  ["slime", 16, 40, 80],
  ["water", 400, 700, 100],
  ["water", 400, 760, 90],
])("%s %i deep leaves, after %i ticks, a health of %i", async (liquid, depth, ticks, health) => {
  const world = await hallWorld({
    brushes: [{ min: [-99, -99, 0], max: [99, 99, depth], contents: Contents[liquid] }],
  });
  run(world, ticks);
  expect(world.player.data.health).toBe(health);
});

test("one who falls out of the map dies", async () => {
  const world = await hallWorld();
  world.player.teleport(at(100, 0, 0));
  run(world, 90);
  expect(world.player.state).toBe("dead");
});

test("several players take free spawns, and each its own input, for one tick", async () => {
  const world = await hallWorld({ players: 2, placed: [{ classname: "info_player_start", origin: "0 320 25" }] });
  const [first, second] = world.players;
  world.control(second, { moveY: 1 });
  world.tick();
  expect([first.position.x, first.position.z, second.position.z]).toEqual([0, 0, expect.closeTo(-10)]);
  expect(second.position.x).toBeGreaterThan(0);
  world.tick();
  expect(second.input.moveY).toBe(0);
  world.remove(first);
  expect(world.player).toBe(second);
});

test("a game's own player replaces the stock one", async () => {
  const Slow = defineEntity({
    name: "player",
    body: { box: cube(0.5) },
    tick: (self, step) => steerPlayer(self, step, { speed: 0.5 }),
  });
  const world = await hallWorld({ entities: [Slow] });
  run(world, 90, { moveY: 1 });
  expect(world.player.velocity.x).toBeCloseTo(5);
});
