import { defineEntity, t } from "guff";
import { Contents, Walker } from "guff/quake3";
import { expect, test } from "vitest";
import { at, cube, hallWorld, run } from "../support/worlds.js";

const Crate = defineEntity({ name: "crate", body: { box: cube(1), solid: true } });
const Slab = defineEntity({ name: "slab", body: { brush: true, solid: true } });
const Zone = defineEntity({
  name: "zone",
  body: { brush: true },
  config: { throws: t.boolean() },
  data: { touches: t.integer(), by: t.ref() },
  touch(self, other) {
    self.data.touches++;
    self.data.by = self.world.activator;
    if (self.config.throws) other.teleport(at(-20, 5, 0));
  },
});
const Bullet = defineEntity({
  name: "bullet",
  body: { box: cube(0.05) },
  data: { hit: t.vector(t.string()) },
  tick: (self) => void self.position.add(self.velocity),
  touch: (self, other) => void self.data.hit.push(other.type),
});

async function withBrushes(classname, models, keys = {}, brushes = []) {
  const placed = models.map((_, index) => ({ classname, model: `*${index + 1}`, ...keys }));
  const world = await hallWorld({ brushes, models: models.map((brush) => [brush]), placed, entities: [Slab, Zone] });
  return [world, ...world.all(classname)];
}

test("a trace names the entity that it meets", async () => {
  const world = await hallWorld();
  const crate = world.spawn(Crate, { position: at(20, 1, 0) });
  const [from, to] = [world.player.position, at(40, 0.75, 0)];
  expect(world.traceRay(from, to).startSolid).toBe(true);
  const hit = world.traceRay(from, to, { ignore: world.player });
  expect([hit.entity, hit.normal, hit.contents]).toEqual([crate, at(-1, 0, 0), Contents.body]);
  expect(hit.point.x).toBeCloseTo(19 - 1 / 256, 9);
  expect(world.traceBox(from, to, cube(0.5), { ignore: world.player }).point.x).toBeCloseTo(18.5 - 1 / 256, 9);
  crate.solid = false;
  expect(world.traceRay(from, to, { ignore: world.player })).toMatchObject({ entity: null, contents: Contents.solid });
});

test("traces and contents follow brushes that have moved and turned", async () => {
  const [world, beam] = await withBrushes("slab", [{ min: [-128, -16, -16], max: [128, 16, 16] }], {
    origin: "320 0 128",
  });
  beam.position.x += 2;
  beam.yaw = Math.PI / 2;
  const hit = world.traceBox(at(0, 4, 3), at(30, 4, 3), cube(0.25));
  expect(hit.entity).toBe(beam);
  expect(hit.point.x).toBeCloseTo(11.25, 1);
  expect(hit.normal.distanceTo(at(-1, 0, 0))).toBeLessThan(1e-9);
  expect([world.contentsAt(at(12, 4, 3)), world.contentsAt(at(15, 4, 0))]).toEqual([Contents.solid, 0]);
});

test("a player walks exactly as a Walker does", async () => {
  const brushes = [0, 1, 2].map((step) => ({ min: [64 + 32 * step, -64, 0], max: [400, 64, 16 + 16 * step] }));
  const world = await hallWorld({ brushes });
  const walker = new Walker(world.level, world.level.spawns[0]);
  for (let tick = 0; tick < 120; tick++) {
    const crouch = tick > 90;
    world.tick({ moveY: 1, down: crouch ? ["crouch"] : [] });
    walker.walk({ move: at(1, 0, 0), crouch }, 1 / 60);
    expect(world.player.eye().distanceTo(walker.eye())).toBeLessThan(1e-9);
  }
});

test("walkers of any size stop at solid entities, and stand on them", async () => {
  const Mouse = defineEntity({
    name: "mouse",
    body: { box: cube(0.1), solid: true },
    tick: (self, step) => self.world.walk(self, { move: at(1, 0, 0) }, step),
  });
  const world = await hallWorld();
  world.spawn(Crate, { position: at(6, 1, 0) });
  const mouse = world.spawn(Mouse, { position: at(2, 1, 0) });
  world.player.teleport(at(6, 5, 0));
  run(world, 90);
  expect(mouse.position.distanceTo(at(4.9, 0.1, 0))).toBeLessThan(0.01);
  expect(world.player.onGround).toBe(true);
  expect(world.player.position.y).toBeCloseTo(2.75, 1);
});

