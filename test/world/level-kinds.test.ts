// One suite for every kind of level. Each plan is in map units with Z up, and is written as a .bsp and as a .glb.
import { Contents, continueWorld, hashWorld, loadWorld, saveWorld, Surface, toWorld } from "guff";
import { openFiles } from "guff/quake3";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { writeDocument } from "../../src/world/saves/document.js";
import { block, Chaser, chaseInput, hall, LIFT, PAD, terrace, trigger, wallWithGap } from "../navigation/course.js";
import { Crate, entities as physical } from "../physics/yard.js";
import { playExactly } from "../support/exactness.js";
import { LEDGE } from "../support/ladder.js";
import { levelBytes } from "../support/levels.js";
import { planAsScene } from "../support/scenes.js";
import { simulateNet } from "../support/simulated-net.js";
import { at, cube, run, withCode } from "../support/worlds.js";

const AHEAD = { moveY: 1 };
const GAP = 1 / 256;
const DOOR = {
  brushes: hall(...wallWithGap(-48, 48)),
  models: [[block([-8, -48, 0], [8, 48, 96])], trigger([-224, -256, 0], [-160, 256, 128])],
  entities: [
    { classname: "func_door", model: "*1", targetname: "gate", angle: "-1", speed: "320", lip: "16", wait: "-1" },
    { classname: "trigger_once", model: "*2", target: "gate" },
  ],
};
const feet = (entity) => entity.bounds().min.y;

