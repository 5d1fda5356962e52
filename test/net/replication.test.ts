import { defineEntity, t } from "guff";
import { expect, test } from "vitest";
import { capturePlace, moveTo } from "../../src/world/place-state.js";
import { IDLE } from "../../src/world/player-input.js";
import { music } from "../../src/world/systems/music.js";
import { mirrorsOf, partLevel } from "../support/mirror.js";
import { at, cube, hallWorld, run, withCode } from "../support/worlds.js";

const Crate = defineEntity({ name: "crate", body: { box: cube(0.3) }, data: { owner: t.ref() } });
const Siren = defineEntity({ name: "siren", body: { box: cube(0.3) }, states: ["off", "on"], loops: { on: "a.ogg" } });

/** A client at each end of a hall whose halves cannot see each other, with a door in the east. */
async function twoEnds(entities = [Crate, Siren]) {
  const models = [[{ min: [512, 256, 0], max: [528, 384, 128] }]];
  const placed = [{ classname: "func_door", model: "*1", targetname: "gate", wait: "-1" }];
  const source = await hallWorld({ entities, models, placed, players: 0 });
  partLevel(source.level);
  const mirrors = mirrorsOf(source, entities);
  const [west, east] = [mirrors.add(), mirrors.add()];
  west.player.teleport(at(-28, 0.76, 0));
  east.player.teleport(at(28, 0.76, 0));
  mirrors.send();
  const play = (ticks) => {
    for (let tick = 0; tick < ticks; tick++) {
      source.tick();
      mirrors.send();
    }
  };
  return { source, mirrors, west, east, play };
}

function listen(world, name) {
  const heard = [];
  world.on(name, (event) => heard.push(event));
  return heard;
}

test("a client has only the players in its PVS, with its own first", async () => {
  const { west, east, play } = await twoEnds();
  const ids = ({ world }) => world.players.map(({ id }) => id);
  expect(ids(east)).toEqual([east.player.id]);
  const [spawned, removed] = [listen(east.world, "spawn"), listen(east.world, "remove")];
  west.player.teleport(at(20, 0.76, 0));
  play(1);
  expect(ids(east)).toEqual([east.player.id, west.player.id]);
  west.player.teleport(at(-20, 0.76, 0));
  play(40);
  expect(ids(east)).toEqual([east.player.id]);
  expect([spawned, removed].map((list) => list.map(({ id }) => id))).toEqual([[west.player.id], [west.player.id]]);
});

test("all have the map's door, but only those who can see it hear that it moves, exactly", async () => {
  const { source, west, east, play } = await twoEnds();
  const door = source.find("gate");
  const shut = capturePlace(door);
  play(40);
  door.send("open");
  play(7);
  expect(capturePlace(door)).not.toEqual(shut);
  expect(capturePlace(east.world.find("gate"))).toEqual(capturePlace(door));
  expect(capturePlace(west.world.find("gate"))).toEqual(shut);
  west.player.teleport(at(20, 0.76, 0));
  play(1);
  expect(capturePlace(west.world.find("gate"))).toEqual(capturePlace(door));
  expect(west.world.find("gate").state).toBe(door.state);
});

test("a reference is null while its target is out of sight", async () => {
  const { source, west, east, play } = await twoEnds();
  source.spawn(Crate, { position: at(20, 1, 5) }).data.owner = west.player;
  play(1);
  const [crate] = east.world.all(Crate);
  expect([crate.data.owner, west.world.all(Crate)]).toEqual([null, []]);
  west.player.teleport(at(20, 0.76, 0));
  play(1);
  expect(crate.data.owner).toBe(east.world.players[1]);
});

test("what makes a lasting sound is sent through walls, within earshot", async () => {
  const { source, west, play } = await twoEnds();
  const sirens = [at(10, 1, 0), at(30, 1, 9)].map((position) => source.spawn(Siren, { position }));
  play(1);
  expect(west.world.all(Siren)).toEqual([]);
  for (const siren of sirens) siren.enter("on");
  play(1);
  expect(west.world.all(Siren).map(({ id }) => id)).toEqual([sirens[0].id]);
});

test("sounds go to those in earshot, prints to whom they name, and announcements to all", async () => {
  const { source, west, east, play } = await twoEnds();
  const hear = ({ world }) => ["sound", "print", "announce"].map((name) => listen(world, name));
  const [inWest, inEast] = [hear(west), hear(east)];
  source.sound("step.ogg", { at: east.player, volume: 0.3 });
  source.sound("drip.ogg", { at: source.spawn(Crate, { position: at(10, 1, 0) }) });
  source.sound("gong.ogg");
  source.print("Psst", west.player);
  source.announce("won", { by: east.player, where: at(1, 2, 3), scores: [1, NaN] });
  play(2);
  const won = (by) => [{ name: "won", value: { by, where: at(1, 2, 3), scores: [1, NaN] } }];
  const gong = { path: "gong.ogg", at: undefined, volume: 1 };
  const drip = { path: "drip.ogg", at: at(10, 1, 0), volume: 1 };
  expect(inWest).toEqual([[drip, gong], [{ text: "Psst", to: west.world.player }], won(null)]);
  const step = { path: "step.ogg", at: east.world.player, volume: 0.3 };
  expect(inEast).toEqual([[step, { ...drip, at: east.world.all(Crate)[0] }, gong], [], won(east.world.player)]);
});

