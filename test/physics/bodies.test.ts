import { Box3, breakable, Contents, defineEntity, Player, Quaternion, Random, t, weapon } from "guff";
import { DebrisChunk, Hinge, physics, RigidBody, rigidBody } from "guff/physics";
import { Euler, Matrix4, Ray } from "three";
import { describe, expect, test } from "vitest";
import { drawPhysics } from "../../src/physics/debug.js";
import { DebugDrawing } from "../../src/world/systems/debug-drawing.js";
import { cube, run, withCode } from "../support/worlds.js";
import { at, Ball, block, Crate, Log, openYard, origin } from "./yard.js";

const crateAt = (x, y, z, keys = {}) => ({ classname: "crate", targetname: "crate", origin: origin(x, y, z), ...keys });
const codes = (world) => world.warnings.map(({ code }) => code);
const WEDGE =
  "v -1 0 -0.5\nv 1 0 -0.5\nv 1 0 0.5\nv -1 0 0.5\nv 1 1 -0.5\nv 1 1 0.5\nf 1 2 3 4\nf 1 4 6 5\nf 2 5 6 3\n";

describe("bodies", () => {
  test.each([30, 60, 120])("of each shape fall, come to rest and sleep, at %i ticks a second", async (tickRate) => {
    const placed = [
      { classname: "prop_physics", model: "wedge.obj", origin: origin(-6, 2, 0) },
      { classname: "func_physics", box: [-6, 2, 4, -4, 2.5, 5] },
    ];
    using world = await openYard(placed, { tickRate, assets: { "wedge.obj": WEDGE } });
    for (const [index, type] of [Crate, Ball, Log].entries()) world.spawn(type, { position: at(5, 3, 3 * index) });
    world.all(Log)[0].roll = Math.PI / 2;
    run(world, 5 * tickRate);
    const bodies = world.all(RigidBody);
    expect(bodies.map(({ position }) => Math.round(position.y * 20) / 20 + 0)).toEqual([0, 0.25, 0.5, 0.25, 0.2]);
    expect(bodies.every((body) => world.system(physics).isAsleep(body))).toBe(true);
    expect(world.warnings).toEqual([]);
  });

  test("a model's hull is where the model is drawn", async () => {
    const Ramp = defineEntity({ name: "ramp", model: "wedge.obj", with: [rigidBody()] });
    using world = await openYard([], { more: [Ramp], assets: { "wedge.obj": WEDGE } });
    world.spawn(Ramp, { position: at(5, 0, 0) });
    // A model's front is turned to -Z, so its high end is at -X.
    expect(world.traceRay(at(4.5, 3, 0), at(4.5, 0, 0)).point.y).toBeCloseTo(0.75, 1);
  });

  test("the fastest stays on its side of a thin wall and of a curve", async () => {
    const rows = [0, 1, 2].map((row) => [0, 1, 2].map((column) => [-160, 256 * column - 256, 128 * row]));
    const patches = [{ rows }];
    using world = await openYard([], { brushes: [block([5, 0, -8, 5.03125, 8, 8])], patches });
    const balls = [2, -2, -9].map((x, z) => world.spawn(Ball, { position: at(x, 3, z), config: { bounce: 0 } }));
    for (const [index, ball] of balls.entries()) ball.send("push", at([1e30, -400, 400][index], 0, 0));
    run(world, 30);
    expect(balls.map(({ position }) => Math.round(position.x))).toEqual([5, -5, -5]);
    expect([balls[0].position.x < 5, balls[1].position.x > -5, balls[2].position.x < -5]).toEqual([true, true, true]);
  });

  test("`push` is an impulse, and `hit` tells of speed and of what was hit", async () => {
    const hits: any[] = [];
    const Egg = defineEntity({
      name: "egg",
      with: [rigidBody({ mass: 2, radius: 0.25, damping: 0 })],
      states: ["whole", "cracked"],
      on: {
        hit(self, hit) {
          hits.push(hit);
          self.enter("cracked");
        },
      },
    });
    using world = await openYard([crateAt(5, 0.5, 0)], { more: [Egg] });
    const eggs = [at(5, 3.25, 0), at(8, 8.25, 0)].map((position) => world.spawn(Egg, { position }));
    expect(eggs[0].state).toBe("whole");
    run(world, 90);
    expect(hits.map(({ other }) => other?.type)).toEqual(["crate", undefined]);
    expect(hits.map(({ speed }) => Math.round(speed))).toEqual([10, 20]);
    expect(hits[1].normal.y).toBeCloseTo(1);
    eggs[1].send("push", at(6, 0, 0));
    expect([eggs[1].state, eggs[1].velocity.x]).toEqual(["cracked", 3]);
  });

  test("light ones float and heavy ones sink, and both then sleep", async () => {
    using world = await openYard([], { brushes: [block([2, 0, -8, 12, 4, 8], Contents.water)] });
    const bodies = [20, 500, 2000].map((mass, z) =>
      world.spawn(Crate, { position: at(6, 5, 3 * z), config: { mass } }),
    );
    run(world, 900);
    expect(bodies[0].position.y).toBeGreaterThan(4.05);
    expect(bodies[1].position.y).toBeCloseTo(4, 1);
    expect(bodies[2].position.y).toBeCloseTo(0.5, 1);
    expect(bodies.map((body) => world.system(physics).isAsleep(body))).toEqual([true, true, true]);
  });

  test("a barrel that explodes throws its neighbour, and leaves debris for a while", async () => {
    const blast = { debris: { type: DebrisChunk, count: 6 }, explosion: { radius: 4, damage: 10, knockback: 400 } };
    const Barrel = defineEntity({ name: "barrel", with: [rigidBody({ radius: 0.4 }), breakable(blast)] });
    using world = await openYard([crateAt(7.5, 0.5, 0), { classname: "barrel", origin: origin(6, 0.4, 0) }], {
      more: [Barrel],
    });
    run(world, 60);
    world.damage(world.all(Barrel)[0], 100);
    run(world, 180);
    expect(world.find("crate")!.position.x).toBeGreaterThan(9);
    expect(world.all(DebrisChunk).map(({ position }) => position.y < 0.2)).toEqual(Array(6).fill(true));
    run(world, 301);
    expect(world.all(DebrisChunk)).toEqual([]);
  });

  test("one that leaves the level is removed", async () => {
    using world = await openYard();
    const bodies = [at(40, 0, 0), at(1e30, 0, 0)].map((position) => world.spawn(Crate, { position }));
    run(world, 100);
    expect(bodies.map(({ removed }) => removed)).toEqual([true, true]);
  });
});

