import { Box3, Contents, defineEntity, inventory, loadWorld, Surface, toWorld, Vector3 } from "guff";
import { navigation, Pathfinder, pathfinder } from "guff/navigation";
import { openFiles } from "guff/quake3";
import { describe, expect, test } from "vitest";
import { room } from "../support/levels.js";
import { at, run, withCode } from "../support/worlds.js";
import {
  block,
  BOX,
  defineWalker,
  filesOf,
  Grunt,
  hall,
  LIFT,
  PAD,
  stand,
  terrace,
  trigger,
  wallWithGap,
} from "./course.js";

const WEST = stand(-400, 0);
const EAST = stand(400, 0);

async function open(plan, entities = [Grunt], options = {}) {
  return loadWorld(await openFiles([filesOf(plan)]), "course", { entities, players: 0, ...options });
}

/** Ticks until none of the walkers has an order. */
function finish(world, walkers, seconds = 30, each = () => {}) {
  const end = world.time + seconds;
  while (world.time < end && walkers.some(({ data }) => data.journey.order !== "none")) {
    world.tick();
    each();
  }
}

function send(world, from, to, definition = Grunt) {
  const walker = world.spawn(definition, { position: from });
  walker.send("goTo", to);
  return walker;
}

function expectTrip(world, from, to, definition = Grunt) {
  const walker = send(world, from, to, definition);
  finish(world, [walker]);
  expect(walker.data).toMatchObject({ told: "arrived ", harm: 0, journey: { setbacks: 0 } });
  expect(walker.position.distanceTo(to)).toBeLessThan(0.7);
  world.remove(walker);
}

function expectStuck(world, from, to, outcome, definition = Grunt) {
  const walker = send(world, from, to, definition);
  finish(world, [walker]);
  expect(walker.data).toMatchObject({ told: "stuck ", journey: { order: "none", outcome } });
  world.remove(walker);
}

const linksOf = (world, from, to) =>
  world
    .system(navigation)
    .findPath(from, to)
    ?.flatMap(({ link }) => link ?? []);
const pit = (half, contents) => [
  block([-512, -256, 0], [-half, 256, 160]),
  block([half, -256, 0], [512, 256, 160]),
  block([-half, -256, 0], [half, 256, 144], { contents }),
];
const LADDER = { brushes: hall(terrace(192), block([120, -16, 0], [128, 16, 192], { surfaceFlags: Surface.ladder })) };
const TELEPORTER = {
  brushes: hall(block([-8, -256, 0], [8, 256, 512])),
  models: [trigger([-96, -32, 0], [-64, 32, 96])],
  entities: [
    { classname: "trigger_teleport", model: "*1", target: "exit" },
    { classname: "misc_teleporter_dest", targetname: "exit", origin: "128 0 32" },
  ],
};
const stairs = Array.from({ length: 8 }, (_, step) => block([step * 16, -48, 0], [128, 48, 16 + step * 16]));

describe.each([30, 60, 120])("at %i ticks a second", (tickRate) => {
  test.each([
    ["round a wall", { brushes: hall(...wallWithGap(160, 208)) }, WEST, EAST, []],
    ["up stairs", { brushes: hall(terrace(128), ...stairs) }, WEST, stand(400, 0, 128), []],
    ["down a drop", { brushes: hall(terrace(192)) }, stand(400, 0, 192), WEST, ["drop"]],
    ["onto a ledge", { brushes: hall(terrace(40)) }, WEST, stand(400, 0, 40), ["jump"]],
    ["over lava", { brushes: hall(...pit(72, Contents.lava)) }, stand(-400, 0, 160), stand(400, 0, 160), ["jump"]],
    ["up a ladder", LADDER, WEST, stand(400, 0, 192), ["ladder"]],
    ["out of a pool", { brushes: hall(...pit(256, Contents.water)) }, stand(0, 0), stand(400, 0, 160), ["swim"]],
    ["by a pad", PAD, WEST, stand(400, 0, 192), ["pad"]],
    ["by a lift", LIFT, WEST, stand(400, 0, 192), ["lift"]],
    ["by a teleporter", TELEPORTER, WEST, EAST, ["teleporter"]],
  ])("it walks %s", async (_, plan, from, to, links) => {
    const world = await open(plan, [Grunt], { tickRate });
    expect(linksOf(world, from, to)).toEqual(links);
    expectTrip(world, from, to);
  });
});

