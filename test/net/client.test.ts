import { Euler, Vector3 } from "three";
import { describe, expect, it } from "vitest";
import { t } from "../../src/components/types/t.js";
import { Random } from "../../src/core/random.js";
import { toWorld } from "../../src/level/map-units.js";
import { encodePacket } from "../../src/net/protocol.js";
import { openFiles } from "../../src/node/open-files.js";
import { Player } from "../../src/stock/player.js";
import { defineEntity } from "../../src/world/define-entity.js";
import { placementOf } from "../../src/world/entity-handle.js";
import { steerPlayer } from "../../src/world/steer-player.js";
import { hall, simulateNet } from "../support/simulated-net.js";

const AHEAD = { moveY: 1 };
const lift = { classname: "func_plat", height: "256", wait: "-1", box: [150, -128, 248, 406, 128, 264] };
const train = (to, speed, wait) => [
  { classname: "func_train", target: "near", speed: `${speed}`, box: [-128, 300, 0, 128, 556, 16] },
  { classname: "path_corner", targetname: "near", target: "far", origin: "0 0 0", wait: `${wait}` },
  { classname: "path_corner", targetname: "far", target: "near", origin: to, wait: `${wait}` },
];
const body = (Player as any).traits.body;

/** The way that a view draws an entity going in the last tick. */
const stride = (entity) => entity.position.distanceTo(placementOf(entity).previous.position);
const feet = (entity) => entity.bounds().min.y;
const top = (entity) => entity.bounds().max.y;

async function alone(entities: any[] = [], options = {}) {
  const net = await simulateNet(entities, options);
  return { net, ...(await net.join()) };
}

