import { Contents, continueWorld, defineComposite, defineEntity, defineEvent, defineSystem, hashWorld } from "guff";
import { loadWorld, Player, playReplay, Recorder, saveWorld, t } from "guff";
import { loadLevel, openFiles } from "guff/quake3";
import { expect, test } from "vitest";
import { partLevel } from "../support/mirror.js";
import { hall, simulateNet } from "../support/simulated-net.js";
import { at, cube, hallWorld, run, withCode } from "../support/worlds.js";

const Gust = defineEvent("gust", t.double());

function defineWeather({ version = 1, ...spec } = {}) {
  return defineSystem({
    name: "weather",
    events: [Gust],
    start(world, { on, keep }) {
      const state = { wind: world.random.next(), restoredFrom: 0 };
      world.values.storms = 0;
      on("move", () => {
        state.wind += world.random.next();
        if (world.ticks % 10 === 0) world.emit(Gust, ++world.values.storms);
      });
      keep({
        version,
        capture: () => new Uint8Array(Float64Array.of(state.wind).buffer),
        restore: (bytes, from) => Object.assign(state, { wind: new Float64Array(bytes.buffer)[0], restoredFrom: from }),
      });
      return state;
    },
    ...spec,
  });
}

const weather = defineWeather();
const using = (...systems) => [defineEntity({ name: "user", systems })];
const openHall = () => openFiles([{ "maps/one.bsp": hall() }]);

test("a tick is begin, timers, tick handlers, move, touches and end, with needed systems first", async () => {
  const calls = [];
  const noting = (name, needs) =>
    defineSystem({
      name,
      needs,
      start(world, { on }) {
        for (const phase of ["end", "move", "begin"]) on(phase, () => calls.push(`${phase} ${name} ${world.ticks}`));
      },
    });
  const Pad = defineEntity({
    name: "pad",
    systems: [noting("b", [noting("a")])],
    body: { box: cube(2) },
    start: (self) => self.after(0, "ring"),
    timers: { ring: () => void calls.push("timer") },
    tick: () => void calls.push("tick"),
    touch: () => void calls.push("touch"),
  });
  (await hallWorld({ entities: [Pad], placed: [{ classname: "pad" }] })).tick();
  expect(calls.join()).toBe("begin a 1,begin b 1,timer,tick,move a 1,move b 1,touch,end a 1,end b 1");
});

test("a world with a system continues exactly from a save on any tick, and replays", async () => {
  const [files, entities] = [await openHall(), using(weather)];
  const straight = await loadWorld(files, "one", { entities, seed: 4 });
  const recorder = new Recorder();
  recorder.follow(straight);
  let hopping = await loadWorld(files, "one", { entities, seed: 4 });
  for (let tick = 0; tick < 25; tick++) {
    hopping = await continueWorld(files, await saveWorld(hopping), { entities });
    for (const world of [straight, hopping]) world.tick();
    expect(hashWorld(hopping)).toBe(hashWorld(straight));
  }
  expect([hopping.system(weather).wind, hopping.values]).toEqual([straight.system(weather).wind, { storms: 2 }]);
  expect(await playReplay(files, recorder.bytes(), { entities })).toMatchObject({
    ticks: 25,
    firstDifference: undefined,
  });

  straight.system(weather).wind++;
  expect(hashWorld(straight)).not.toBe(hashWorld(hopping));
});

test("a save asked for in a phase waits for the end of the tick", async () => {
  const savings = [];
  const saver = defineSystem({
    name: "saver",
    start: (world, { on }) => on("begin", () => savings.push(saveWorld(world))),
  });
  const [files, entities] = [await openHall(), using(weather, saver)];
  const world = await loadWorld(files, "one", { entities });
  world.tick({ moveY: 1 });
  expect(hashWorld(await continueWorld(files, await savings[0], { entities }))).toBe(hashWorld(world));
});

test("state migrates by version, is kept while its system is missing, and is refused if it is newer", async () => {
  const files = await openHall();
  const world = await loadWorld(files, "one", { entities: using(weather) });
  run(world, 3);
  const without = await continueWorld(files, await saveWorld(world));
  expect(without.warnings).toEqual([{ code: "unknown-system", message: expect.stringContaining('"weather"') }]);

  const newer = defineWeather({ version: 2 });
  const back = await continueWorld(files, await saveWorld(without), { entities: using(newer) });
  expect(back.system(newer)).toEqual({ wind: world.system(weather).wind, restoredFrom: 1 });
  const refusal = continueWorld(files, await saveWorld(back), { entities: using(weather) });
  await expect(refusal).rejects.toThrow(withCode("newer-version"));
});

