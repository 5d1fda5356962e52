import { Vector3 } from "three";
import { describe, expect, it } from "vitest";
import { loadWorld } from "../../src/game/worlds.js";
import { Contents } from "../../src/level/flags.js";
import { toMap, toWorld } from "../../src/level/map-units.js";
import { openFiles } from "../../src/node/open-files.js";
import { writeBsp } from "../../src/quake3/formats/write-bsp.js";
import { stock } from "../../src/stock/index.js";
import { followAreaPortals } from "../../src/world/view/area-portals.js";
import { buildLevel, levelBytes, room } from "../support/levels.js";

/** A hall with the player in its middle. An entity's `box` is its brush: the least corner, then the greatest. */
function plan(entities) {
  const models: any[] = [];
  const listed = entities.map(({ box, ...keys }) => {
    if (!box) return keys;
    const contents = keys.classname.startsWith("trigger") ? Contents.trigger : Contents.solid;
    return { ...keys, model: `*${models.push([{ min: box.slice(0, 3), max: box.slice(3), contents }])}` };
  });
  const spawn = { classname: "info_player_start", origin: "0 0 24.125" };
  return { brushes: room([-1024, -1024, 0], [1024, 1024, 512]), models, entities: [spawn, ...listed] };
}

async function open(bytes, extraFiles = {}): Promise<any> {
  return loadWorld(await openFiles([{ "maps/test.bsp": bytes, ...extraFiles }]), "maps/test.bsp");
}

async function build(...entities) {
  const world = await open(levelBytes(plan(entities)));
  expect(world.warnings).toEqual([]);
  return world;
}

function run(world, seconds, input = {}) {
  for (let tick = 0; tick < Math.round(seconds * 60); tick++) world.tick(input);
}

const at = ({ position }) =>
  toMap(position)
    .toArray()
    .map((value) => Math.round(value) + 0);
const put = (world, x, y, z = 24.125) => world.player.teleport(toWorld(x, y, z));
const heard = (world, event) => {
  const events: any[] = [];
  world.on(event, (value) => events.push(value));
  return events;
};
const counter = { classname: "logic_counter", targetname: "count" };
const count = (world) => world.find("count").data.value;
const door = { classname: "func_door", angle: "90", box: [400, -64, 0, 416, 64, 128] };

it("gives every stock entity help text", () => {
  for (const [name, definition] of Object.entries<any>(stock)) expect(definition.doc, name).toMatch(/\.$/);
});

describe("a door", () => {
  it("opens for a player nearby, stays open for them, and closes after its wait", async () => {
    const world = await build({ ...door, target: "count" }, counter);
    const [entity] = world.all("func_door");
    run(world, 1);
    expect(entity.state).toBe("closed");
    put(world, 300, 0);
    run(world, 5);
    expect([entity.state, at(entity), entity.yaw, count(world)]).toEqual(["open", [0, 120, 0], 0, 1]);
    put(world, 0, 0);
    run(world, 1.9);
    expect(entity.state).toBe("open");
    run(world, 0.6);
    expect([entity.state, at(entity)]).toEqual(["closed", [0, 0, 0]]);
  });

  it.each([
    [{ angle: "-1" }, [0, 0, 120]],
    [{ angle: "-2", lip: "0" }, [0, 0, -128]],
    [{ angle: "180", lip: "-16" }, [-32, 0, 0]],
  ])("slides as %j says", async (keys, place) => {
    const world = await build({ ...door, ...keys, targetname: "door", wait: "-1" });
    world.find("door").send("open");
    run(world, 10);
    expect(at(world.find("door"))).toEqual(place);
  });

  it("waits for a wire if it has a name, and may start open", async () => {
    const world = await build({ ...door, targetname: "door", spawnflags: "1" });
    put(world, 300, 0);
    run(world, 1);
    expect(at(world.find("door"))).toEqual([0, 120, 0]);
    world.find("door").send("open");
    run(world, 1);
    expect(at(world.find("door"))).toEqual([0, 0, 0]);
  });

  it("refuses with its whole team until it is unlocked", async () => {
    const mate = { ...door, team: "a", angle: "-1", box: [400, 64, 0, 416, 192, 128] };
    const world = await build(mate, { ...door, team: "a", targetname: "door", locked: "1", message: "Locked" });
    const prints = heard(world, "print");
    const states = () => world.all("func_door").map(({ state }) => state);
    put(world, 300, 0);
    run(world, 1);
    expect([states(), prints.map(({ text }) => text)]).toEqual([["closed", "closed"], ["Locked"]]);
    world.find("door").send("unlock");
    run(world, 4);
    expect(states()).toEqual(["open", "open"]);
    put(world, 0, 0);
    run(world, 3);
    expect(states()).toEqual(["closed", "closed"]);
  });

  it("opens only to a shot if it has health", async () => {
    const world = await build({ ...door, health: "1" });
    const [entity] = world.all("func_door");
    put(world, 300, 0);
    run(world, 1);
    expect(entity.state).toBe("closed");
    world.damage(entity, 5, world.player);
    expect(entity.state).toBe("opening");
  });

  it.each([
    ["0", "closed", false],
    ["4", "opening", true],
  ])("with flags %s, is %s after it meets a trapped player", async (spawnflags, state, goesOn) => {
    const press = { ...door, box: [-64, -64, 100, 64, 64, 200], angle: "-2", lip: "0", dmg: "10", spawnflags };
    const world = await build({ ...press, targetname: "door" });
    world.find("door").send("open");
    run(world, 0.4);
    expect(world.find("door").state).toBe(state);
    expect(world.player.data.health).toBeLessThanOrEqual(90);
    expect(world.player.data.health < 90).toBe(goesOn);
  });

  it("shuts the area portal that it stands in", async () => {
    const bsp: any = buildLevel(plan([{ ...door, targetname: "door", box: [-8, 100, 0, 8, 228, 128] }]));
    for (const leaf of bsp.leaves) leaf.area = leaf.min[0] < 0 ? 0 : 1;
    const world = await open(writeBsp(bsp));
    const sights: boolean[][] = [];
    followAreaPortals(world, (sees) => sights.push([sees(0, 1), sees(1, 1), sees(0, 2)]));
    world.find("door").send("open");
    world.tick();
    expect(sights.map(([across]) => across)).toEqual([false, true]);
    run(world, 3);
    expect(sights.slice(2)).toEqual([[false, true, true]]);
  });
});