describe("the rest of the world", () => {
  test("rays meet a turned box where three.js does", async () => {
    using world = await openYard([crateAt(5, 5, 0)]);
    const crate = world.find("crate")!;
    const random = new Random(1);
    const near = (reach) => at(random.float(-reach, reach), random.float(-reach, reach), random.float(-reach, reach));
    let met = 0;
    for (let trial = 0; trial < 300; trial++) {
      crate.quaternion.setFromEuler(new Euler().setFromVector3(near(3)));
      const [from, through] = [near(1).setLength(2).add(crate.position), near(0.7).add(crate.position)];
      const ray = new Ray(from.clone(), through.clone().sub(from).normalize());
      const hit = world.traceRay(from, ray.at(4, at(0, 0, 0)));
      ray.applyMatrix4(new Matrix4().compose(crate.position, crate.quaternion, at(1, 1, 1)).invert());
      const [inner, outer] = [0.5, 0.504].map((half) =>
        ray.intersectBox(cube(half), at(0, 0, 0))?.distanceTo(ray.origin),
      );
      if (outer === undefined) expect(hit.entity).toBe(null);
      if (inner === undefined) continue;
      expect(4 * hit.fraction).toBeGreaterThan(outer! - 1e-6);
      expect(4 * hit.fraction).toBeLessThan(inner);
      met++;
    }
    expect(met).toBeGreaterThan(150);
  });

  test("a walker pushes a light crate, is stopped by a heavy one, and stands on it", async () => {
    using world = await openYard([crateAt(2, 0.5, 0), crateAt(0, 0.5, 3, { targetname: "heavy", mass: "500" })]);
    const { player } = world;
    run(world, 90, { moveY: 1 });
    expect(world.find("crate")!.position.x).toBeGreaterThan(5.5);
    expect(world.find("crate")!.position.y).toBeCloseTo(0.5, 1);
    player.teleport(at(-2, 0.76, 3));
    run(world, 60, { moveY: 1 });
    expect(player.position.x).toBeCloseTo(-0.97, 1);
    player.teleport(at(0, 3, 3));
    run(world, 120);
    expect([player.onGround, player.position.y]).toEqual([true, expect.closeTo(1.75, 1)]);
    expect(world.system(physics).isAsleep(world.find("heavy")!)).toBe(true);
    run(world, 30, { moveY: 1 });
    expect(player.position.x).toBeGreaterThan(3);
  });

  test("a lift carries a stack with a player on top, and throws nothing", async () => {
    const lift = { classname: "func_plat", targetname: "lift", box: [4, 3.75, -2, 8, 4, 2], height: "120", wait: "-1" };
    using world = await openYard([lift, crateAt(6, 0.75, 0), crateAt(6, 1.75, 0, { targetname: "top" })]);
    world.player.teleport(at(6, 3.1, 0));
    run(world, 60);
    for (const [input, deck] of [
      ["raise", 4],
      ["lower", 0.25],
    ] as const) {
      world.find("lift")!.send(input);
      for (let tick = 0; tick < 90; tick++) {
        world.tick();
        const height = world.find("lift")!.bounds().max.y;
        expect(world.find("top")!.position.y - height).toBeCloseTo(1.5, 1);
        expect(world.player.position.y - height).toBeCloseTo(2.75, 1);
      }
      expect(world.find("lift")!.bounds().max.y).toBeCloseTo(deck);
    }
  });

  test.each([
    ["pushes a crate", [crateAt(7, 0.5, 4)], "open"],
    ["turns back from a crate at a wall", [crateAt(9.5, 0.5, 4, { angle: "20" })], "closed"],
    ["turns back from a row of them", [crateAt(9.5, 0.5, 4), crateAt(8.4, 0.5, 4)], "closed"],
  ])("a door %s", async (_, crates, state) => {
    const door = { classname: "func_door", targetname: "door", box: [2, 0, 2, 6, 3, 6], angle: "0", wait: "-1" };
    using world = await openYard([door, ...crates], {
      brushes: [block([10.25, 0, 2, 10.5, 3, 6])].slice(state === "open" ? 1 : 0),
    });
    run(world, 60);
    world.find("door")!.send("open");
    run(world, 120);
    expect(world.find("door")!.state).toBe(state);
    const { position } = world.find("crate")!;
    expect([position.x > 10.2, position.y]).toEqual([state === "open", expect.closeTo(0.5, 1)]);
  });

  test("a train carries a crate round its corners, and a turntable turns one", async () => {
    const corners = [origin(0, 0, 0), origin(6, 0, 0), origin(6, 2, 5)].map((place, index) => {
      return { classname: "path_corner", targetname: `p${index}`, target: `p${(index + 1) % 3}`, origin: place };
    });
    using world = await openYard([
      { classname: "func_train", targetname: "train", target: "p0", box: [2, 0.5, 2, 4, 1, 4], speed: "150" },
      ...corners,
      crateAt(3, 1.5, 3),
      { classname: "func_rotating", box: [-2, 0, -2, 2, 0.5, 2], origin: origin(-8, 0, 0), speed: "45" },
      crateAt(-7, 1, 0, { targetname: "turned" }),
    ]);
    const [train, crate] = [world.find("train")!, world.find("crate")!];
    run(world, 120);
    expect(train.position.length()).toBeGreaterThan(5);
    expect(world.find("turned")!.position.distanceTo(at(-8, 1, -1))).toBeLessThan(0.15);
    run(world, 200);
    expect(
      crate.position
        .clone()
        .sub(train.position)
        .distanceTo(at(3, 1.5, 3)),
    ).toBeLessThan(0.1);
  });

  test("a crate lands on a player's head, and falls when the player goes", async () => {
    using world = await openYard([crateAt(0, 4, 0)]);
    run(world, 120);
    expect([world.find("crate")!.position.y, world.player.position.x]).toEqual([expect.closeTo(2.25, 1), 0]);
    run(world, 120, { moveY: 1 });
    expect(world.find("crate")!.position.y).toBeCloseTo(0.5, 1);
  });

  test("a crate thrown at a player by a wall leaves the player where they stand", async () => {
    using world = await openYard([crateAt(5, 1, 0)], { brushes: [block([-0.55, 0, -4, -0.5, 4, 4])] });
    world.find("crate")!.velocity.x = -25;
    run(world, 90);
    expect([world.player.position.x, world.player.crouching]).toEqual([expect.closeTo(0, 2), false]);
    expect(world.find("crate")!.position.x).toBeGreaterThan(0.9);
  });

  test("a trigger feels a ball by its surface, and not by the box around it", async () => {
    const Zone = defineEntity({
      name: "trigger_zone",
      body: { brush: true },
      data: { felt: t.boolean() },
      touch: (self) => void (self.data.felt = true),
    });
    for (const [off, felt] of [
      [0.2, false],
      [0.15, true],
    ] as const) {
      using world = await openYard([{ classname: "trigger_zone", box: [5, 2, 5, 6, 3, 6] }], { more: [Zone] });
      world.spawn(Ball, { position: at(5 - off, 9, 5 - off) });
      run(world, 50);
      expect(world.all(Zone)[0].data.felt).toBe(felt);
    }
  });

  test("pads throw bodies, and teleporters send them", async () => {
    using world = await openYard([
      { classname: "trigger_push", box: [4, 0, 4, 6, 0.25, 6], target: "top" },
      { classname: "target_position", targetname: "top", origin: origin(5, 8, -5) },
      { classname: "trigger_teleport", box: [3, 7, -7, 7, 10, -3], target: "exit" },
      { classname: "misc_teleporter_dest", targetname: "exit", origin: origin(-12, 1, 10), angle: "0" },
      { classname: "func_physics", targetname: "block", box: [4.75, 1, 4.75, 5.25, 1.5, 5.25] },
    ]);
    run(world, 240);
    const { position } = world.find("block")!;
    expect([position.x > -11, position.y, position.z]).toEqual([true, expect.closeTo(0.25, 1), expect.closeTo(10, 0)]);
  });

  test("the debug drawing has a box's twelve edges, where the box is", async () => {
    using world = await openYard([crateAt(5, 2, 0, { angle: "30" })]);
    const pen = new DebugDrawing();
    drawPhysics(pen, world);
    const ends = Array.from({ length: pen.lines.length / 4 }, (_, end) => at(0, 0, 0).fromArray(pen.lines, 4 * end));
    expect(ends).toHaveLength(24);
    expect(new Box3().setFromPoints(ends).max.distanceTo(world.find("crate")!.bounds().max)).toBeLessThan(1e-9);
  });

  test("a plate weighs stacks and walkers", async () => {
    const plate = { classname: "func_pressure_plate", targetname: "plate", box: [4, 0, -1, 6, 0.125, 1], mass: "30" };
    using world = await openYard([plate, crateAt(5, 1, 0)]);
    const after = (ticks) => (run(world, ticks), [world.find("plate")!.state, world.find("plate")!.data.load]);
    expect(after(90)).toEqual(["up", 20]);
    world.spawn(Crate, { position: at(5, 2, 0) });
    expect(after(90)).toEqual(["down", 40]);
    world.player.teleport(at(5, 3, 0));
    expect(after(30)).toEqual(["down", 120]);
    world.player.teleport(at(0, 1, 0));
    world.remove(world.find("crate")!);
    expect(after(60)).toEqual(["up", 20]);
  });
});

