import { defineComponent, defineComposite, defineEntity, Random, t } from "guff";
import { Box3 } from "three";
import { expect, test } from "vitest";
import { at, cube, hallWorld, run, withCode } from "../support/worlds.js";

const Crate = defineEntity({ name: "crate", body: { box: cube(0.5), solid: true } });

test("a handler's self is the entity, placed before it starts", async () => {
  const seen = [];
  const Probe = defineEntity({ name: "probe", start: (self) => seen.push(self, self.position.clone(), self.name) });
  const world = await hallWorld();
  const probe = world.spawn(Probe, { position: at(1, 2, 3), name: "One", yaw: Math.PI / 2 });
  expect(seen[0]).toBe(probe);
  expect(seen.slice(1)).toEqual([at(1, 2, 3), "One"]);
  expect(probe.forward().distanceTo(at(-1, 0, 0))).toBeLessThan(1e-12);
  expect(world.find("one", Probe)).toBe(probe);
  expect(world.find("one", Crate)).toBeUndefined();
  probe.face(at(1, 0, -10), 0.5);
  expect(probe.yaw).toBeCloseTo(Math.PI / 2 - 0.5);
});

test("entities spawn and go inside handlers, and listeners hear of it", async () => {
  const Seed = defineEntity({
    name: "seed",
    tick(self) {
      self.world.spawn(Crate, { position: self.position, name: "grown" });
      self.remove();
    },
  });
  const world = await hallWorld({ players: 0 });
  const heard = [];
  world.on("spawn", ({ type }) => heard.push(`+${type}`));
  world.on("remove", ({ type }) => heard.push(`-${type}`));
  world.spawn(Seed, { position: at(5, 1, 0) });
  run(world, 2);
  expect(heard).toEqual(["+seed", "+crate", "-seed"]);
  expect(world.all(Seed)).toEqual([]);
  expect(world.near(at(5, 1, 0), 1)).toEqual(world.named("grown"));
  for (const crate of world.all(Crate)) world.remove(crate);
  expect([world.named("grown"), world.near(at(5, 1, 0), 1)]).toEqual([[], []]);
});

test("what the manager makes, clones or holds in a composite has a place too", async () => {
  const world = await hallWorld();
  const clone = world.manager.clone(world.spawn(Crate, { position: at(4, 1, 0) }));
  expect(world.near(at(4, 1, 0), 1)).toContain(clone);
  const made = world.manager.create(Crate);
  expect(world.all(Crate)).toContain(made);
  const Stack = defineComposite({ name: "stack", parts: { crate: Crate } });
  expect(world.spawn(Stack, { position: at(9, 1, 0) }).parts.crate.position).toEqual(at(9, 1, 0));
});

test("queries and rays agree with a scan of everything, as things of all sizes move", async () => {
  const world = await hallWorld({ players: 0 });
  const random = new Random(1);
  const point = () => at(random.float(-30, 30), random.float(1, 15), random.float(-30, 30));
  const kinds = [0.2, 1.9, 3].map((half) =>
    defineEntity({ name: `cube ${half}`, body: { box: cube(half), solid: true } }),
  );
  const all = Array.from({ length: 300 }, (_, index) =>
    world.spawn(kinds[index < 5 ? 2 : index % 2], { position: point() }),
  );
  for (let round = 0; round < 200; round++) {
    random.pick(all).position.copy(point());
    const box = cube(random.float(0, 9)).translate(point());
    const ids = (list) => list.map(({ id }) => id);
    expect(ids(world.within(box))).toEqual(ids(all.filter((each) => each.bounds().intersectsBox(box))));

    const [from, to] = [point(), point()];
    const hit = world.traceRay(from, to);
    if (hit.startSolid) continue;
    const way = new Box3();
    for (let part = 0; part <= 1; part += 0.05) {
      const passed = from.clone().lerp(hit.point, part);
      expect(all.some((each) => each.bounds(way).containsPoint(passed))).toBe(false);
    }
    if (hit.entity) expect(hit.entity.bounds().distanceToPoint(hit.point)).toBeLessThan(0.01);
  }
});

test("queries see at once a move through a position that was kept", async () => {
  const world = await hallWorld();
  const crate = world.spawn(Crate, { position: at(5, 1, 0) });
  const { position } = crate;
  world.tick();
  for (const move of [
    () => (position.x = 20),
    () => position.add(at(-9, 0, 9)),
    () => position.fromArray([-9, 1, 0]),
  ]) {
    const before = position.clone();
    move();
    expect([world.near(position, 1), world.near(before, 1)]).toEqual([[crate], []]);
    expect(world.traceRay(position.clone().setY(9), position).entity).toBe(crate);
  }
  expect(position).toStrictEqual(at(-9, 1, 0));
  expect(structuredClone(position)).toEqual({ x: -9, y: 1, z: 0 });
});

test("a handler that throws, or a place that is no number, stops nothing else", async () => {
  const Lost = defineEntity({ name: "lost", body: { box: cube(0.1) }, tick: (self) => void self.position.setX(NaN) });
  const world = await hallWorld();
  const lost = world.spawn(Lost, { position: at(3, 1, 0) });
  expect(() => world.tick({ moveY: 1 })).toThrow(/lost #\d+: position.x must be a finite number, not NaN/);
  expect([lost.position.x, world.ticks]).toEqual([3, 1]);
  expect(world.player.position.x).toBeGreaterThan(0);
  world.remove(lost);
  world.spawn(defineEntity({ name: "ticker", tick: (self) => self.world.tick() }));
  expect(() => world.tick()).toThrow(withCode("tick-in-handler"));
});

test("misuse is named", async () => {
  const world = await hallWorld({ players: 0 });
  const other = await hallWorld();
  const plain = world.spawn(defineComponent({ name: "plain" }));
  const still = { move: at(0, 0, 0) };
  expect(() => world.player).toThrow(withCode("no-player"));
  expect(() => world.spawn("func_dor")).toThrow(withCode("unknown-type"));
  expect(() => world.spawn(Crate, { position: at(NaN, 0, 0) })).toThrow(withCode("bad-argument"));
  expect(() => world.walk(plain, still, 0.1)).toThrow(/has no place/);
  expect(() => world.walk(other.player, still, 0.1)).toThrow(withCode("foreign-component"));
  expect(() => other.tick({ moveZ: 1 })).toThrow(/Did you mean/);
  expect(() => other.tick({ turnYaw: NaN })).toThrow(/turnYaw must be a finite number/);
  expect(() => other.on("tik", () => {})).toThrow(/Did you mean "tick"/);
  other.dispose();
  expect(() => other.tick()).toThrow(withCode("disposed"));
});

test.each([
  [{ bodyy: {} }, /Did you mean "body"/],
  [{ body: { box: new Box3() } }, /needs either a box/],
  [{ states: ["idle"], clips: { idel: "Idle" } }, /clips names "idel". Did you mean "idle"/],
  [{ config: { speed: t.float() }, map: { lengths: ["sped"] } }, /map.lengths names "sped"/],
  [{ touch: async () => {} }, /not an async one/],
])("a definition with %o is refused", (fault, message) => {
  expect(() => defineEntity({ name: "faulty", ...fault })).toThrow(message);
});