describe("other movers", () => {
  it("a button fires when a player walks into it, and remembers who", async () => {
    const world = await build(
      { classname: "func_button", box: [64, -16, 16, 80, 16, 48], target: "later" },
      { classname: "target_delay", targetname: "later", wait: "0.5", target: "say" },
      { classname: "target_print", targetname: "say", message: "Hello", spawnflags: "4" },
    );
    const prints = heard(world, "print");
    run(world, 0.7, { moveY: 1 });
    expect([at(world.all("func_button")[0]), prints]).toEqual([[12, 0, 0], []]);
    run(world, 0.5);
    expect(prints.map(({ text, to }) => [text, to === world.player])).toEqual([["Hello", true]]);
  });

  it("a lift carries its rider evenly, waits for them, and comes back", async () => {
    const world = await build({ classname: "func_plat", box: [200, -64, 192, 328, 64, 208], height: "192" });
    const [lift] = world.all("func_plat");
    expect(at(lift)).toEqual([0, 0, -192]);
    put(world, 264, 0, 40.125);
    run(world, 0.1);
    const gap = world.player.position.y - lift.position.y;
    for (let tick = 0; tick < 240; tick++) {
      world.tick();
      expect(world.player.position.y - lift.position.y).toBeCloseTo(gap, 6);
      expect(world.player.onGround).toBe(true);
    }
    expect(lift.state).toBe("up");
    put(world, 0, 0);
    run(world, 2.1);
    expect(lift.state).toBe("down");
  });

  it("a train follows its corners with their speeds and waits, and takes a rider along", async () => {
    const world = await build(
      { classname: "func_train", box: [-64, -64, -16, 64, 64, 0], origin: "500 500 100", target: "a" },
      { classname: "path_corner", targetname: "a", origin: "200 0 100", target: "b" },
      { classname: "path_corner", targetname: "b", origin: "400 0 100", target: "a", wait: "1", speed: "400" },
    );
    const [train] = world.all("func_train");
    world.tick();
    expect(at(train)).toEqual([200, 0, 100]);
    put(world, 200, 0, 124.125);
    world.tick();
    const offset = world.player.position.clone().sub(train.position);
    run(world, 2.5);
    expect(world.player.position.clone().sub(train.position).distanceTo(offset)).toBeLessThan(1e-6);
    expect([train.state, at(train)]).toEqual(["waiting", [400, 0, 100]]);
    run(world, 0.75);
    expect(at(train)[0]).toBeCloseTo(287, -1);
  });

  it("brushes spin, bob and swing at Quake's rates", async () => {
    const brush = { box: [-8, -8, -96, 8, 8, 0], origin: "500 0 300" };
    const names = ["func_rotating", "func_bobbing", "func_pendulum"];
    const world = await build(...names.map((classname) => ({ classname, ...brush })));
    const [rotating, bobbing, pendulum] = names.map((name) => world.all(name)[0]);
    run(world, 1);
    expect(rotating.yaw).toBeCloseTo((100 * Math.PI) / 180);
    expect(at(bobbing)).toEqual([500, 0, 332]);
    expect(pendulum.pitch).toBeCloseTo((Math.PI / 6) * Math.sin(Math.sqrt(800 / (3 * 96))));
  });

  it("a static brush blocks until it is hidden", async () => {
    const world = await build({ classname: "func_static", targetname: "wall", box: [64, -64, 0, 80, 64, 128] });
    run(world, 1, { moveY: 1 });
    expect(at(world.player)[0]).toBe(49);
    world.find("wall").send("toggle");
    run(world, 1, { moveY: 1 });
    expect(at(world.player)[0]).toBeGreaterThan(200);
  });
});