describe("carrying", () => {
  const USE = { pressed: ["use"] };
  async function holding(options = {}, keys = {}) {
    const world = await openYard([crateAt(2, 0.5, 0, keys)], options);
    world.tick({ turnPitch: -0.5 });
    world.tick(USE);
    world.tick({ turnPitch: 0.5 });
    run(world, 30);
    return world;
  }

  test("a player picks a crate up, walks with it, puts it down, and throws it", async () => {
    using world = await holding();
    const crate = world.find("crate", Crate)!;
    expect(crate.position.y).toBeCloseTo(world.player.eye().y, 1);
    run(world, 30, { moveY: -1 });
    run(world, 30);
    expect(crate.position.x - world.player.position.x).toBeCloseTo(1.87, 1);
    world.tick(USE);
    run(world, 60);
    expect([crate.data.heldBy, crate.position.y]).toEqual([null, expect.closeTo(0.5, 1)]);
    const { x } = crate.position;
    for (const input of [{ turnPitch: -0.5 }, USE, { turnPitch: 0.8 }]) world.tick(input);
    run(world, 30);
    world.tick({ pressed: ["fire"] });
    run(world, 120);
    expect(crate.position.x).toBeGreaterThan(x + 8);
  });

  test("a throw fires no weapon, however long the button stays down", async () => {
    const Gunner = defineEntity({ name: "player", with: [Player, weapon()] });
    using world = await holding({ more: [Gunner] });
    const FIRE = { down: ["fire"], pressed: ["fire"] };
    world.tick(FIRE);
    run(world, 30, { down: ["fire"] });
    expect([world.find("crate")!.data.heldBy, world.player.data.shots]).toEqual([null, 0]);
    world.tick();
    world.tick(FIRE);
    expect(world.player.data.shots).toBe(1);
  });

  test("not through a wall", async () => {
    using world = await holding({ brushes: [block([4, 0, -8, 4.0625, 8, 8])] });
    for (let tick = 0; tick < 120; tick++) {
      world.tick({ moveY: 1, pressed: tick === 90 ? ["fire"] : [] });
      expect(world.find("crate")!.position.x).toBeLessThan(3.6);
    }
  });

  test("nor what is too heavy", async () => {
    using world = await holding({}, { mass: "41" });
    expect(world.find("crate")!.data.heldBy).toBe(null);
  });
});