describe("what is avoided", () => {
  const strip = [
    [-200, -256, 0],
    [200, 128, 16],
  ];
  test.each([
    ["lava", { brushes: hall(block(...strip, { contents: Contents.lava })) }],
    ["slime", { brushes: hall(block(...strip, { contents: Contents.slime })) }],
    ["monster clip", { brushes: hall(block(strip[0], [200, 128, 512], { contents: Contents.monsterClip })) }],
    [
      "trigger_hurt",
      { brushes: hall(), models: [trigger(...strip)], entities: [{ classname: "trigger_hurt", model: "*1" }] },
    ],
  ])("%s is walked round", async (_, plan) => {
    const world = await open(plan);
    const walker = send(world, WEST, EAST);
    const zone = new Box3(toWorld(-200, 128, 0), toWorld(200, -256, 16));
    finish(world, [walker], 10, () => expect(walker.bounds().intersectsBox(zone)).toBe(false));
    expect(walker.data.told).toBe("arrived ");
  });

  test("a trigger_hurt that is off is crossed", async () => {
    const entities = [{ classname: "trigger_hurt", model: "*1", targetname: "field" }];
    const world = await open({ brushes: hall(), models: [trigger([-64, -256, 0], [64, 256, 256])], entities });
    expectStuck(world, WEST, EAST, "no-route");
    world.find("field").send("disable");
    expectTrip(world, WEST, EAST);
  });

  test("a low gap is only for those that crouch", async () => {
    const Creeper = defineWalker("creeper", { crouches: true });
    const world = await open({ brushes: hall(block([-32, -256, 48], [32, 256, 512])) }, [Grunt, Creeper]);
    expectStuck(world, WEST, EAST, "no-route");
    expectTrip(world, WEST, EAST, Creeper);
  });

  test("a body that cannot jump gets no jumps", async () => {
    const Plodder = defineWalker("plodder", {}, { movement: { speed: 3, jumpHeight: 0 } });
    const world = await open({ brushes: hall(terrace(40)) }, [Grunt, Plodder]);
    expectStuck(world, WEST, stand(400, 0, 40), "no-route", Plodder);
    expectTrip(world, stand(400, 0, 40), WEST, Plodder);
  });
});

describe("a door", () => {
  const door = (keys, brushes = wallWithGap(-48, 48)) => ({
    brushes: hall(...brushes),
    models: [[block([-4, -48, 0], [4, 48, 512])]],
    entities: [{ classname: "func_door", model: "*1", angle: "90", speed: "100", ...keys }],
  });

  test("is opened, and waited for", async () => {
    expectTrip(await open(door({})), WEST, EAST);
  });

  test("stays shut for one that opens none", async () => {
    const Dog = defineWalker("dog", { opensDoors: false });
    expectStuck(await open(door({}), [Dog]), WEST, EAST, "no-route", Dog);
  });

  test.each([
    [{ locked: "1" }, "unlock"],
    [{ wait: "-1" }, "open"],
  ])("with %j is no way until it gets %s", async (keys, input) => {
    const world = await open(door({ targetname: "gate", ...keys }));
    expectStuck(world, WEST, EAST, "no-route");
    world.find("gate").send(input);
    expectTrip(world, WEST, EAST);
  });

  test("with a key is a way for one who carries that", async () => {
    const Warden = defineWalker("warden", {}, { with: [pathfinder(), inventory()] });
    const world = await open(door({ key: "brass" }), [Warden]);
    expectStuck(world, WEST, EAST, "no-route", Warden);
    const warden = world.spawn(Warden, { position: stand(-300, 100) });
    warden.send("give", { name: "brass", count: 1 });
    warden.send("goTo", EAST);
    finish(world, [warden]);
    expect(warden.data.told).toBe("arrived ");
  });

  test("that is locked on the way is gone round", async () => {
    const walls = [block([-8, -256, 0], [8, -48, 512]), block([-8, 48, 0], [8, 192, 512])];
    const world = await open(door({}, walls));
    const walker = send(world, WEST, EAST);
    run(world, 10);
    const [gate] = world.all("func_door");
    gate.send("lock");
    finish(world, [walker]);
    expect([walker.data.told, gate.state]).toEqual(["arrived ", "closed"]);
  });
});

