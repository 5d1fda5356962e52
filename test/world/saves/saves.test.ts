import { defineComposite, defineEntity, hashWorld, SaveSlot, saveWorld, t, Vector3 } from "guff";
import { continueWorld, loadWorld, openFiles } from "guff/quake3";
import { expect, test } from "vitest";
import { music } from "../../../src/world/systems/music.js";
import { entities, playTo, yard } from "./yard.js";

const files = await openFiles([yard()]);
const open = (options = {}): Promise<any> => loadWorld(files, "yard", { entities, seed: 3, ...options });
const coded = (code, message = /./) => ({ code, message: expect.stringMatching(message) });

function edited(bytes, edit) {
  const document = JSON.parse(new TextDecoder().decode(bytes));
  edit(document);
  return new TextEncoder().encode(JSON.stringify(document));
}

test("a world that is continued again and again goes on as the unsaved one", async () => {
  const straight = await open({ players: 2 });
  expect(straight.warnings).toEqual([]);
  let world = await open({ players: 2 });
  for (let tick = 0; tick <= 400; tick += 23) {
    expect(playTo(world, tick, hashWorld)).toEqual(playTo(straight, tick, hashWorld));
    const bytes = await saveWorld(world);
    world = await continueWorld(files, bytes, { entities });
    expect(await saveWorld(world)).toEqual(bytes);
  }
  expect(world).toMatchObject({ seed: 3, warnings: [], values: { sparks: straight.values.sparks } });
  expect(world.values.sparks).toBeGreaterThan(10);
  expect(world.players[1].position).toEqual(straight.players[1].position);
  expect(world.find("door").type).toBe("func_door");
});

test.each(
  Object.entries({
    position: (world) => (world.player.position.x += 1e-12),
    velocity: (world) => (world.player.velocity.y += 1),
    roll: (world) => (world.player.roll = 0.1),
    solid: (world) => (world.player.solid = false),
    data: (world) => world.player.data.health--,
    reference: (world) => (world.all("wanderer")[0].data.spark = world.player),
    config: (world) => world.manager.reconfigure(world.player, { breath: 1 }),
    timer: (world) => world.player.after(1, "spared"),
    state: (world) => world.player.enter("dead"),
    wire: (world) => world.manager.connect(world.player, "died", world.player, "respawn"),
    random: (world) => world.random.next(),
    values: (world) => (world.values.score = 0),
  }),
)("the hash sees a change of %s, and a save keeps it", async (_name, change) => {
  const world = await open();
  const before = hashWorld(world);
  change(world);
  expect(hashWorld(world)).not.toBe(before);
  expect(hashWorld(await continueWorld(files, await saveWorld(world), { entities }))).toBe(hashWorld(world));
});

test("a composite of entities keeps its parts' places", async () => {
  const Pair = defineComposite({ name: "pair", parts: { left: entities[0], right: entities[0] } });
  const world = await open({ entities: [...entities, Pair] });
  world.spawn(Pair, { position: new Vector3(0, 4, 2), name: "twins" }).parts.right.position.x = 2;
  playTo(world, 30);
  const copy = await continueWorld(files, await saveWorld(world), { entities });
  expect(playTo(copy, 60, hashWorld)).toEqual(playTo(world, 60, hashWorld));
});

test("values come back exactly", async () => {
  const values = { best: Infinity, zero: -0, text: "\ud800é", deep: [{ $number: null }], ["__proto__"]: { a: 1 } };
  const world = await open({ values });
  world.values.gone = undefined;
  const copy = await continueWorld(files, await saveWorld(world), { entities });
  expect(Object.entries(copy.values)).toEqual(Object.entries(values));
  expect(hashWorld(copy)).toBe(hashWorld(world));
});

test("an object that is held twice comes back as one, and the hash tells it from two equal ones", async () => {
  const gun = { ammo: [50] };
  const world = await open({ values: { weapons: [gun, gun], held: gun, clip: gun.ammo } });
  const { values }: any = await continueWorld(files, await saveWorld(world), { entities });
  expect(Object.keys(values)).toEqual(["weapons", "held", "clip"]);
  values.clip[0]--;
  expect(values.weapons).toEqual([{ ammo: [49] }, { ammo: [49] }]);
  expect(new Set([...values.weapons, values.held]).size).toBe(1);

  const reordered = await open({ values: { clip: gun.ammo, held: gun, weapons: [gun, gun] } });
  const twins = await open({ values: JSON.parse(JSON.stringify(world.values)) });
  expect(hashWorld(reordered)).toBe(hashWorld(world));
  expect(hashWorld(twins)).not.toBe(hashWorld(world));
});