test("prepare runs once for a level, again after a failure, and its scope ends with each world", async () => {
  let [prepared, ended] = [0, 0];
  const clouds = defineSystem({
    name: "clouds",
    async prepare(level) {
      if (++prepared === 1) throw new Error("no line");
      return { path: level.path };
    },
    start(_, { shared, scope }) {
      scope.defer(() => ended++);
      return shared;
    },
  });
  const entities = [defineComposite({ name: "group", parts: { inner: using(clouds)[0] } })];
  const files = await openHall();
  await expect(loadWorld(files, "one", { entities })).rejects.toThrow("clouds could not prepare maps/one.bsp: no line");
  const worlds = await Promise.all([1, 2].map(() => loadWorld(files, "one", { entities })));
  worlds.push(await continueWorld(files, await saveWorld(worlds[0]), { entities }));
  expect([prepared, new Set(worlds.map((world) => world.system(clouds))).size]).toEqual([2, 1]);
  for (const world of worlds) world.dispose();
  expect(ended).toBe(3);

  await files.mount([{ "maps/one.bsp": hall([{ classname: "target_position" }]) }]);
  expect((await loadWorld(files, "one", { entities })).all("target_position")).toHaveLength(1);
  expect(prepared).toBe(3);
});

test("a collider stops traces and walkers", async () => {
  const ice = defineSystem({
    name: "ice",
    start: (_, { addCollider }) =>
      addCollider({
        trace({ from, to, box }, result) {
          const [above, finallyAbove] = [from.y + box.min.y - 2, to.y + box.min.y - 2];
          if (above < 0 || finallyAbove >= 0.002) return;
          result.fraction = Math.max(0, (above - 0.004) / (above - finallyAbove) || 0);
          result.normal.set(0, 1, 0);
          result.contents = Contents.solid;
        },
        contentsAt: ({ y }) => (y < 2 ? Contents.water : 0),
      }),
  });
  const world = await hallWorld({ entities: using(ice) });
  world.player.teleport(at(0, 5, 0));
  run(world, 60, { moveY: 1 });
  expect(world.player.onGround).toBe(true);
  expect(world.player.bounds().min.y).toBeCloseTo(2, 1);
  expect(world.player.position.x).toBeGreaterThan(4);
  expect(world.traceRay(at(-9, 4, 0), at(-9, 0, 0)).point.y).toBeCloseTo(2, 1);
  expect(world.contentsAt(at(0, 1, 0))).toBe(Contents.water);
});

test("a system adds a kind of level, which its extension picks", async () => {
  const inner = await loadLevel(await openHall(), "one");
  const read = ({ path, bytes }) => Object.create(inner, { path: { value: path }, hash: { value: String(bytes) } });
  const kind = { extensions: [".vox"], read: (file) => bind(read(file), inner) };
  const entities = using(defineSystem({ name: "voxels", levelKinds: [kind] }));
  const files = await openFiles([{ "maps/cave.vox": Uint8Array.of(7) }]);
  const world = await loadWorld(files, "cave", { entities });
  run(world, 5, { moveY: 1 });
  expect([world.level.path, world.level.hash]).toEqual(["maps/cave.vox", "7"]);
  expect(hashWorld(await continueWorld(files, await saveWorld(world), { entities }))).toBe(hashWorld(world));
  await expect(loadWorld(files, "cave")).rejects.toThrow(withCode("file-not-found"));
});

function bind(level, inner) {
  for (const method of ["traceBox", "contentsAt", "clusterAt", "model"]) level[method] = inner[method].bind(inner);
  return level;
}

test.each([
  [/spawned or removed something/, { start: (world) => void world.spawn("target_position") }],
  [
    /may call keep only once/,
    { start: (_, { keep }) => [1, 2].map(() => keep({ version: 1, capture() {}, restore() {} })) },
  ],
  [/"mvoe". Did you mean "move"/, { start: (_, { on }) => on("mvoe", () => {}) }],
  [/not an async one/, { start: (_, { on }) => on("move", async () => {}) }],
  [/collider of faulty needs the function trace/, { start: (_, { addCollider }) => addCollider({ trac() {} }) }],
  [/"weather" is not in this world/, { start: (world) => world.system(weather) }],
  [/Two different systems are named "weather"/, { needs: [weather, defineWeather()] }],
  [/no event "gust"/, { start: (world) => world.emit(Gust, 1) }],
  [/The value of gust .*NaN/, { events: [Gust], start: (world) => world.emit(Gust, NaN) }],
  [/The value of gust must be a number/, { events: [Gust], start: (world) => world.emit(Gust, "1") }],
])("a misuse is named: %s", async (message, spec) => {
  await expect(hallWorld({ entities: using(defineSystem({ name: "faulty", ...spec })) })).rejects.toThrow(message);
});

