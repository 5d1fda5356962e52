import { breakable, defineEntity, hashWorld, Player, projectile, State, weapon } from "guff";
import {
  Blast,
  defineEffect,
  effectEmitter,
  emitter,
  Fire,
  PostProcessing,
  postProcessing,
  Sparks,
} from "guff/effects";
import { createHeadlessGame } from "guff/node";
import { expect, test } from "vitest";
import { mirrorsOf } from "../support/mirror.js";
import { at, cube, hallWorld, run, withCode } from "../support/worlds.js";

function heard(world, effect) {
  const all = [];
  world.on(effect, (emitted) => all.push(emitted));
  return all;
}

test("an effect is an event with defaults, which changes nothing", async () => {
  const world = await hallWorld({ entities: [defineEntity({ name: "bomb", events: [Blast] })] });
  const [blasts, hash] = [heard(world, Blast), hashWorld(world)];
  world.emit(Blast);
  world.emit(Blast, { scale: 2 }, { at: at(1, 2, 3) });
  const up = { x: 0, y: 1, z: 0 };
  expect(blasts.map(({ value }) => value)).toEqual([1, 2].map((scale) => ({ direction: up, scale, length: 0 })));
  expect(hashWorld(world)).toBe(hash);
  expect(() => world.emit(Blast, { scael: 2 } as any)).toThrow(/scale/);
  expect(() => world.emit(Fire)).toThrow(withCode("unknown-event"));
});

test("a client is shown an effect once, and knows which emitters run", async () => {
  const entities = [effectEmitter()];
  const placed = [{ classname: "env_effect", targetname: "fire", spawnflags: "1", origin: "64 0 8" }];
  const world: any = await hallWorld({ entities, placed, players: 0 });
  const mirrors = mirrorsOf(world, entities);
  const client: any = mirrors.add().world;
  mirrors.send();
  const blasts = heard(client, Blast);
  world.emit(Blast, { scale: 2 }, { at: at(3, 1, 0) });
  world.find("fire").send("on");
  for (let tick = 0; tick < 3; tick++) {
    world.tick();
    mirrors.send();
  }
  expect(blasts).toMatchObject([{ value: { scale: 2, direction: { y: 1 } }, at: { x: 3 } }]);
  expect(client.all("env_effect").map(({ state }) => state)).toEqual(["on"]);
  expect(client.eventTypes).toContain(Blast);
});

test.each([
  [{ particles: { count: 1, colour: 0 } }, /"color"/],
  [{ particles: [{ life: 1 }] }, /"count" or a "rate"/],
  [{ particles: { count: 1, life: [1, 2, 3] } }, /particles.life must be a list of 2/],
  [{ particles: { rate: NaN } }, /particles.rate/],
  [{ decal: { opacity: [1, 2] } }, /decal.opacity/],
  [{ flash: { color: {} } }, /colour/],
  [{ trail: { color: ["red", "ornage"] } }, /trail.color must be a colour/],
  [{ with: [{}] }, /defineEffect/],
])("refuses %j", (spec, message) => {
  expect(() => defineEffect({ name: "a", ...spec } as any)).toThrow(message);
});

test("an emitter refuses an effect that only bursts", () => {
  expect(() => emitter(Blast)).toThrow(/world.emit/);
});

test("weapons and breakables show effects", async () => {
  const [muzzle, tracer] = ["muzzle", "tracer"].map((name) => defineEffect({ name, beam: {} }));
  const Rocket = defineEntity({ name: "rocket", with: [projectile({ speed: 100 })] });
  const gun = weapon({ damage: 50, cooldown: 0, effects: { muzzle, tracer, impact: Sparks } });
  const launcher = weapon({ action: "use", cooldown: 0, projectile: Rocket, effects: { impact: Fire } });
  const Hero = defineEntity({ name: "player", with: [Player, gun, launcher] });
  const Barrel = defineEntity({
    name: "barrel",
    body: { box: cube(2), solid: true },
    with: [breakable({ effect: Blast })],
  });
  const world: any = await hallWorld({ entities: [Hero, Barrel] });
  world.spawn(Barrel, { position: at(10, 2, 0) });
  const [muzzles, tracers, sparks, blasts, fires] = [muzzle, tracer, Sparks, Blast, Fire].map((each) =>
    heard(world, each),
  );
  world.tick({ pressed: ["fire"] });
  expect(muzzles[0].at.x).toBeCloseTo(0.6);
  expect(tracers[0].value.length).toBeCloseTo(7.4, 1);
  expect(sparks[0].value.direction.x).toBe(-1);
  expect(blasts.map((blast) => blast.at)).toEqual([at(10, 2, 0)]);
  world.tick({ pressed: ["use"] });
  run(world, 30, undefined);
  expect(fires.map((fire) => Math.round(fire.at.x))).toEqual([32]);
});

test("a mapper places and wires emitters", async () => {
  const placed = [
    { classname: "env_effect", targetname: "boom", effect: "blast", spawnflags: "2", angle: "0" },
    { classname: "env_effect", targetname: "cable", effect: "sparks", every: "0.25" },
    { classname: "env_effect", targetname: "fire", spawnflags: "1" },
  ];
  const world: any = await hallWorld({ entities: [effectEmitter()], placed });
  const [blasts, sparks] = [heard(world, Blast), heard(world, Sparks)];
  run(world, 65, undefined);
  expect([blasts.length, sparks.length, world.find("fire").state]).toEqual([0, 4, "off"]);
  for (const name of ["boom", "cable", "fire"]) world.find(name).send("toggle");
  run(world, 65, undefined);
  expect([blasts.length, sparks.length, world.find("fire").state]).toEqual([1, 4, "on"]);
  expect(blasts[0].value.direction.x).toBeCloseTo(1);
  expect(world.warnings).toEqual([]);
});

test("post-processing keeps and checks its settings without a screen", async () => {
  using game = await createHeadlessGame({
    states: { play: State },
    files: [{}],
    plugins: [postProcessing({ bloom: 1 })],
  });
  const post = game.use(PostProcessing);
  post.set({ vignette: 0.5 });
  expect(() => post.set({ bloom: 2, toneMapping: "acs" as any })).toThrow(/aces/);
  expect(() => post.flash("red", { second: 1 } as any)).toThrow(/seconds/);
  expect(() => post.set({ tint: NaN })).toThrow(/"tint" must be a colour/);
  expect(() => post.flash({ strength: 1 } as any)).toThrow(/colour/);
  expect(post.settings).toMatchObject({ bloom: 1, vignette: 0.5 });
});
