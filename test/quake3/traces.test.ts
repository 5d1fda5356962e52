import fc from "fast-check";
import { Box3, Vector3 } from "three";
import { describe, expect, it } from "vitest";
import type { Triple } from "../../src/quake3/formats/bsp.js";
import { Contents, Surface } from "../../src/level/flags.js";
import { BspLevel } from "../../src/quake3/level/level.js";
import { loadLevel } from "../../src/quake3/level/load-level.js";
import { boxToMap, boxToWorld, toMap, toWorld } from "../../src/level/map-units.js";
import { TraceResult } from "../../src/level/trace-result.js";
import { openFiles } from "../../src/toolkit/files/open-files.js";
import { buildLevel, levelBytes, type LevelPlan, room } from "../support/levels.js";

/** Rises to 32 at x = 128. */
const hump = [-64, 0, 64].map((y): Triple[] => [
  [64, y, 0],
  [128, y, 64],
  [192, y, 0],
]);
const plan: LevelPlan = {
  brushes: [
    ...room([-256, -256, 0], [256, 256, 256]),
    { min: [-128, -32, 0], max: [-64, 32, 64], surfaceFlags: Surface.metalSteps },
    { min: [-64, 128, 0], max: [64, 192, 64], contents: Contents.water },
    {
      points: [
        [0, -200, 0],
        [90, -180, 0],
        [30, -100, 0],
        [40, -150, 120],
      ],
    },
  ],
  patches: [{ rows: hump }],
  models: [[{ min: [-8, -32, 0], max: [8, 32, 96] }]],
};
const level = new BspLevel({ bsp: buildLevel(plan), path: "test.bsp" });
const cube = (half: number) => boxToWorld({ min: [-half, -half, -half], max: [half, half, half] });
const code = (name: string) => expect.objectContaining({ code: name });

describe("space", () => {
  it("turns Z up into Y up, and back exactly", () => {
    expect(toWorld(32, 64, 96)).toEqual(new Vector3(1, 3, -2));
    expect(toWorld(0, 0, 0)).toEqual(new Vector3());
    const coordinate = fc.float({ min: -65536, max: 65536, noNaN: true }).map((value) => value + 0);
    fc.assert(
      fc.property(coordinate, coordinate, coordinate, (x, y, z) =>
        toMap(toWorld(x, y, z)).equals(new Vector3(x, y, z)),
      ),
      { seed: 1 },
    );
  });

  it("keeps boxes the right way out", () => {
    const box = boxToWorld({ min: [0, 32, 64], max: [32, 96, 128] });
    expect(box).toEqual(new Box3(new Vector3(0, 2, -3), new Vector3(1, 4, -1)));
    expect(boxToMap(box)).toEqual({ min: [0, 32, 64], max: [32, 96, 128] });
  });
});