describe("triggers and targets", () => {
  const box = [-32, -32, 0, 32, 32, 48];

  it.each([
    [{}, 4],
    [{ wait: "-1" }, 1],
  ])("trigger_multiple with %j fires %i times in two seconds", async (keys, times) => {
    const world = await build({ classname: "trigger_multiple", box, target: "count", ...keys }, counter);
    run(world, 1.9);
    expect(count(world)).toBe(times);
  });

  it.each([
    ["0", 50],
    ["16", 95],
    ["1", 100],
  ])("trigger_hurt with flags %s leaves %i health after a second", async (spawnflags, health) => {
    const world = await build({ classname: "trigger_hurt", box, spawnflags });
    run(world, 0.95);
    expect(world.player.data.health).toBe(health);
  });

  it("a jump pad's throw peaks at its target", async () => {
    const world = await build(
      { classname: "trigger_push", box: [-16, -16, 20, 16, 16, 28], target: "top" },
      { classname: "target_position", targetname: "top", origin: "300 200 300" },
    );
    run(world, 0.1);
    while (world.player.velocity.y > 0) world.tick();
    expect(world.player.position.distanceTo(toWorld(300, 200, 332))).toBeLessThan(0.25);
  });

  it("a teleporter sends the player out along the destination's angle", async () => {
    const world = await build(
      { classname: "trigger_teleport", box, target: "exit" },
      { classname: "misc_teleporter_dest", targetname: "exit", origin: "500 500 24", angle: "90" },
    );
    world.tick();
    expect(at(world.player)).toEqual([500, 500, 25]);
    expect(toMap(world.player.velocity).distanceTo(new Vector3(0, 400, 0))).toBeLessThan(1e-6);
  });

  it("target_teleporter, target_push and target_kill act on whoever set them off", async () => {
    const world = await build(
      { classname: "trigger_multiple", box, target: "away" },
      { classname: "target_teleporter", targetname: "away", origin: "500 0 24" },
      { classname: "trigger_multiple", box: [468, -32, 0, 600, 32, 48], target: "up" },
      { classname: "target_push", targetname: "up", angle: "-1" },
      { classname: "trigger_multiple", box: [400, -99, 300, 700, 99, 400], target: "end" },
      { classname: "target_kill", targetname: "end" },
    );
    run(world, 0.6);
    expect(world.player.state).toBe("dead");
  });

  it("trigger_always starts a timer, whose random relay picks one target each time", async () => {
    const world = await build(
      { classname: "trigger_always", target: "timer" },
      { classname: "func_timer", targetname: "timer", wait: "0.1", target: "relay" },
      { classname: "target_relay", targetname: "relay", spawnflags: "4", target: "count" },
      counter,
      counter,
    );
    run(world, 2.3);
    const [first, second] = world.named("count").map(({ data }) => data.value);
    expect([first + second, first > 0, second > 0]).toEqual([20, true, true]);
  });

  it("a random relay keeps to its wires' delays", async () => {
    const world = await build({ classname: "target_relay", targetname: "relay", spawnflags: "4" }, counter, counter);
    const [relay, counters] = [world.find("relay"), world.named("count")];
    const total = () => counters[0].data.value + counters[1].data.value;
    for (const each of counters) world.manager.connect(relay, "fired", each, "add", { delay: 1 });
    relay.send("fire");
    run(world, 59 / 60);
    expect(total()).toBe(0);
    run(world, 1 / 60);
    expect(total()).toBe(1);
  });

  it("a speaker plays once, by itself or in a loop", async () => {
    const speaker = { classname: "target_speaker", noise: "sound/hum" };
    const world = await build({ ...speaker, wait: "1" }, { ...speaker, targetname: "loop", spawnflags: "2" });
    const sounds = heard(world, "sound");
    world.find("loop").send("play");
    run(world, 2);
    expect(sounds.map(({ path }) => path)).toEqual(["sound/hum.wav", "sound/hum.wav"]);
    expect(world.find("loop").state).toBe("looping");
  });

  it("a toggle opens and closes a gate in front of a counter", async () => {
    const world = await build(
      { classname: "logic_toggle", targetname: "switch", on: "gate.open", off: "gate.close" },
      { classname: "logic_gate", targetname: "gate", target: "count" },
      { ...counter, target: "door" },
      { ...door, targetname: "door" },
    );
    const counts = [0, 1, 2, 3].map(() => {
      world.find("gate").send("fire");
      world.find("switch").send("toggle");
      return [count(world), world.find("door").state];
    });
    expect(counts.join(" ")).toBe("0,closed 1,closed 1,closed 2,opening");
  });
});