test("clients mirror a system's state, and hear each event once though their player is predicted", async () => {
  const Shot = defineEvent("shot", t.struct("Shot", { by: t.entity(), wind: t.double() }));
  const Hero = defineEntity({
    name: "player",
    with: [Player],
    systems: [weather],
    events: [Shot],
    tick(self) {
      const state = self.world.system(weather);
      if (!self.input.pressed.includes("fire")) return;
      state.wind += 1000;
      self.world.emit(Shot, { by: self, wind: state.wind }, { at: self });
    },
  });
  const net = await simulateNet([], { entities: [Hero] });
  const clients = [(await net.join()).client, (await net.join()).client];
  const heard = clients.map(({ world }) => listen(world, Shot));
  const emitted = listen(net.host.world, Shot);
  net.step({ pressed: ["fire"] });
  net.run(40);

  for (const [index, { world }] of clients.entries()) {
    const shooter = world.manager.get(clients[0].player.id);
    expect(heard[index]).toHaveLength(1);
    const [{ value, at }] = heard[index];
    expect([value.wind, value.by === shooter, at === shooter]).toEqual([emitted[0].value.wind, true, true]);
    const lag = net.host.world.system(weather).wind - world.system(weather).wind;
    expect(lag).toBeGreaterThan(0);
    expect(lag).toBeLessThan(20);
  }
});

test("an event reaches those who may see or hear it, or only the player that it is for", async () => {
  const [Flash, Bang] = [defineEvent("flash"), defineEvent("bang", t.signal(), { reach: "hearing" })];
  const net = await simulateNet([], { entities: [defineEntity({ name: "user", events: [Flash, Bang] })] });
  const { world } = net.host;
  partLevel(world.level);
  const [west, east] = [await net.join(), await net.join()];
  west.seat.player.teleport(at(-30, 0.76, 30));
  east.seat.player.teleport(at(30, 0.76, 30));
  net.run(30);
  const heard = [west, east].flatMap(({ client }) => [listen(client.world, Flash), listen(client.world, Bang)]);

  for (const event of [Flash, Bang]) world.emit(event, undefined, { at: at(-30, 1, -30) });
  world.emit(Flash, undefined, { at: at(-30, 1, -29), to: east.seat.player });
  net.run(30);
  const places = heard.map((events) => events.map((event) => event.at.z));
  expect(places).toEqual([[-30], [], [-29], []]);
  expect(heard[2][0].to).toBe(east.client.player);
});

test("a system says what clients do with it", async () => {
  const counting = (onClients) =>
    defineSystem({
      name: onClients,
      onClients,
      start(_, { on }) {
        const state = { ticks: 0 };
        on("end", () => state.ticks++);
        return state;
      },
    });
  const [mirrored, running, absent] = ["mirror", "run", "none"].map(counting);
  const net = await simulateNet([], { entities: using(mirrored, running, absent) });
  const { world } = (await net.join()).client;
  expect([world.isClient, net.host.world.isClient, world.system(mirrored).ticks]).toEqual([true, false, 0]);
  expect(world.system(running).ticks).toBeGreaterThanOrEqual(40);
  expect(() => world.system(absent)).toThrow(/is not on clients/);
});

test("a client whose events differ from the server's is refused", async () => {
  const withEvent = (type) => [defineEntity({ name: "user", events: [defineEvent("gust", type)] })];
  const net = await simulateNet([], { entities: withEvent(t.float()) });
  const { ends } = await net.join({ entities: withEvent(t.string()) });
  expect(ends).toEqual([withCode("definitions-mismatch")]);
});

function listen(world, event) {
  const heard = [];
  world.on(event, (emitted) => heard.push(emitted));
  return heard;
}

test("what prepare gave for other definitions is not shared, whichever world came first", async () => {
  const sizes = defineSystem({
    name: "sizes",
    prepare: (_level, _files, { definitions }) => definitions.map(({ name }) => name),
    start: (_, { shared }) => shared,
  });
  const [ant, bear] = ["ant", "bear"].map((name) => defineEntity({ name, systems: [sizes] }));
  const files = await openHall();
  const both = await loadWorld(files, "one", { entities: [ant, bear] });
  const one = await loadWorld(files, "one", { entities: [ant] });
  expect([both.system(sizes), one.system(sizes)]).toEqual([["ant", "bear"], ["ant"]]);
});