describe.each([
  [".bsp", levelBytes],
  [".glb", planAsScene],
])("a %s", (extension, write) => {
  /** The player starts at the hall's west end, and looks east. */
  const filesOf = ({ entities = [], ...plan }: any, more = {}, origin = "-384 0 24.125") => {
    const level = write({ ...plan, entities: [{ classname: "info_player_start", origin }, ...entities] });
    return openFiles([{ [`maps/test${extension}`]: level, ...more }]);
  };
  const open = async (plan, options = {}): Promise<any> => {
    const world = await loadWorld(await filesOf(plan), "test", options);
    onTestFinished(() => world.dispose());
    expect(world.warnings).toEqual([]);
    return world;
  };

  test("answers rays, spheres, boxes and points", async () => {
    const wall = block([0, -64, 0], [64, 64, 64], { texture: "rock", surfaceFlags: Surface.metalSteps });
    const { level } = await open({
      brushes: hall(wall, block([128, 0, 0], [192, 64, 64], { contents: Contents.playerClip })),
    });
    const [from, to] = [at(-4, 1, 0), at(4, 1, 0)];
    const hits = [level.traceRay(from, to), level.traceSphere(from, to, 0.5), level.traceBox(from, to, cube(0.25))];
    expect(hits.map(({ point }) => point.x)).toEqual([-GAP, -0.5 - GAP, -0.25 - GAP].map((x) => expect.closeTo(x, 6)));
    for (const hit of hits) {
      expect(hit).toMatchObject({ normal: at(-1, 0, 0), texture: "rock", surfaceFlags: Surface.metalSteps });
    }
    expect(level.traceRay(at(1, 1, 0), at(1.5, 1, 0))).toMatchObject({ allSolid: true, fraction: 0 });
    expect(level.traceBox(at(1, 1, 0), from, cube(0.1))).toMatchObject({ startSolid: true, fraction: 1 });
    expect([at(1, 1, 0), at(5, 1, -1), from].map((point) => level.contentsAt(point))).toEqual([
      1,
      Contents.playerClip,
      0,
    ]);
    expect(level.traceRay(at(3, 1, -1), at(8, 1, -1)).fraction).toBe(1);
    expect([level.hulls().length, level.triangles().indices.length]).toEqual([7, 7 * 36]);
    expect(() => level.traceRay(from, at(NaN, 0, 0))).toThrow(withCode("bad-argument"));
    expect(() => level.model("*9")).toThrow(withCode("unknown-model"));
  });

  test("has stairs and slopes to climb", async () => {
    const stairs = [1, 2, 3, 4].map((step) => block([step * 32 - 320, -256, 0], [0, 256, step * 16]));
    const corners = [
      [0, 0],
      [0, 64],
      [128, 0],
      [128, 160],
    ];
    const ramp = {
      points: corners.flatMap(([x, z]) => [
        [x, -256, z],
        [x, 256, z],
      ]),
    };
    const world = await open({ brushes: hall(...stairs, ramp, terrace(160)) });
    run(world, 200, AHEAD);
    expect([feet(world.player), world.player.position.x]).toEqual([expect.closeTo(5, 1), expect.closeTo(15.5, 1)]);
  });

  test("has ladders", async () => {
    const world = await open({ brushes: hall(...LEDGE) });
    run(world, 260, AHEAD);
    expect(feet(world.player)).toBeCloseTo(4, 1);
  });

  test("has water to swim in and lava that hurts", async () => {
    const pool = (west, contents) => block([west, -256, 0], [west + 256, 256, 96], { contents });
    const world = await open({ brushes: hall(pool(-512, Contents.water), pool(-128, Contents.lava)) });
    run(world, 5);
    expect([world.player.swimming, world.player.data.health]).toEqual([true, 100]);
    run(world, 110, AHEAD);
    expect(world.player.data.health).toBeLessThan(100);
  });

  test("has a trigger that opens a door, at its speed and to its lip", async () => {
    const world = await open(DOOR);
    const gate = world.find("gate");
    while (gate.state === "closed") world.tick(AHEAD);
    run(world, 6, AHEAD);
    expect(gate.position.y).toBeCloseTo(1, 5);
    run(world, 90, AHEAD);
    expect([gate.state, gate.position.y, world.player.position.x > 3]).toEqual(["open", 2.5, true]);
  });

  test("has a wiring file, which may keep that door shut", async () => {
    const wiring = writeDocument("wiring", { config: { gate: { locked: true } } });
    const world: any = await loadWorld(await filesOf(DOOR, { "maps/test.wiring.json": wiring }), "test");
    run(world, 120, AHEAD);
    expect([world.warnings, world.player.position.x]).toEqual([[], expect.closeTo(-0.72, 1)]);
  });

  test("has lifts and turning platforms that carry a player", async () => {
    const lift = await open(LIFT);
    lift.player.teleport(toWorld(64, 0, 40));
    run(lift, 90);
    expect(feet(lift.player)).toBeCloseTo(6, 1);

    const disc = { classname: "func_rotating", model: "*1", origin: "0 0 8", speed: "90" };
    const world = await open({ brushes: hall(), models: [[block([-96, -96, -8], [96, 96, 8])]], entities: [disc] });
    world.player.teleport(toWorld(64, 0, 40.2));
    run(world, 60);
    expect(world.player.position.distanceTo(toWorld(0, 64, 40))).toBeLessThan(0.2);
  });

  test("has teleporters", async () => {
    const entities = [
      { classname: "trigger_teleport", model: "*1", target: "far" },
      { classname: "misc_teleporter_dest", targetname: "far", origin: "256 -128 32", angle: "90" },
    ];
    const world = await open({ brushes: hall(), models: [DOOR.models[1]], entities });
    for (let tick = 0; tick < 60 && world.player.position.x < 0; tick++) world.tick(AHEAD);
    expect([world.player.position.x, world.player.yaw]).toEqual([expect.closeTo(8, 3), expect.closeTo(0, 3)]);
  });

  test("saves on any tick and replays, with nothing that differs between engines", async () => {
    const files = await filesOf(DOOR);
    const spies = ["sin", "cos", "tan", "asin", "acos", "atan2", "hypot"].map((name: any) => vi.spyOn(Math, name));
    onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
    const input = (tick) => ({ moveY: 1, turnYaw: tick > 90 ? 0.03 : 0, pressed: tick % 50 === 0 ? ["jump"] : [] });
    const world = await playExactly(files, {}, 130, input, 26);
    expect([world.find("gate").state, spies.flatMap((spy) => spy.mock.calls)]).toEqual(["open", []]);
  });

  test("keeps a save through an edit, and frees a player whom the edit has walled in", async () => {
    const world = await open(DOOR);
    run(world, 120, AHEAD);
    const save = await saveWorld(world);
    const edited = (brush) => filesOf({ ...DOOR, brushes: [...DOOR.brushes, brush] });
    const kept: any = await continueWorld(await edited(block([-64, 128, 0], [-32, 160, 64])), save);
    expect([kept.player.position.x, kept.find("gate").state]).toEqual([world.player.position.x, "open"]);
    const freed: any = await continueWorld(await edited(block([64, -128, 0], [448, 128, 256])), save);
    expect([freed.player.position.x, freed.warnings]).toEqual([
      -12,
      expect.arrayContaining([withCode("player-moved")]),
    ]);
  });

  test.each([
    ["a pad", PAD],
    ["a lift", LIFT],
  ])("is navigated, over %s", async (_name, plan) => {
    const entities = [...plan.entities, { classname: "chaser", origin: "-400 0 24.125" }];
    const files = await filesOf({ ...plan, entities }, {}, "448 192 216.125");
    const world = await loadWorld(files, "test", { entities: [Chaser] });
    while (world.ticks < 420) world.tick(chaseInput(world.ticks));
    expect(world.all(Chaser)[0].position.distanceTo(world.player.position)).toBeLessThan(4);
  });

  test("has rigid bodies that rest, float, and go on exactly from a save", async () => {
    const plan = {
      brushes: hall(block([128, -256, 0], [512, 256, 96], { contents: Contents.water })),
      models: [[block([-64, 64, 64], [-32, 96, 96])]],
      entities: [
        { classname: "crate", origin: "0 0 96" },
        { classname: "crate", origin: "256 0 128" },
        { classname: "func_physics", model: "*1" },
      ],
    };
    const world = await open(plan, { entities: physical });
    run(world, 20);
    const continued = await continueWorld(await filesOf(plan), await saveWorld(world), { entities: physical });
    for (const each of [world, continued]) run(each, 160);
    expect(hashWorld(continued)).toBe(hashWorld(world));
    continued.dispose();
    const [dry, wet] = world.all(Crate);
    expect([dry.position.y, feet(world.all("func_physics")[0])]).toEqual([
      expect.closeTo(0.5, 1),
      expect.closeTo(0, 1),
    ]);
    expect(wet.position.y).toBeGreaterThan(2.5);
  });

  test("is played together, and a client predicts its own walk", async () => {
    const net = await simulateNet([], { files: await filesOf(DOOR), map: `maps/test${extension}`, delay: 50 });
    const { client, seat } = await net.join();
    net.run(150, AHEAD);
    net.run(60);
    expect([client.world.find("gate").position.y, seat.player.position.x > 3]).toEqual([2.5, true]);
    expect(client.world.player.position.distanceTo(seat.player.position)).toBeLessThan(0.01);
  });
});