describe("a goal that cannot be reached", () => {
  test.each([
    ["on a terrace", stand(400, 0, 192), "no-route"],
    ["outside the map", at(1e6, 0, 0), "no-goal"],
    ["far under the map", at(0, -500, 0), "no-goal"],
    ["deep in a wall", stand(400, 0), "no-goal"],
  ])("%s gives stuck at once", async (_, goal, outcome) => {
    const world = await open({ brushes: hall(terrace(192)) });
    expect(world.system(navigation).findPath(WEST, goal)).toBeNull();
    expectStuck(world, WEST, goal, outcome);
    expect(world.time).toBeLessThan(0.1);
  });

  test("behind a crate gives stuck in the end", async () => {
    const Crate = defineEntity({ name: "crate", body: { box: new Box3(at(-1, -0.75, -2), at(1, 8, 2)), solid: true } });
    const world = await open({ brushes: hall(...wallWithGap(-32, 32)) }, [Grunt, Crate]);
    world.spawn(Crate, { position: stand(-48, 0) });
    expectStuck(world, WEST, EAST, "blocked");
  });

  test("beyond a corridor is only so for the body that is too large", async () => {
    const Ogre = defineWalker("ogre", {}, { movement: { width: 2.5 } });
    const world = await open({ brushes: hall(...wallWithGap(-32, 32, 64)) }, [Grunt, Ogre]);
    expect(world.system(navigation).findPath(WEST, EAST, { for: Ogre })).toBeNull();
    expectStuck(world, WEST, EAST, "no-route", Ogre);
    expectTrip(world, WEST, EAST);
  });

  test.each([
    ["a level with no floor", { brushes: [block([0, 0, 0], [64, 64, 64], { contents: Contents.water })] }],
    [
      "a body too large for the level",
      {
        brushes: [...room([-8, -8, 0], [8, 8, 64]), block([-24, -24, 80], [24, 24, 4000], { contents: Contents.lava })],
      },
    ],
  ])("%s is a warning, and gives stuck", async (_, plan) => {
    const world = await open(plan);
    const message = "maps/course.bsp has no floor on which grunt can stand, so it finds no way anywhere.";
    expect(world.warnings).toContainEqual({ code: "no-navigation-mesh", message });
    expect(world.system(navigation).nearestPoint(WEST)).toBeNull();
    expectStuck(world, WEST, EAST, "no-mesh");
  });
});

describe("among others", () => {
  test.each([
    [1, 48, 8],
    [1, 48, 96],
    [3, 48, 8],
    [3, 48, 96],
    [6, 80, 8],
    [6, 48, 8],
    [6, 64, 96],
  ])("%i from each side pass in a doorway %i wide and twice %i deep", async (count, width, depth) => {
    const world = await open({ brushes: hall(...wallWithGap(-width / 2, width / 2, depth)) });
    const walkers = Array.from({ length: 2 * count }, (_, index) => {
      const [side, y] = [index % 2 ? 1 : -1, (index >> 1) * 64 - (count - 1) * 32];
      return send(world, stand(300 * side, y), stand(-420 * side, y));
    });
    finish(world, walkers);
    expect(walkers.map(({ data }) => data.told)).toEqual(walkers.map(() => "arrived "));
  });

  test("twenty pass one doorway in the same direction", async () => {
    const world = await open({ brushes: hall(...wallWithGap(-24, 24)) });
    const places = Array.from({ length: 20 }, (_, index) => [200 + 64 * (index % 4), 80 * (index >> 2) - 160]);
    const walkers = places.map(([x, y]) => send(world, stand(-x, y), stand(x, y)));
    finish(world, walkers);
    expect(walkers.map(({ data }) => data.told)).toEqual(walkers.map(() => "arrived "));
  });

  test("it goes round one who stands in its way", async () => {
    const world = await open({ brushes: hall() });
    const idler = world.spawn(Grunt, { position: stand(0, 0) });
    const walker = send(world, WEST, EAST);
    finish(world, [walker], 3);
    expect(walker.data.told).toBe("arrived ");
    expect(idler.position.distanceTo(stand(0, 0))).toBeLessThan(0.01);
  });

  test("it waits while someone stands at a teleporter's exit", async () => {
    const world = await open(TELEPORTER);
    const idler = world.spawn(Grunt, { position: stand(128, 0) });
    const walker = send(world, WEST, EAST);
    run(world, 150);
    idler.send("goTo", stand(128, 200));
    finish(world, [walker]);
    expect([walker.data.told, idler.data.harm]).toEqual(["arrived ", 0]);
  });
});