describe("prediction, with 100 ms of delay and 30 ms of jitter each way", () => {
  it("answers on the next tick, long before the host does", async () => {
    const { net, client, seat } = await alone();
    const [start, { yaw }] = [client.player.position.clone(), client.player];
    net.step({ ...AHEAD, turnYaw: 0.25 });
    expect(client.player.position.x).toBeGreaterThan(start.x);
    expect(client.player.yaw).toBeCloseTo(yaw + 0.25, 9);
    expect(seat.player.position).toEqual(start);
    expect(client.stats.latency).toBeGreaterThan(0.2);
    expect(client.stats.latency).toBeLessThan(0.36);
  });

  it.each([1, 2, 3])("needs no correction for running, jumping and crouching (seed %i)", async (seed) => {
    const { net, client, seat } = await alone([], { seed });
    const random = new Random(seed);
    const [predicted, played] = [new Set(), new Set()];
    net.host.world.on("tick", () => played.add(seat.player.position.toArray().join()));
    for (let turn = 0; turn < 40; turn++) {
      const down = random.pick([[], [], ["jump"], ["crouch"]]);
      const input = { moveX: random.pick([-1, 0, 1]), moveY: 1, turnYaw: random.next() / 10 - 0.05, down };
      for (let tick = 0; tick < 15; tick++) {
        net.step(input);
        predicted.add(client.player.position.toArray().join());
      }
    }
    net.run(30);
    expect(client.stats.corrections).toBe(0);
    expect(predicted.size).toBeGreaterThan(500);
    expect([...predicted].filter((place) => !played.has(place))).toEqual([]);
  });

  it("goes through a teleporter at once, and only once", async () => {
    const { net, client, seat } = await alone([
      { classname: "trigger_teleport", target: "exit", box: [200, -64, 0, 232, 64, 128] },
      { classname: "misc_teleporter_dest", targetname: "exit", origin: "-600 500 24", angle: "90" },
    ]);
    const { teleports } = placementOf(client.player);
    for (let tick = 0; tick < 100 && client.player.position.x >= 0; tick++) net.step(AHEAD);
    expect(seat.player.position.x).toBeGreaterThan(0);
    for (let tick = 0; tick < 90; tick++) {
      expect(stride(client.player)).toBeLessThan(0.25);
      expect(placementOf(client.player).teleports).toBe(teleports + 1);
      net.step();
    }
    expect(client.stats.corrections).toBe(0);
    expect(client.player.position).toEqual(seat.player.position);
  });

  it("flies from a jump pad, and hears it once", async () => {
    const { net, client, seat } = await alone([
      { classname: "trigger_push", target: "top", box: [200, -64, 0, 264, 64, 16] },
      { classname: "target_position", targetname: "top", origin: "500 0 300" },
    ]);
    const [heard, made]: any[] = [[], []];
    client.world.on("sound", ({ path }) => heard.push(path));
    net.host.world.on("sound", ({ path }) => made.push(path));
    for (let tick = 0; tick < 100 && client.player.onGround; tick++) net.step(AHEAD);
    expect(seat.player.onGround).toBe(true);
    net.run(180);
    expect(client.player.position.x).toBeGreaterThan(500 / 32);
    expect(client.stats.corrections).toBe(0);
    expect(heard).toEqual(made);
  });

  it("starts a lift and rides it, feet on the deck", async () => {
    const { net, client, seat } = await alone([lift]);
    const [deck] = client.world.all("func_plat");
    for (let tick = 0; tick < 100 && deck.is("down"); tick++) net.step(AHEAD);
    expect(deck.state).toBe("rising");
    expect(net.host.world.all("func_plat")[0].state).toBe("down");
    for (let tick = 0; tick < 120; tick++) {
      net.step({ turnYaw: 0.01 });
      expect(feet(client.player) - top(deck)).toBeCloseTo(0, 1);
    }
    expect(feet(seat.player)).toBeCloseTo(264 / 32, 1);
    expect(client.stats.corrections).toBe(0);
  });

  it("rides a lift standing quite still", async () => {
    const { net, client } = await alone([lift]);
    const [deck] = client.world.all("func_plat");
    for (let tick = 0; tick < 100 && deck.is("down"); tick++) net.step(AHEAD);
    net.run(120);
    expect(client.stats.corrections).toBe(0);
  });

  it("runs through a door that opens for it", async () => {
    const { net, client } = await alone([{ classname: "func_door", angle: "90", box: [400, -64, 0, 416, 64, 128] }]);
    net.run(130, AHEAD);
    expect(client.player.position.x).toBeGreaterThan(500 / 32);
    expect(client.stats.corrections).toBe(0);
  });

  it("presses a button by walking into it", async () => {
    const { net, client } = await alone([{ classname: "func_button", wait: "-1", box: [200, -64, 0, 232, 64, 128] }]);
    net.run(120, AHEAD);
    expect(client.player.position.x).toBeGreaterThan(200 / 32);
    expect(client.stats.corrections).toBe(0);
  });

  const bobbing = { classname: "func_bobbing", height: "32", box: [-128, 300, 60, 128, 556, 76] };
  const rotating = { classname: "func_rotating", speed: "30", box: [-700, -700, 100, 700, 700, 116] };
  it.each([
    { mover: bobbing, turnYaw: 0.01 },
    { mover: bobbing, turnYaw: 0 },
    { mover: rotating, turnYaw: 0.01 },
    { mover: rotating, turnYaw: 0 },
  ])("rides a $mover.classname, turning by $turnYaw", async ({ mover, turnYaw }) => {
    const { net, client, seat } = await alone([mover]);
    seat.player.teleport(toWorld(0, 420, 150));
    net.run(90, { turnYaw });
    const { corrections } = client.stats;
    net.run(300, { turnYaw });
    expect(client.player.onGround).toBe(true);
    expect(feet(client.player)).toBeGreaterThan(1);
    expect(client.stats.corrections).toBe(corrections);
  });

  it("counts nothing twice, although it plays each tick many times", async () => {
    const Target = defineEntity({ name: "target", states: ["whole", "struck"], data: { hits: t.vector(t.integer()) } });
    const Counter = defineEntity({
      name: "player",
      body,
      data: { shots: t.integer() },
      tick(self, step) {
        steerPlayer(self, step);
        if (!self.input.pressed.includes("fire")) return;
        self.data.shots++;
        self.world.values.shots = Number(self.world.values.shots ?? 0) + 1;
        const target = self.world.find("target", Target)!;
        target.data.hits.push(self.data.shots);
        target.enter("struck");
        self.world.announce("bang");
      },
    });
    const { net, client } = await alone([{ classname: "target", targetname: "target" }], {
      entities: [Counter, Target],
    });
    const target = client.world.find("target");
    let bangs = 0;
    client.world.on("announce", () => bangs++);
    net.step({ pressed: ["fire"] });
    for (let tick = 0; tick < 40; tick++) {
      expect(client.player.data.shots).toBe(1);
      expect([target.state, target.data.hits]).toEqual(bangs ? ["struck", [1]] : ["whole", []]);
      net.step();
    }
    expect([bangs, client.world.values.shots]).toEqual([1, 1]);
  });
});