describe("traces", () => {
  it("stop each shape an eighth of a unit short, and name what it hit", () => {
    const [from, to] = [toWorld(0, 0, 32), toWorld(-200, 0, 32)];
    const hit = level.traceRay(from, to);
    expect(toMap(hit.point).x).toBeCloseTo(-63.875, 9);
    expect(hit).toMatchObject({ normal: new Vector3(1, 0, 0), contents: Contents.solid, startSolid: false });
    expect(hit.surfaceFlags & Surface.metalSteps).not.toBe(0);
    expect(toMap(level.traceSphere(from, to, 0.25).point).x).toBeCloseTo(-55.875, 9);
    const lopsided = boxToWorld({ min: [-20, -1, -1], max: [2, 1, 1] });
    expect(toMap(level.traceBox(from, to, lopsided).point).x).toBeCloseTo(-43.875, 9);
  });

  it("meet only the contents of the mask", () => {
    const [from, to] = [toWorld(0, 160, 128), toWorld(0, 160, 32)];
    expect(level.traceRay(from, to)).toMatchObject({ fraction: 1, point: to, normal: new Vector3(), contents: 0 });
    expect(level.traceRay(from, to, Contents.water).contents).toBe(Contents.water);
    expect([level.contentsAt(from), level.contentsAt(to)]).toEqual([0, Contents.water]);
  });

  it("tell leaving a solid from staying in it", () => {
    const inside = toWorld(-96, 0, 32);
    expect(level.traceRay(inside, toWorld(0, 0, 32))).toMatchObject({ startSolid: true, allSolid: false, fraction: 1 });
    expect(level.traceRay(inside, inside)).toMatchObject({ startSolid: true, allSolid: true, fraction: 0 });
  });

  it("meet a patch: rays from the front, boxes from both sides", () => {
    const [above, below] = [toWorld(128, 0, 100), toWorld(128, 0, 10)];
    expect(toMap(level.traceRay(above, below).point).z).toBeCloseTo(32.125, 1);
    expect(level.traceRay(below, above).fraction).toBe(1);
    expect(toMap(level.traceBox(above, below, cube(4)).point).z).toBeCloseTo(36.125, 1);
    expect(toMap(level.traceSphere(above, below, 0.25).point).z).toBeCloseTo(40.125, 0);
    expect(level.traceBox(below, above, cube(4)).normal.y).toBeLessThan(-0.9);
  });

  it("find no crack between a patch's triangles", () => {
    for (let x = 72; x < 192; x += 8) {
      for (let y = -56; y < 64; y += 8)
        expect(level.traceRay(toWorld(x, y, 99), toWorld(x, y, 1)).fraction).toBeLessThan(1);
    }
  });

  it("keep sub-models apart from the world", () => {
    const [from, to] = [toWorld(40, 0, 80), toWorld(-40, 0, 80)];
    expect(level.traceRay(from, to).fraction).toBe(1);
    expect(toMap(level.model("*1").traceRay(from, to).point).x).toBeCloseTo(8.125, 9);
    expect(level.model(1).contentsAt(toWorld(0, 0, 48))).toBe(Contents.solid);
    expect(level.model(0)).toBe(level);
    for (const name of [2, -1, "*2", "", "door.md3"]) expect(() => level.model(name)).toThrow(code("unknown-model"));
  });

  it("fill a result, whose own point may be the start", () => {
    const result = new TraceResult();
    expect(level.traceRay(toWorld(0, 0, 32), toWorld(0, 0, -32), undefined, result)).toBe(result);
    level.traceRay(result.point, toWorld(0, 0, 64), undefined, result);
    expect(result).toEqual(level.traceRay(toWorld(0, 0, 1), toWorld(0, 0, 64)));
  });

  it("never end in solid, having started in the open", () => {
    // Eighths of a unit make many moves that exactly touch or graze.
    const eighths = (min: number, max: number) => fc.integer({ min: min * 8, max: max * 8 }).map((value) => value / 8);
    const point = fc.tuple(eighths(-240, 240), eighths(-240, 240), eighths(-10, 130)).map((at) => toWorld(...at));
    const endsInTheOpen = (from: Vector3, to: Vector3, box: Box3) => {
      const hit = level.traceBox(from, to, box);
      return hit.startSolid || !level.traceBox(hit.point, hit.point, box).startSolid;
    };
    fc.assert(fc.property(point, point, eighths(0, 24).map(cube), endsInTheOpen), { seed: 1, numRuns: 5000 });
  });

  it("do not stop inside an edge that they only shave", () => {
    const brushes: LevelPlan["brushes"] = [
      { min: [0, -8, -64], max: [64, 8, 0] },
      { min: [2, -8, -64], max: [64, 8, 64] },
    ];
    const ledge = new BspLevel({ bsp: buildLevel({ brushes }), path: "ledge.bsp" });
    const hit = ledge.traceRay(toWorld(-100, 0, -0.12), toWorld(100, 0, 0.02));
    expect(ledge.contentsAt(hit.point)).toBe(0);
    expect(toMap(hit.point).x).toBeCloseTo(-0.125, 9);
  });

  it("refuse numbers that make no shape", () => {
    const point = toWorld(0, 0, 32);
    expect(() => level.traceRay(point, new Vector3(NaN, 0, 0))).toThrow(code("bad-argument"));
    expect(() => level.traceSphere(point, point, -1)).toThrow(code("bad-argument"));
    expect(() => level.traceBox(point, point, new Box3())).toThrow(code("bad-argument"));
  });
});

describe("loadLevel", () => {
  it("takes a path or a name, and suggests the map that was meant", async () => {
    using files = await openFiles([{ "maps/arena.bsp": levelBytes(plan) }]);
    for (const name of ["maps/arena.bsp", "arena", "arena.bsp"]) {
      expect((await loadLevel(files, name)).path).toBe("maps/arena.bsp");
    }
    await expect(loadLevel(files, "maps/arna.bsp")).rejects.toMatchObject({
      code: "file-not-found",
      message: expect.stringContaining('Did you mean "arena"?'),
    });
  });
});