test("values that would not come back are refused by name", async () => {
  const world = await open();
  world.values.bag = { keys: [new Set()] };
  await expect(saveWorld(world)).rejects.toMatchObject(coded("bad-value", /world.values.bag.keys\[0\] is a Set/));
  world.values.bag = world.values;
  await expect(saveWorld(world)).rejects.toMatchObject(coded("save-too-deep", /world.values.bag contains itself/));
});

test("a handler's save holds the end of its tick", async () => {
  let saving: any;
  const Checkpoint = defineEntity({ name: "checkpoint", tick: (self) => void (saving ??= saveWorld(self.world)) });
  const options = { entities: [Checkpoint, ...entities] };
  const world = await open(options);
  world.spawn(Checkpoint);
  world.spawn("wanderer", { position: new Vector3(0, 4, 2) });
  world.tick();
  expect(hashWorld(await continueWorld(files, await saving, options))).toBe(hashWorld(world));
});

test("an entity migrates, keeping its place; an unknown one and an edited map are warnings", async () => {
  const world = await open();
  playTo(world, 20);
  const bytes = await saveWorld(world);
  const Newer = defineEntity({
    name: "wanderer",
    version: 2,
    data: { mood: t.string() },
    migrate: (saved) => void (saved.data = { mood: "old" }),
  });
  const migrated = await continueWorld(files, bytes, { entities: [Newer, entities[1]] });
  expect(migrated.all(Newer)[0].data.mood).toBe("old");
  expect(migrated.all(Newer)[0].position).toEqual(world.all("wanderer")[0].position);

  const lacking = await continueWorld(await openFiles([yard("2")]), bytes, { entities: [entities[1]] });
  expect(lacking.warnings.map(({ code }) => code)).toEqual(["map-changed", "unknown-type"]);
  expect(playTo(lacking, 30)).toHaveLength(10);
});

test("an entity outlasts a save by a game that does not know it", async () => {
  const world = await open();
  playTo(world, 20);
  const lacking = await continueWorld(files, await saveWorld(world), { entities: [entities[1]] });
  expect(lacking.all("wanderer")).toEqual([]);
  const again = await continueWorld(files, await saveWorld(lacking), { entities });
  expect(playTo(again, 40, hashWorld)).toEqual(playTo(world, 40, hashWorld));
});

test("a change of music is saved, but not hashed", async () => {
  const world = await open();
  const before = hashWorld(world);
  world.announce("music", "");
  const bytes = await saveWorld(await continueWorld(files, await saveWorld(world), { entities }));
  expect([(await continueWorld(files, bytes, { entities })).system(music).key, hashWorld(world)]).toEqual(["", before]);
});

test.each<any>([
  ["save-too-new", /version is 3/, (save) => (save.version = 3)],
  ["unknown-format", /but a "replay"/, (save) => (save.guff = "replay")],
  ["file-not-found", /gone/, (save) => (save.map = "maps/gone.bsp")],
  ["bad-save", /places\[0\]\[1\].position/, (save) => save.places[0][1].position.pop()],
  ["bad-save", /random: a whole number is missing/, (save) => delete save.random],
  ["bad-save", /components\[0\].id/, (save) => (save.graph.components[0].id = "one")],
  ["bad-save", /shared\[0\]/, (save) => (save.shared = [[["__proto__", "x"], []]])],
  ["bad-save", /origins.entities\[0\].type/, (save) => delete save.origins.entities[0].type],
  ["unknown-model", /no model 99/, (save) => (save.places[0][1].brush = 99)],
])("a damaged save fails with %s (%#)", async (code, message, edit) => {
  const bytes = edited(await saveWorld(await open()), edit);
  await expect(continueWorld(files, bytes, { entities })).rejects.toMatchObject(coded(code, message));
});

test("half a save, no save and something else each get their own error", async () => {
  const bytes = await saveWorld(await open());
  await expect(continueWorld(files, bytes.subarray(0, 900))).rejects.toMatchObject(
    coded("bad-save", /^The save: Line/),
  );
  await expect(continueWorld(files, new Uint8Array())).rejects.toMatchObject(coded("unknown-format"));
  await expect(continueWorld(files, "text" as any)).rejects.toMatchObject(coded("bad-argument"));
});

test("with no browser, a slot holds a copy in memory", async () => {
  const slot = new SaveSlot("quick");
  expect(await slot.read()).toBeUndefined();
  await slot.write(new Uint8Array([1]));
  (await slot.read())![0] = 2;
  await expect(slot.write(Promise.resolve() as any)).rejects.toMatchObject(coded("bad-argument", /Await it/));
  expect(await slot.read()).toEqual(new Uint8Array([1]));
  await slot.remove();
  expect(await slot.read()).toBeUndefined();
});