describe("orders", () => {
  const divided = { brushes: hall(...wallWithGap(160, 208)) };

  test("it plans again when it is thrown or carried off", async () => {
    const world = await open(divided);
    const walker = send(world, WEST, EAST);
    run(world, 20);
    walker.velocity.set(-5, 8, 12);
    run(world, 60);
    walker.teleport(stand(100, -200));
    finish(world, [walker]);
    expect(walker.data.told).toBe("arrived ");
  });

  test("it turns no faster, and runs no faster, than it is told", async () => {
    const Slow = defineWalker("slow", { speed: 3, turnSpeed: 2 });
    const world = await open(divided, [Slow]);
    const walker = send(world, WEST, EAST, Slow);
    let [yaw, fastest] = [walker.yaw, 0];
    finish(world, [walker], 30, () => {
      expect(Math.abs(Math.sin(walker.yaw - yaw))).toBeLessThan(2 / 60 + 1e-9);
      [yaw, fastest] = [walker.yaw, Math.max(fastest, walker.velocity.length())];
    });
    expect(fastest).toBeGreaterThan(2.95);
    // The walker gains a little in a turn, as a player does.
    expect(fastest).toBeLessThan(3.3);
    expect(walker.forward().x).toBeGreaterThan(0.8);
  });

  test("follow keeps up, tells of each arrival, and ends with its target", async () => {
    const Hound = defineWalker("hound", { keepDistance: 1 });
    const world = await open(divided, [Grunt, Hound]);
    const [hound, hare] = [world.spawn(Hound, { position: WEST }), world.spawn(Grunt, { position: EAST })];
    hound.send("follow", hare);
    run(world, 240);
    expect(hound.position.distanceTo(hare.position)).toBeGreaterThan(1.5);
    expect(hound.position.distanceTo(hare.position)).toBeLessThan(2.6);
    hare.teleport(WEST);
    run(world, 240);
    expect(hound.data.told).toBe("arrived arrived ");
    world.remove(hare);
    run(world, 1);
    expect(hound.data.journey.order).toBe("none");
  });

  test("a follower tells once that it is stuck, and goes on when it can", async () => {
    const world = await open({ brushes: hall(terrace(192)) });
    const [hound, hare] = [WEST, stand(400, 0, 192)].map((position) => world.spawn(Grunt, { position }));
    hound.send("follow", hare);
    run(world, 200);
    hare.teleport(stand(0, 200));
    run(world, 200);
    expect(hound.data.told).toBe("stuck arrived ");
  });

  test("an order that is given in every tick works as one", async () => {
    const world = await open(PAD);
    const walker = world.spawn(Grunt, { position: WEST });
    for (let tick = 0; tick < 400 && walker.data.told === ""; tick++) {
      walker.send("goTo", stand(400, tick / 8, 192));
      world.tick();
    }
    expect(walker.data.told).toBe("arrived ");
  });

  test("stop ends a walk, but a flight only once it has landed", async () => {
    const world = await open(PAD);
    const walker = send(world, WEST, stand(480, 0, 192));
    while (walker.data.journey.stage !== "thrown") world.tick();
    walker.send("stop");
    run(world, 200);
    expect([walker.data.told, walker.velocity.length()]).toEqual(["", 0]);
    expect(walker.position.y).toBeCloseTo(stand(0, 0, 192).y, 1);
  });

  test("death ends an order", async () => {
    const Mortal = defineWalker(
      "mortal",
      {},
      { states: ["alive", "dead"], tick: (self) => self.world.ticks > 10 && self.enter("dead") },
    );
    const world = await open({ brushes: hall() }, [Mortal]);
    const walker = send(world, WEST, EAST, Mortal);
    run(world, 200);
    expect([walker.data.told, walker.position.x < 0]).toEqual(["", true]);
  });

  test("a patrol goes round its corners, and waits at them", async () => {
    const corner = (name, target, origin, wait) => ({
      classname: "path_corner",
      targetname: name,
      target,
      origin,
      wait,
    });
    const entities = [
      corner("a", "b", "-300 0 8", "1"),
      corner("b", "a", "300 0 8", "0"),
      { classname: "grunt", origin: "-400 0 24", target: "a" },
    ];
    const world = await open({ ...divided, entities });
    const [guard] = world.all(Pathfinder);
    const visits = [];
    for (let count = 0; visits.length < 4 && world.time < 20; world.tick()) {
      if (guard.data.told.length > count) visits.push([Math.sign(guard.position.x), world.time]);
      count = guard.data.told.length;
    }
    expect(visits.map(([side]) => side)).toEqual([-1, 1, -1, 1]);
    expect(visits[3][1] - visits[2][1] - (visits[2][1] - visits[1][1])).toBeCloseTo(1, 0);
    expect(world.warnings).toEqual([]);
  });

  test("it leaves an entity's states alone, and lets an idle one walk by itself", async () => {
    const tick = (self, step) => self.world.walk(self, { move: at(0, 0, 0) }, step);
    const Own = defineWalker("own", {}, { states: ["calm", "angry"], tick });
    const world = await open({ brushes: hall() }, [Grunt, Own]);
    const [own, plain] = [Own, Grunt].map((type, index) => world.spawn(type, { position: stand(index * 100, 0, 300) }));
    run(world, 20);
    expect([own.state, own.position.y]).toEqual(["calm", plain.position.y]);
  });

  test("a pathfinder needs a box, and a place among the entities", async () => {
    const Ghost = defineEntity({ name: "ghost", with: [pathfinder()] });
    const world = await open({ brushes: hall() }, [Grunt, Ghost]);
    expect(() => world.spawn(Ghost)).toThrow(withCode("bad-definition"));
    expect(() => world.spawn(defineWalker("stranger"), { position: stand(0, 200) })).toThrow(
      withCode("no-navigation-mesh"),
    );
    expectTrip(world, WEST, EAST);
  });
});

