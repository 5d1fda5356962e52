import { defineEntity, hashWorld, playReplay, Recorder, saveWorld, t, Vector3 } from "guff";
import { continueWorld, loadWorld, openFiles } from "guff/quake3";
import { expect, test } from "vitest";
import { entities, playTo, yard } from "./yard.js";

const files = await openFiles([yard()]);
const open = (options = {}): Promise<any> => loadWorld(files, "yard", { entities, seed: 3, ...options });
const levelsOf = (recorder) => JSON.parse(new TextDecoder().decode(recorder.bytes())).levels;

function follow(world, recorder = new Recorder()) {
  recorder.follow(world);
  return recorder;
}

test("a replay runs through levels and saves, with several players", async () => {
  const first = await open({ players: 2, tickRate: 30, values: { lives: 3 } });
  const recorder = follow(first);
  playTo(first, 100);
  const second = await open({ seed: 4 });
  follow(second, recorder);
  playTo(second, 50);
  const continued = await continueWorld(files, await saveWorld(second), { entities });
  follow(continued, recorder);
  playTo(first, 110);
  playTo(continued, 200);

  const { world, ...outcome } = await playReplay(files, recorder.bytes(), { entities });
  expect(outcome).toEqual({ ticks: 300, firstDifference: undefined });
  expect(hashWorld(world)).toBe(hashWorld(continued));
  expect(levelsOf(recorder).map((level) => Object.keys(level)[0])).toEqual(["load", "load", "save"]);
});

test("a world that was arranged before its first tick replays too", async () => {
  const world = await open();
  world.player.teleport(new Vector3(1, 3, 1));
  const recorder = follow(world);
  playTo(world, 30);
  recorder.dispose();
  playTo(world, 40);
  expect(await playReplay(files, recorder.bytes(), { entities })).toMatchObject({
    ticks: 30,
    firstDifference: undefined,
  });
});

test("a player's last input counts, though it removes them", async () => {
  const Quitter = defineEntity({
    name: "player",
    tick(self) {
      if (self.input.down.length > 0) self.remove();
    },
  });
  const options = { entities: [Quitter, defineEntity({ name: "wanderer" })] };
  const world = await open(options);
  const recorder = follow(world);
  for (const down of [[], ["quit"], []]) world.tick({ down });
  expect(await playReplay(files, recorder.bytes(), options)).toMatchObject({ ticks: 3, firstDifference: undefined });
});

test("a replay holds players who join and leave, whoever adds or removes them", async () => {
  const Usher = defineEntity({
    name: "usher",
    tick({ world }) {
      if (world.ticks === 25) world.addPlayer();
      if (world.ticks === 28) world.players.at(-1)!.remove();
    },
  });
  const options = { entities: [...entities, Usher] };
  const world = await open(options);
  world.spawn(Usher);
  // A listener that comes before the recorder's own.
  world.on("tick", () => {
    if (world.ticks === 33) world.addPlayer();
  });
  world.on("tick", () => {
    if (world.ticks === 36) world.players.at(-1).remove();
  });
  const recorder = follow(world);
  playTo(world, 10);
  const guest = world.addPlayer();
  guest.teleport(new Vector3(1, 4, 1));
  guest.data.health = 40;
  world.remove(world.addPlayer());
  playTo(world, 20);
  world.remove(world.player);
  playTo(world, 45);
  world.addPlayer();

  const replayed = await playReplay(files, recorder.bytes(), options);
  expect(replayed).toMatchObject({ ticks: 45, firstDifference: undefined });
  expect(hashWorld(replayed.world)).toBe(hashWorld(world));
  expect(replayed.world.players).toHaveLength(2);
});