test("values follow their source, and a late client has them and the music", async () => {
  const { source, mirrors, west, play } = await twoEnds();
  Object.assign(source.values, { score: { red: 1 }, round: 1 });
  source.announce("music", "b.ogg");
  play(1);
  source.values.score.red++;
  delete source.values.round;
  const late = mirrors.add();
  play(1);
  for (const { world } of [west, late])
    expect([world.values, world.system(music).key]).toEqual([{ score: { red: 2 } }, "b.ogg"]);
});

test("a still world costs next to nothing, and another's walk ten bytes at most", async () => {
  const { source, mirrors, west, east, play } = await twoEnds();
  west.player.teleport(at(20, 0.76, 5));
  play(300);
  // The tick and the player's id.
  expect(east.bytes.length).toBe(3);
  for (let tick = 0; tick < 30; tick++) {
    source.control(west.player, { moveY: 1, turnYaw: 0.02 });
    source.tick();
    mirrors.send();
  }
  expect(east.bytes.length).toBeLessThanOrEqual(3 + 10);
  expect(east.world.players[1].position.distanceTo(west.player.position)).toBeLessThan(0.004);
});

test("a replica runs no handler, and a prediction leaves nothing behind", async () => {
  const started = [];
  const Shot = defineEntity({ name: "shot", start: (self) => started.push(self.world) });
  const Gunner = defineEntity({
    name: "player",
    body: { box: cube(0.5) },
    data: { shots: t.integer() },
    tick(self) {
      self.data.shots++;
      self.world.spawn(Shot);
      self.world.sound("bang.ogg");
      self.world.find("gate").send("open");
      self.world.remove(self.world.find("gate"));
    },
  });
  const { source, mirrors, east } = await twoEnds([Gunner, Shot]);
  const { world, replica, decoder } = east;
  source.spawn(Shot);
  mirrors.send();
  const [sounds, before] = [listen(world, "sound"), world.all().map(({ id, state }) => [id, state])];
  replica.predict(world.player, IDLE);
  expect(world.player.data.shots).toBe(1);
  decoder.restore(decoder.latest(world.player.id));
  expect(world.player.data.shots).toBe(0);
  expect(world.all().map(({ id, state }) => [id, state])).toEqual(before);
  expect([sounds.length, started.length]).toEqual([0, 1]);
  expect(() => run(world, 1)).toThrow(withCode("bad-argument"));
});

test("a listener that throws leaves no snapshot half applied", async () => {
  const { source, mirrors, east } = await twoEnds();
  east.world.on("spawn", () => expect.unreachable("A faulty listener"));
  source.spawn(Crate, { position: at(20, 1, 5) });
  source.values.after = true;
  expect(() => mirrors.send()).toThrow("A faulty listener");
  expect(east.world.values).toEqual({ after: true });
});

test("each way of changing a place that has lain still reaches a client", async () => {
  const { source, mirrors, east, play } = await twoEnds();
  const crate = source.spawn(Crate, { position: at(20, 2, 0) });
  const changes = [
    (entity) => (entity.position.x += 1),
    (entity) => (entity.velocity.y = 3),
    (entity) => (entity.yaw = 0.5),
    (entity) => (entity.pitch = 0.25),
    (entity) => (entity.roll = 0.75),
    (entity) => entity.quaternion.identity(),
    (entity) => entity.face(at(0, 0, 9)),
    (entity) => (entity.solid = !entity.solid),
    (entity) => (entity.visible = false),
    (entity) => (entity.noclip = true),
    (entity) => entity.teleport(at(22, 3, entity.id % 5)),
    (entity) => source.walk(entity, { move: at(1, 0, 0) }, 1 / 60),
    (entity) => moveTo(entity, { ...capturePlace(entity), eyeLag: 0.125 }),
  ];
  play(1);
  for (const entity of [crate, east.player]) {
    const mirrored = () => east.decoder.latest(entity.id).place;
    for (const change of changes) {
      const before = mirrored();
      change(entity);
      // What has just moved is sent rounded, and exactly once it rests.
      for (let look = 0; look < 3; look++) mirrors.send();
      expect(mirrored(), String(change)).not.toEqual(before);
      expect(mirrored(), String(change)).toMatchObject(capturePlace(entity));
    }
  }
});