describe("joints", () => {
  const joint = (kind, keys = {}) => ({
    classname: `joint_${kind}`,
    targetname: "joint",
    body: "crate",
    origin: origin(5, 6, 0),
    ...keys,
  });

  test.each([
    ["hinge", { axis: "0 1 0", friction: "60" }, [5, 4, 0], 0.2],
    ["hinge", { axis: "0 1 0", min: "-30", max: "30" }, [6.73, 5, 0], 0.05],
    ["hinge", {}, [7, 6, 0], 0.05],
    ["slider", { min: "-64" }, [7, 4, 0], 0.05],
    ["rope", { length: "96" }, [5, 2.5, 0], 0.3],
    ["fixed", {}, [7, 6, 0], 0.05],
  ])("a %s %j holds until it is released", async (kind, keys, rest, slack) => {
    using world = await openYard([crateAt(7, 6, 0, { damping: "1" }), joint(kind, keys)]);
    run(world, 480);
    const crate = world.find("crate")!;
    expect(crate.position.distanceTo(at(...(rest as [number, number, number])))).toBeLessThan(slack);
    world.find("joint")!.send("release");
    run(world, 120);
    expect([crate.position.y, world.warnings]).toEqual([expect.closeTo(0.5, 1), []]);
  });

  test("two joined bodies overlap in peace, and part when one is removed", async () => {
    const other = crateAt(5.5, 5, 0, { targetname: "other" });
    using world = await openYard([
      crateAt(5, 5.5, 0),
      other,
      joint("fixed", { body: "other", targetname: "" }),
      joint("fixed", { other: "other" }),
    ]);
    run(world, 90);
    expect(world.system(physics).isAsleep(world.find("crate")!)).toBe(true);
    expect(world.find("crate")!.position.y).toBeCloseTo(5.5, 1);
    world.remove(world.find("other")!);
    run(world, 90);
    expect(world.find("crate")!.position.y).toBeCloseTo(0.5, 1);
  });
});