describe("a pickup", () => {
  it("falls to the floor unless it is suspended", async () => {
    const shard = { classname: "item_armor_shard", origin: "300 0 200" };
    const world = await build(shard, { ...shard, spawnflags: "1" });
    world.tick();
    expect(world.all("item_armor_shard").map((item) => at(item)[2])).toEqual([15, 200]);
  });

  it("heals only the hurt, fires, and comes back", async () => {
    const world = await build({ classname: "item_health", origin: "0 0 16", wait: "2", target: "count" }, counter);
    const [item] = world.all("item_health");
    run(world, 0.1);
    expect(item.visible).toBe(true);
    world.damage(world.player, 40);
    run(world, 1);
    expect([world.player.data.health, item.visible, count(world)]).toEqual([85, false, 1]);
    run(world, 1.1);
    expect([world.player.data.health, count(world)]).toEqual([100, 2]);
  });

  it("tells the game what was taken, and by whom", async () => {
    const world = await build({ classname: "ammo_rockets", origin: "0 0 16", wait: "-1" });
    const news = heard(world, "announce");
    run(world, 60);
    expect(news).toHaveLength(1);
    expect(news[0].value).toMatchObject({ item: "ammo_rockets", kind: "ammo", count: 5 });
    expect(news[0].value.player).toBe(world.player);
  });

  it("of a team shows one at a time", async () => {
    const item = { origin: "300 0 16", team: "prize" };
    const world = await build({ classname: "item_quad", ...item }, { classname: "item_haste", ...item });
    world.tick();
    expect(["item_quad", "item_haste"].map((name) => world.all(name)[0].visible)).toEqual([true, false]);
  });

  it("is left out where the map keeps it for team games", async () => {
    const item = { classname: "item_quad", origin: "300 0 16" };
    const world = await build(
      { ...item, notfree: "1" },
      { ...item, gametype: "ctf dom" },
      { ...item, gametype: "ffa" },
    );
    expect(world.all("item_quad")).toHaveLength(1);
  });
});

it("target_give hands all the pickups of a name to whoever set it off", async () => {
  const world = await build(
    { classname: "trigger_multiple", box: [100, -32, 0, 164, 32, 64], wait: "-1", target: "give" },
    { classname: "target_give", targetname: "give", target: "gifts" },
    { classname: "item_health", targetname: "gifts", origin: "500 0 20", count: "10" },
    { classname: "weapon_railgun", targetname: "gifts", origin: "600 0 20" },
  );
  const announced = heard(world, "announce");
  world.player.data.health = 50;
  put(world, 132, 0);
  run(world, 1);
  expect(announced.map(({ value }) => value.item)).toEqual(["item_health", "weapon_railgun"]);
  expect([world.player.data.health, world.named("gifts").some(({ visible }) => visible)]).toEqual([60, false]);
});

describe("the worldspawn's gravity", () => {
  function openWith(gravity, ...entities) {
    const hall = plan(entities);
    return open(levelBytes({ ...hall, entities: [{ classname: "worldspawn", gravity }, ...hall.entities] }));
  }

  it("sets how fast things fall", async () => {
    const world = await openWith("200");
    put(world, 0, 0, 400);
    run(world, 1);
    expect([world.gravity, at(world.player)[2]]).toEqual([6.25, 300]);
  });

  it("is allowed for by jump pads", async () => {
    const pad = { classname: "trigger_push", box: [-32, -32, 0, 32, 32, 8], target: "top" };
    const world = await openWith("200", pad, { classname: "target_position", targetname: "top", origin: "300 0 200" });
    run(world, 0.1);
    while (world.player.velocity.y > 0) world.tick();
    expect(toMap(world.player.position).distanceTo(new Vector3(300, 0, 232))).toBeLessThan(4);
  });

  it.each(["0", "-5", "heavy"])("is a warning if it is %s", async (gravity) => {
    const world = await openWith(gravity);
    expect([world.gravity, world.warnings.map(({ code }) => code)]).toEqual([25, ["bad-map-key"]]);
  });
});