test.each(["begin", "move", "end"])("a system that adds and removes things in %s saves and replays", async (phase) => {
  const Drop = defineEntity({
    name: "drop",
    body: { box: cube(0.5), solid: true },
    data: { touches: t.integer() },
    start: (self) => self.after(0.02, "slide"),
    timers: { slide: (self) => void (self.position.x += self.world.random.next()) },
    tick: (self, step) => self.world.walk(self, { move: at(1, 0, 0) }, step),
    touch: (self) => {
      self.data.touches++;
    },
  });
  let living = 0;
  const churn = defineSystem({
    name: "churn",
    start(world, { on, scope, all }) {
      living++;
      scope.defer(() => living--);
      on(phase, () => {
        if (world.ticks % 2 === 0) world.spawn(Drop, { position: at(world.random.next(), 1, 0) });
        if (world.ticks % 5 === 0) world.remove(all(Drop)[0]);
        if (world.ticks % 4 === 0) world.addPlayer().position.z += 1;
        if (world.ticks % 6 === 0) world.remove(world.players[0]);
        if (world.ticks === 25) throw new Error("worn out");
      });
    },
  });
  const [files, entities] = [await openHall(), [Drop, ...using(churn)]];
  const straight = await loadWorld(files, "one", { entities });
  const recorder = new Recorder();
  recorder.follow(straight);
  for (let tick = 0; tick < 24; tick++) {
    // Every other save continues on an edited map.
    await files.mount([{ "maps/one.bsp": hall(tick % 2 ? [] : [{ classname: "light", origin: "0 0 99" }]) }]);
    const continued = await continueWorld(files, await saveWorld(straight), { entities });
    for (const world of [straight, continued]) world.tick({ moveY: 1 });
    if (tick % 2) expect(hashWorld(continued)).toBe(hashWorld(straight));
    expect(continued.all().map(({ type }) => type)).toEqual(straight.all().map(({ type }) => type));
    continued.dispose();
  }
  const replayed = await playReplay(files, recorder.bytes(), { entities });
  expect([replayed.ticks, replayed.firstDifference]).toEqual([24, undefined]);
  replayed.world.dispose();

  expect(() => straight.tick()).toThrow("worn out");
  await expect(playReplay(files, recorder.bytes(), { entities })).rejects.toThrow("worn out");
  expect(living).toBe(1);
});

test.each([0, 1])("a level's last event is heard once, %i ticks after a snapshot", async (ticks) => {
  const net = await simulateNet([], { entities: using(defineSystem({ name: "quiet", events: [Gust] })) });
  const { client } = await net.join();
  const { world } = client;
  const heard = listen(world, Gust);
  const next = await net.open("maps/next.bsp");
  while (net.host.world.ticks % 2 !== ticks) net.step();
  net.host.world.emit(Gust, 7);
  net.host.changeLevel(next);
  await net.until(() => client.world !== world);
  expect(heard.map(({ value }) => value)).toEqual([7]);
});

test("an event holds references of one definition, even to what is removed in its tick", async () => {
  const Vase = defineEntity({ name: "vase", body: { box: cube(0.2) } });
  const Broke = defineEvent("broke", t.entity(Vase));
  const net = await simulateNet([], { entities: [Vase, defineEntity({ name: "user", events: [Broke] })] });
  const { world } = net.host;
  const vase = world.spawn(Vase, { position: at(2, 1, 0) });
  const heard = listen((await net.join()).client.world, Broke);
  world.emit(Broke, vase, { at: vase });
  world.remove(vase);
  net.run(30);
  expect(heard.map((event) => [event.value.id, event.at.id])).toEqual([[vase.id, vase.id]]);
});

test("a restore that draws random numbers leaves the continued world exact", async () => {
  const drawing = defineSystem({
    name: "drawing",
    start: (world, { keep }) =>
      keep({ version: 1, capture: () => new Uint8Array(), restore: () => world.random.next() }),
  });
  const [files, entities] = [await openHall(), using(drawing)];
  const world = await loadWorld(files, "one", { entities });
  expect(hashWorld(await continueWorld(files, await saveWorld(world), { entities }))).toBe(hashWorld(world));
});

test("a collider's hit behind the start of a move stops it where it is", async () => {
  const trace = (_, result) => void (result.fraction = -3);
  const behind = defineSystem({ name: "behind", start: (_, { addCollider }) => addCollider({ trace }) });
  const world = await hallWorld({ entities: using(behind) });
  expect(world.traceRay(at(0, 2, 0), at(1, 2, 0)).point).toEqual(at(0, 2, 0));
});