describe("bad input", () => {
  test.each([{ mass: 0 }, { mass: NaN }, { bounce: 2 }, { shape: "cube" }, { radius: -1 }, { radius: 1, height: 1 }])(
    "rigidBody(%j) is refused",
    (options: any) =>
      expect(() => rigidBody(options)).toThrow(new RegExp(`The ${Object.keys(options).at(-1)} of a rigidBody`)),
  );

  test("wrong numbers are refused, and the world plays on", async () => {
    using world = await openYard([crateAt(5, 2, 0, { mass: "0" })]);
    const crate = world.find("crate", Crate)!;
    expect([codes(world), crate.config.mass]).toEqual([["bad-map-key"], 20]);
    expect(() => world.spawn(Crate, { config: { mass: 0 } })).toThrow(/mass/);
    expect(() => crate.send("push", at(NaN, 0, 0))).toThrow(withCode("bad-value"));
    expect(() => world.system(physics).pushAt(crate, at(0, Infinity, 0), crate.position)).toThrow(/impulse/);
    expect(() => world.system(physics).setSpin(world.player, at(0, 1, 0))).toThrow(/rigid body/);
    expect(() => crate.quaternion.set(0, 0, 0, 0)).toThrow(/quaternion of crate/);
    expect(() => crate.quaternion.set(NaN, 0, 0, 1)).toThrow(withCode("bad-argument"));
    world.system(physics).pushAt(crate, at(1e300, 0, 0), at(0, 1e300, 0));
    run(world, 60);
    expect(world.level.bounds.containsPoint(crate.position)).toBe(true);
  });

  test("a flat hull, a missing model and a joint with no body are warnings as the map loads", async () => {
    const props = ["flat.obj", "gone.glb"].map((model, z) => ({
      classname: "prop_physics",
      model,
      origin: origin(5, 2, 3 * z),
    }));
    const Sheet = defineEntity({
      name: "sheet",
      body: { box: new Box3(at(-1, 0, -1), at(1, 0, 1)) },
      with: [rigidBody()],
    });
    const assets = { "flat.obj": "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n" };
    using world = await openYard([...props, { classname: "joint_hinge" }], { assets, more: [Sheet] });
    expect(codes(world)).toEqual(["bad-joint", "bad-shape", "bad-shape"]);
    world.spawn(Sheet, { position: at(-5, 1, 0) });
    world.spawn(Hinge, { config: { body: world.player } });
    run(world, 120);
    expect(world.warnings.map(({ message }) => message).slice(1)).toEqual([
      "prop_physics has a flat model, so its body is a box of 1 by 0.01 by 1 metres.",
      expect.stringContaining("has no hull of gone.glb"),
      expect.stringContaining("sheet has a flat box"),
      expect.stringContaining("holds nothing"),
    ]);
    for (const body of world.all(RigidBody)) expect(body.bounds().min.y).toBeCloseTo(0, 1);
  });

  test("bodies past the limit wait for room", async () => {
    using world = await openYard();
    const spawn = (index) =>
      world.spawn(Ball, { position: at((index % 45) * 0.6 - 14, 9, Math.floor(index / 45) * 0.6 - 14) });
    const balls = Array.from({ length: 2001 }, (_, index) => spawn(index));
    run(world, 2);
    expect([codes(world), balls[1999].position.y < 9, balls[2000].position.y]).toEqual([["too-many-bodies"], true, 9]);
    world.remove(balls[0]);
    world.tick();
    expect(balls[2000].position.y).toBeLessThan(9);
  });
});