describe("timers", () => {
  const Booster = defineEntity({
    name: "player",
    body,
    data: { bounces: t.integer() },
    inputs: { wind: t.signal(), count: t.signal() },
    on: {
      wind: (self) => self.after(1, "bounce"),
      count: (self) => {
        self.data.bounces++;
      },
    },
    timers: {
      cool() {},
      bounce(self) {
        self.velocity.y = 6;
        self.send("count");
        self.world.announce("bounced");
      },
    },
    tick(self, step) {
      const { down } = self.input;
      if (down.includes("boost") && self.remaining("cool") === undefined) {
        self.velocity.y = 8;
        self.after(2, "cool");
      }
      if (down.includes("arm")) self.after(0.1, "bounce");
      if (down.includes("disarm")) self.cancel("bounce");
      steerPlayer(self, step);
    },
  });

  it("keep a cooldown, which the page can read", async () => {
    const { net, client } = await alone([], { entities: [Booster] });
    for (let tick = 0; tick < 300; tick++) {
      net.step({ down: ["boost"] });
      expect(client.player.remaining("cool")).toBeCloseTo(2 - (tick % 120) / 60, 9);
    }
    expect(client.stats.corrections).toBe(0);
  });

  it("run once and on time, whoever set them, unless they are cancelled", async () => {
    const { net, client, seat } = await alone([], { entities: [Booster] });
    let heard = 0;
    client.world.on("announce", () => heard++);
    net.step({ down: ["arm"] });
    net.run(6, AHEAD);
    expect([client.player.data.bounces, seat.player.data.bounces]).toEqual([1, 0]);
    net.run(60, AHEAD);
    net.step({ down: ["arm"] });
    net.step({ down: ["disarm"] });
    seat.player.send("wind");
    net.run(30, { turnYaw: 0.01 });
    seat.player.send("wind");
    net.run(150, { turnYaw: 0.01 });
    expect([client.player.data.bounces, heard, client.stats.corrections]).toEqual([2, 2, 0]);
  });

  it("of other players stay on the host", async () => {
    const { net } = await alone([], { entities: [Booster] });
    const { client } = await net.join();
    net.run(40, { down: ["boost"] });
    expect(client.world.players[1].remaining("cool")).toBeUndefined();
  });

  it("send a train off from its stops", async () => {
    const { net, client, seat } = await alone(train("0 0 200", 200, 1));
    seat.player.teleport(toWorld(0, 420, 41));
    net.run(60, { turnYaw: 0.01 });
    const { corrections } = client.stats;
    net.run(300, { turnYaw: 0.01 });
    expect(client.stats.corrections).toBe(corrections);
  });
});

describe("a shot at the middle of a rider, as the page shows it", () => {
  const JUMP = { down: ["jump"], pressed: ["jump"] };
  it.each([
    { ride: "a fast lift", to: "0 0 500", input: {} },
    { ride: "a fast train", to: "700 0 0", input: {} },
    { ride: "a train, jumping", to: "700 0 0", input: JUMP, speed: 150 },
    { ride: "a train, landing between two snapshots", to: "700 0 0", input: JUMP, speed: 150, firstJump: 1 },
    {
      ride: "a lift, jumping, unless its deck hides them",
      to: "0 0 500",
      input: JUMP,
      speed: 100,
      firstJump: 1,
      hides: true,
    },
    { ride: "the shooter's own train", to: "700 0 0", input: {}, isAboard: true },
    {
      ride: "a lift, unless more than the deck's rim is in the way",
      to: "0 0 600",
      input: {},
      speed: 200,
      isBelow: true,
    },
  ])("hits on $ride", async ({ to, input, speed = 500, isAboard, isBelow, firstJump = 0, hides = isBelow }) => {
    const [hits, clear, clearOfRim]: boolean[][] = [[], [], []];
    const Shooter = defineEntity({
      name: "player",
      body,
      tick(self, step) {
        steerPlayer(self, step);
        if (self.world !== net.host.world || !self.input.pressed.includes("fire")) return;
        const end = new Vector3(0, 0, -100).applyEuler(new Euler(self.pitch, self.yaw, 0, "YXZ")).add(self.eye());
        hits.push(self.world.traceRay(self.eye(), end, { ignore: self }).entity === target.player);
      },
    });
    const net = await simulateNet(train(to, speed, 0.5), { entities: [Shooter] });
    const { client, seat } = await net.join();
    const { seat: target } = await net.join();
    const deck = net.host.world.all("func_train")[0].position;
    target.player.teleport(toWorld(0, 320, 41).add(deck));
    seat.player.teleport(isAboard ? toWorld(0, 530, 41).add(deck) : toWorld(0, isBelow ? 900 : -900, 25));
    net.run(60, { turnYaw: 0.01 });
    for (let tick = 0; tick < 240; tick++) {
      const { player } = client;
      const way = client.world.players[1].bounds().getCenter(new Vector3()).sub(player.eye());
      const beyond = player.eye().addScaledVector(way, 2);
      const isClear = () => client.world.traceRay(player.eye(), beyond, { ignore: player }).entity?.type === "player";
      clear.push(isClear());
      // A rising deck is shown ahead of its riders by less than 0.4 seconds of its travel.
      const shown = client.world.all("func_train")[0].position;
      const height = shown.y;
      shown.y -= (speed / 32) * 0.4;
      clearOfRim.push(isClear());
      shown.y = height;
      const turnYaw = Math.atan2(-way.x, -way.z) - player.yaw;
      const turnPitch = Math.atan2(way.y, Math.hypot(way.x, way.z)) - player.pitch;
      net.step({ turnYaw, turnPitch, pressed: ["fire"] }, tick % 90 === firstJump ? input : {});
    }
    expect(hits.length).toBeGreaterThan(200);
    expect(hits).toEqual(hits.map((hit, tick) => clear[tick] || (hit && clearOfRim[tick])));
    expect([hits.includes(true), hits.includes(false)]).toEqual([true, Boolean(hides)]);
  });
});