test("a brush is touched by its shape, not its bounds, once a tick", async () => {
  const corners = [[100, 100], [400, 100], [100, 400]]; // prettier-ignore
  const [world, zone] = await withBrushes("zone", [
    {
      points: corners.flatMap(([x, y]) => [
        [x, y, 0],
        [x, y, 99],
      ]),
    },
  ]);
  world.player.teleport(at(11, 1, -11));
  run(world, 5);
  expect(zone.data.touches).toBe(0);
  world.player.teleport(at(5, 1, -5));
  run(world, 5);
  expect([zone.data.touches, zone.data.by, world.activator]).toEqual([5, world.player, null]);
});

test("a fast mover touches what it passes, in order, but not what lies behind a teleporter", async () => {
  const sheets = [300, 200].map((x) => ({ min: [x, -64, 0], max: [x + 1, 64, 200] }));
  const [world, far, near] = await withBrushes("zone", sheets);
  world.spawn(Crate, { position: at(15, 3, 0) });
  const bullet = world.spawn(Bullet, { position: at(2, 3, 0) });
  bullet.velocity.x = 25;
  world.tick();
  expect([near.data.touches, far.data.touches, bullet.data.hit]).toEqual([1, 1, ["crate"]]);
  world.manager.reconfigure(near, { throws: true });
  bullet.position.x = 2;
  world.tick();
  expect([near.data.touches, far.data.touches, bullet.position.x]).toEqual([2, 1, -20]);
});

test("a mover carries its rider, round its axis too", async () => {
  const [world, disc] = await withBrushes("slab", [{ min: [-128, -128, -8], max: [128, 128, 0] }], {
    origin: "320 0 32",
  });
  const { player } = world;
  player.teleport(at(12, 1.76, 0), 0);
  run(world, 10);
  const height = player.position.y - disc.position.y;
  for (let tick = 1; tick <= 60; tick++) {
    expect(world.push(disc, at(10, 1 + tick / 30, 0), { yaw: (tick * Math.PI) / 120, pitch: 0, roll: 0 })).toBeNull();
    world.tick();
    expect(player.onGround).toBe(true);
    expect(player.position.y - disc.position.y).toBeCloseTo(height, 9);
  }
  expect(player.position.distanceTo(at(10, 3 + height, -2))).toBeLessThan(1e-6);
  expect(player.yaw).toBeCloseTo(Math.PI / 2);
});

test("a mover pushes until someone is trapped, and then nothing moves", async () => {
  const wall = { min: [128, -200, 0], max: [160, 200, 200] };
  const [world, ram] = await withBrushes("slab", [{ min: [-96, -64, 0], max: [-64, 64, 128] }], {}, [wall]);
  let trapped = null;
  for (let tick = 0; tick < 200 && !trapped; tick++) {
    trapped = world.push(ram, ram.position.clone().add(at(0.05, 0, 0)));
    world.tick();
  }
  expect(trapped).toBe(world.player);
  expect(ram.bounds().max.x).toBeLessThan(world.player.bounds().min.x);
  expect(world.player.bounds().max.x).toBeCloseTo(3.97, 1);
});

test("asking only for liquids finds the water of a brush entity, wherever it has gone", async () => {
  const models = [[{ min: [64, -32, 0], max: [128, 32, 64], contents: Contents.water }]];
  using world = await hallWorld({ models, placed: [{ classname: "func_static", model: "*1", targetname: "pool" }] });
  expect(world.contentsAt(at(3, 1, 0), Contents.water | Contents.lava)).toBe(Contents.water);
  expect(world.contentsAt(at(3, 1, 0), Contents.lava)).toBe(0);
  world.find("pool").position.y += 5;
  expect([1, 6].map((y) => world.contentsAt(at(3, y, 0), Contents.water))).toEqual([0, Contents.water]);
});