test("values that are one object stay one in a replay", async () => {
  const gun = { ammo: 9 };
  const Shooter = defineEntity({
    name: "wanderer",
    tick: ({ world }: any) => {
      world.values.held.ammo--;
    },
  });
  const world = await open({ entities: [Shooter], values: { held: gun, weapons: [gun] } });
  const recorder = follow(world);
  playTo(world, 2);
  expect(levelsOf(recorder)[0]).toHaveProperty("load");
  const replayed = await playReplay(files, recorder.bytes(), { entities: [Shooter] });
  expect([replayed.firstDifference, replayed.world.values.weapons]).toEqual([undefined, [{ ammo: 3 }]]);
});

test("a replay outlives fields that come and go, and a later hash, and still tells a difference", async () => {
  const mover = (fields, speed = 1) => [
    defineEntity({ name: "wanderer", ...fields, tick: (self) => void (self.position.x += speed / 8) }),
  ];
  const data = { mood: t.integer({ default: 1 }), bag: t.struct("Bag", { keys: t.integer() }) };
  const world = await open({ entities: mover({ data }) });
  const recorder = follow(world);
  playTo(world, 5);
  const text = new TextDecoder().decode(recorder.bytes());
  const differenceWith = async (entities, replay = text) =>
    (await playReplay(files, new TextEncoder().encode(replay), { entities })).firstDifference;

  const gained = { config: { size: t.float() }, data: { age: t.float(), ...data }, outputs: { fell: t.signal() } };
  const lost = { data: { bag: data.bag } };
  const deeper = { data: { ...data, bag: t.struct("Bag", { keys: t.integer(), coins: t.integer() }) } };
  for (const fields of [gained, lost, deeper]) {
    expect(await differenceWith(mover(fields))).toBeUndefined();
    expect(await differenceWith(mover(fields, 2))).toBe(1);
  }
  expect(await differenceWith(mover({ data: { ...gained.data, mood: t.integer({ default: 2 }) } }))).toBe(1);
  const later = text.replace('"hashVersion": 2', '"hashVersion": 99').replace(/"[0-9a-f]{16}"/g, '"other"');
  expect(await differenceWith(mover({ data }), later)).toBeUndefined();
});

test("the first tick that differs is named, counted through all levels", async () => {
  const [first, second] = [await open(), await open()];
  const recorder = follow(first);
  playTo(first, 20);
  follow(second, recorder);
  playTo(second, 11);
  second.player.data.health--;
  playTo(second, 40);
  const { ticks, firstDifference, world } = await playReplay(files, recorder.bytes(), { entities });
  expect([ticks, firstDifference, world.ticks]).toEqual([32, 32, 12]);
});

test("an edited map key shows", async () => {
  const world = await open();
  const recorder = follow(world);
  playTo(world, 5);
  expect((await playReplay(await openFiles([yard("2")]), recorder.bytes(), { entities })).firstDifference).toBe(1);
});

test("what is no replay is refused", async () => {
  const world = await open();
  expect(() => new Recorder().bytes()).toThrow(/follow\(world\)/);
  await expect(playReplay(files, await saveWorld(world))).rejects.toThrow(/not a replay .* but a "save"/);
  const recorder = follow(world);
  world.tick({ moveY: 1 });
  const text = new TextDecoder().decode(recorder.bytes()).replace('"moveY": 1', '"moveY": "far"');
  await expect(playReplay(files, new TextEncoder().encode(text))).rejects.toThrow(/levels\[0\].inputs\[0\]\[2\].moveY/);
});

test("a world takes a text as its seed, as a game does, and saves and replays keep it", async () => {
  using world = await open({ seed: "day 12" });
  const recorder = follow(world);
  playTo(world, 30);
  expect(levelsOf(recorder)[0].load.seed).toBe("day 12");
  expect((await playReplay(files, recorder.bytes(), { entities })).firstDifference).toBeUndefined();
  using continued = await continueWorld(files, await saveWorld(world), { entities });
  expect([continued.seed, hashWorld(continued)]).toEqual(["day 12", hashWorld(world)]);
});

test("using ends a world", async () => {
  const world = await open();
  {
    using _ = world;
  }
  expect(() => world.tick()).toThrow(/disposed/);
});