describe("correction", () => {
  it("slides to where the host has put the player", async () => {
    const { net, client, seat } = await alone();
    seat.player.position.x += 1;
    for (let tick = 0; tick < 90; tick++) {
      const before = client.player.position.clone();
      net.step();
      expect(placementOf(client.player).previous.position).toEqual(before);
      expect(stride(client.player)).toBeLessThan(0.2);
    }
    expect(client.stats.corrections).toBe(1);
    expect(client.player.position).toEqual(seat.player.position);
  });

  it("keeps a rider on a train that leaves unforeseen", async () => {
    const { net, client, seat } = await alone(train("0 0 200", 200, -1));
    const [car] = client.world.all("func_train");
    seat.player.teleport(toWorld(0, 420, 41));
    net.run(40);
    const heights: number[] = [];
    for (let tick = 0; tick < 240; tick++) {
      net.step();
      if (tick % 100 === 0) net.host.world.all("func_train")[0].send("start");
      heights.push(top(car));
      expect(feet(client.player) - top(car)).toBeCloseTo(0, 1);
      expect(stride(client.player)).toBeLessThan(0.4);
    }
    expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(6);
  });

  it("cuts where the host has teleported the player, however near", async () => {
    const { net, client, seat } = await alone();
    seat.player.teleport(toWorld(40, 0, 24.125));
    for (let tick = 0; tick < 40; tick++) {
      net.step();
      expect([0, 40 / 32]).toContain(client.player.position.x);
      expect(stride(client.player)).toBeLessThan(0.01);
    }
    expect(client.player.position.x).toBe(40 / 32);
  });

  it("stops in a long stall, and recovers from it", async () => {
    const { net, client, seat } = await alone();
    net.stalled = true;
    net.run(180, AHEAD);
    expect(stride(client.player)).toBe(0);
    net.stalled = false;
    net.run(400);
    expect(client.player.position).toEqual(seat.player.position);
    expect(client.stats.latency).toBeLessThan(0.4);
    expect(net.host.world.ticks - client.world.ticks).toBeLessThan(13);
  });
});

describe("others", () => {
  async function pair(entities: any[] = []) {
    const net = await simulateNet(entities);
    const { seat } = await net.join();
    const { client } = await net.join();
    return { net, client, source: seat.player, seen: client.world.players.find(({ id }) => id === seat.player.id) };
  }

  it("are never taken for the local player", async () => {
    const { client, seen } = await pair();
    expect(client.world.players).toEqual([client.player, seen]);
    expect(client.world.player).toBe(client.player);
  });

  it("move evenly, a little in the past", async () => {
    const { net, source, seen } = await pair();
    net.run(120);
    net.run(60, AHEAD);
    for (let tick = 0; tick < 110; tick++) {
      net.step(AHEAD);
      expect(Math.abs(stride(seen) / (10 / 60) - 1)).toBeLessThan(0.12);
      expect((source.position.x - seen.position.x) / 10).toBeGreaterThan(0.1);
      expect((source.position.x - seen.position.x) / 10).toBeLessThan(0.2);
    }
  });

  it("are not drawn on the way of a teleport", async () => {
    const { net, source, seen } = await pair();
    source.teleport(toWorld(320, 0, 24.125));
    for (let tick = 0; tick < 30; tick++) {
      net.step();
      expect(stride(seen)).toBeLessThan(0.01);
    }
    expect(seen.position.x).toBeCloseTo(10, 2);
  });

  it("keep their feet on a lift", async () => {
    const { net, client, seen } = await pair([lift]);
    const [deck] = client.world.all("func_plat");
    net.run(48, AHEAD);
    net.run(25);
    for (let tick = 0; tick < 100; tick++) {
      net.step();
      expect(feet(seen) - top(deck)).toBeCloseTo(0, 1);
    }
    expect(top(deck)).toBeCloseTo(264 / 32, 2);
  });
});