test("a quaternion and the angles are one turn, also when looking straight up", async () => {
  using world = await openYard();
  const { player } = world;
  const kept = player.quaternion;
  for (const angles of [
    [0.3, -2, 1],
    [Math.PI / 2, 1, 0.5],
    [-Math.PI / 2 + 1e-9, 3, -3],
    [0, 2, 0],
  ] as const) {
    const turn = new Quaternion().setFromEuler(new Euler(...angles, "YXZ"));
    kept.copy(turn);
    const fromAngles = new Quaternion().setFromEuler(new Euler(player.pitch, player.yaw, player.roll, "YXZ"));
    expect(Math.abs(fromAngles.dot(turn))).toBeCloseTo(1, 12);
  }
  expect([player.pitch, player.yaw, player.roll]).toEqual([0, expect.closeTo(2, 12), 0]);
  player.yaw = Math.PI;
  expect(kept.y).toBeCloseTo(1, 12);
  kept.multiply(new Quaternion().setFromAxisAngle(at(0, 1, 0), -1));
  expect(player.yaw).toBeCloseTo(Math.PI - 1, 12);
});

test("a search finds tumbling bodies by their true boxes, and no others", async () => {
  using world = await openYard();
  const random = new Random(3);
  const bodies = [Crate, Log, Ball, Crate, Log].map((type: any, index) => {
    const body = world.spawn(type, { position: at(3 + 1.5 * index, 2, 4) });
    world.system(physics).setSpin(body, at(3, 5, index));
    return body;
  });
  for (let tick = 0; tick < 60; tick++) {
    world.tick();
    const middle = random.pick(bodies).position.clone();
    const box = new Box3()
      .expandByPoint(middle.add(at(random.float(-1, 1), random.float(-1, 1), 0)))
      .expandByScalar(0.1);
    const found = world.within(box).filter(({ shape }) => shape);
    expect(found.map(({ id }) => id)).toEqual(
      bodies.filter((body) => body.bounds().intersectsBox(box)).map(({ id }) => id),
    );
  }
});