describe("the system", () => {
  const Asker = defineEntity({ name: "asker", systems: [navigation] });

  test("gives the corners of a path, for a player's size where nothing has a box", async () => {
    const world = await open({ brushes: hall(...wallWithGap(128, 256)) }, [Asker]);
    const path = world.system(navigation).findPath(WEST, toWorld(400, 0, 0));
    expect(path[0].distanceTo(WEST)).toBeLessThan(0.01);
    expect(path.at(-1).distanceTo(EAST)).toBeLessThan(0.01);
    const legs = path.slice(1).map((point, index) => [path[index], point].map((end) => end.clone().setY(end.y + 0.3)));
    expect(legs.map(([from, to]) => world.traceBox(from, to, BOX).fraction)).toEqual(legs.map(() => 1));
    // The shortest way past the wall's end is 26.7 metres long.
    expect(legs.reduce((sum, [from, to]) => sum + from.distanceTo(to), 0)).toBeLessThan(27.5);
  });

  test("gives the nearest point, and random ones that can be reached", async () => {
    const world = await open({ brushes: hall(terrace(192)) }, [Asker]);
    const paths = world.system(navigation);
    expect(paths.nearestPoint(toWorld(-600, 0, 64)).distanceTo(stand(-497, 0))).toBeLessThan(0.4);
    expect(paths.nearestPoint(toWorld(-600, 0, 64), { within: 1 })).toBeNull();
    const points = Array.from({ length: 40 }, () => paths.randomPoint(WEST));
    expect(new Set(points.map(({ x }) => x)).size).toBe(40);
    expect(
      points.filter((point) => !paths.findPath(WEST, point) || world.traceBox(point, point, BOX).startSolid),
    ).toEqual([]);
    const near = Array.from({ length: 40 }, () => paths.randomPoint(WEST, { within: 3 }).distanceTo(WEST));
    expect(Math.max(...near)).toBeLessThan(3.01);
    expect(Math.max(...near)).toBeGreaterThan(1.5);
    expect(() => paths.findPath(WEST, new Vector3(NaN))).toThrow(withCode("bad-argument"));
  });

  test("builds with rising progress", async () => {
    const fractions = [];
    await open(PAD, [Grunt], { onProgress: (fraction) => fractions.push(fraction) });
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.length).toBeGreaterThan(0);
  });
});