describe("a client", () => {
  it("follows a change of level, and hears the last of the old one", async () => {
    const { net, client } = await alone();
    const told: any[] = [];
    client.world.on("announce", ({ name }) => told.push(name));
    client.on("loading", (map) => told.push(map));
    client.on("world", (world) => told.push(world.players.length));
    const next = await net.open("maps/next.bsp");
    net.host.world.announce("won");
    net.run(2);
    net.host.changeLevel(next);
    await net.until(() => client.world.level.path === "maps/next.bsp");
    expect(told).toEqual(["won", "maps/next.bsp", 1]);
    net.run(60, AHEAD);
    expect(next.player.position.x).toBeGreaterThan(4);
    expect(client.stats.corrections).toBe(0);
  });

  it("comes back to its player on a new link", async () => {
    const { net, client, seat } = await alone();
    const { world, player } = client;
    net.run(30, AHEAD);
    client.suspend();
    net.host.suspend(seat);
    net.run(30, AHEAD);
    const { clientEnd, hostEnd } = net.link();
    client.resume(clientEnd);
    net.host.resume(seat, hostEnd);
    await net.until(() => client.world !== world);
    net.run(30, AHEAD);
    net.run(90);
    expect(client.player.id).toBe(player.id);
    expect(client.player.position).toEqual(seat.player.position);
  });

  it.each([0, 40])("sends again what a broken link lost, once each and in order (%i more)", async (more) => {
    const { net, client, seat } = await alone([], { messages: { chat: t.string() } });
    const heard: string[] = [];
    client.on("message", ({ value }) => heard.push(value));
    client.send("chat", "before");
    net.run(30);
    client.send("chat", "on a dead line");
    client.suspend();
    net.host.suspend(seat);
    const typed = Array.from({ length: 1 + more }, (_, index) => `while away ${index}`);
    for (const text of typed) client.send("chat", text);
    const { clientEnd, hostEnd } = net.link();
    client.resume(clientEnd);
    net.host.resume(seat, hostEnd);
    client.on("loading", () => client.send("chat", "after"));
    net.run(60);
    expect(heard).toEqual(["before", ...["on a dead line", ...typed].slice(-30), "after"]);
  });

  it("keeps up while it is not ticked, as in a hidden page", async () => {
    const { net, client } = await alone();
    const tick = client.tick;
    client.tick = () => {};
    net.run(600);
    expect(net.host.world.ticks - client.world.ticks).toBeLessThan(75);
    client.tick = tick;
    net.run(240);
    expect(net.host.world.ticks - client.world.ticks).toBeLessThan(13);
  });

  it("ends at a packet that it cannot read", async () => {
    const { net, client, ends } = await alone();
    const { clientEnd, hostEnd } = net.link();
    client.resume(clientEnd);
    hostEnd.onMessage(() => {});
    const bytes = new Uint8Array([255, 255, 255]);
    hostEnd.send(encodePacket({ kind: "snapshot", tick: 999, ack: 0, queued: 0, player: 1, bytes }));
    net.run(20);
    expect([client.closed, ends.length]).toEqual([true, 1]);
  });

  it("passes typed messages, with their sender", async () => {
    const { net, client } = await alone([], { messages: { chat: t.string() } });
    const heard: any[] = [];
    client.on("message", ({ name, value, from }) => heard.push([name, value, from.name]));
    client.send("chat", "<b>hello</b>");
    expect(() => client.send("chat", 3)).toThrow(expect.objectContaining({ code: "bad-value" }));
    net.run(30);
    expect(heard).toEqual([["chat", "<b>hello</b>", "guest 1"]]);
  });

  it("is told that its map or definitions differ, or that it lacks the map", async () => {
    const net = await simulateNet();
    const endOf = async (options) => (await net.join(options)).ends.map(({ code }) => code).join();
    expect(await endOf({ files: await openFiles([{ "maps/test.bsp": hall([lift]) }]) })).toBe("map-mismatch");
    expect(await endOf({ entities: [defineEntity({ name: "extra" })] })).toBe("definitions-mismatch");
    expect(await endOf({ files: await openFiles([{ "readme.txt": "" }]) })).toMatch(/missing|not-found/);
  });
});
