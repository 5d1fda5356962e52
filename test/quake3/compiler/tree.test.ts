import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Random } from "../../../src/core/random.js";
import { polygonArea } from "../../../src/quake3/compiler/polygon.js";
import { readSource } from "../../../src/quake3/compiler/source/read-source.js";
import type { Structure } from "../../../src/quake3/compiler/structure.js";
import { buildStructure } from "../../../src/quake3/compiler/tree/build-structure.js";
import type { BspLeaf, Triple } from "../../../src/quake3/formats/bsp.js";
import { readMap } from "../../../src/quake3/formats/map/read-map.js";
import { add, cross, dot, normalize, scale, subtract } from "../../../src/quake3/formats/triples.js";
import { openFiles } from "../../../src/node/open-files.js";
import { type Box, createJob, type MapPlan, mapText } from "../../support/compile.js";
import { room } from "../../support/levels.js";

const WALLS = room([-256, -256, 0], [256, 256, 256]) as Box[];
const PLAYER = { classname: "info_player_start", origin: "-200 0 24" };
/** A wall across the room at x = 0, with a doorway in it. */
const PARTITION: Box[] = [
  { min: [-8, -256, 0], max: [8, -32, 256] },
  { min: [-8, 32, 0], max: [8, 256, 256] },
  { min: [-8, -32, 128], max: [8, 32, 256] },
];
const DOORWAY: Box = { min: [-4, -32, 0], max: [4, 32, 128] };

/** These make wedges so thin that a cell loses a side. */
const SEEDS = [7, 8, 9, 17, 20, 23, 25, 28, 43];

/** A box that is turned by very little, so that it cuts thin wedges from its neighbours. */
function askewBox(random: Random): string {
  const place = () => random.pick([-128, 0, 128, random.integer(-12, 8) * 16]);
  const min: Triple = [place(), place(), random.pick([0, 0, 64])];
  const max = min.map((low) => low + random.integer(1, 6) * 16) as Triple;
  const [turn, tilt] = [random.pick([0, 0, 1e-4, 0.003, 0.03]), random.pick([0, 0, 0.001])];
  return movedBox({ min, max }, ([x, y, z]) => [x - y * turn - z * tilt, y + x * turn, z + x * tilt]);
}

/** The text of a box whose sides' points are moved, and rounded as an editor might. */
function movedBox(box: Box, move: (point: number[]) => number[]): string {
  const sides = mapText({ brushes: [box] }).match(/^\(.*$/gm)!;
  const moved = (point: string) => move(point.split(" ").map(Number)).map((part) => part.toFixed(4));
  return `{\n${sides.join("\n").replace(/\( (.*?) \)/g, (_, point) => `( ${moved(point).join(" ")} )`)}\n}\n`;
}

async function build(plan: MapPlan, draft = false) {
  using files = await openFiles([{}]);
  const job = createJob({ files, draft });
  const source = await readSource(readMap(mapText({ entities: [PLAYER], ...plan }), job.fileName), job);
  const before = job.warnings.length;
  const structure = buildStructure(source, job);
  return { ...structure, source, warnings: job.warnings.slice(before).map(({ code }) => code) };
}

function planeOf({ bsp }: Structure, index: number): { normal: Triple; distance: number } {
  const [x, y, z, distance] = bsp.planes.subarray(index * 4, index * 4 + 4);
  return { normal: [x, y, z], distance };
}

function leafAt(structure: Structure, point: Triple): BspLeaf {
  let index = 0;
  while (index >= 0) {
    const node = structure.bsp.nodes[index];
    const { normal, distance } = planeOf(structure, node.plane);
    index = dot(normal, point) >= distance ? node.front : node.back;
  }
  return structure.bsp.leaves[~index];
}

function sidesOf(structure: Structure, brush: number) {
  const { firstSide, sideCount } = structure.bsp.brushes[brush];
  return Array.from({ length: sideCount }, (_, side) =>
    planeOf(structure, structure.bsp.brushSides[(firstSide + side) * 2]),
  );
}

function depthOf({ bsp }: Structure, index = 0): number {
  if (index < 0) return 0;
  const { front, back } = bsp.nodes[index];
  return 1 + Math.max(depthOf({ bsp } as Structure, front), depthOf({ bsp } as Structure, back));
}

function volumeOf([a, b, c, d]: Triple[]): number {
  return dot(cross(subtract(b, a), subtract(c, a)), subtract(d, a)) / 6;
}

function tetrahedron(corners: Triple[]): string {
  const [a, b, c, d] = volumeOf(corners) > 0 ? corners : [corners[1], corners[0], corners[2], corners[3]];
  const faces = [
    [a, b, c],
    [a, d, b],
    [b, d, c],
    [c, d, a],
  ];
  const lines = faces.map((face) => `${face.map((point) => `( ${point.join(" ")} )`).join(" ")} test/wall 0 0 0 1 1\n`);
  return `{\n${lines.join("")}}\n`;
}

describe("the inside of a level", () => {
  it("is one cluster in a plain room, whatever detail it holds", async () => {
    const built = await build({ brushes: [...WALLS, { min: [0, 0, 0], max: [32, 32, 32], detail: true }] });
    expect(built).toMatchObject({ clusterCount: 1, portals: [], leak: undefined, warnings: [] });
    expect(leafAt(built, [0, 0, 99])).toMatchObject({
      cluster: 0,
      area: 0,
      min: [-256, -256, 0],
      max: [256, 256, 256],
    });
    expect(leafAt(built, [0, 0, -8]).cluster).toBe(-1);
    expect(leafAt(built, [0, 0, 999]).cluster).toBe(-1);
  });

  it.each([false, true])("leaves out a sealed room with no entity (draft: %s)", async (draft) => {
    const built = await build({ brushes: [...WALLS, ...PARTITION, DOORWAY] }, draft);
    expect(leafAt(built, [-99, 0, 99]).cluster).toBeGreaterThanOrEqual(0);
    expect(leafAt(built, [99, 0, 99]).cluster).toBe(-1);
  });

  it("has a portal at each end of a doorway", async () => {
    const built = await build({ brushes: [...WALLS, ...PARTITION] });
    expect(built.clusterCount).toBe(3);
    expect(built.portals.map(({ polygon }) => polygonArea(polygon))).toEqual([64 * 128, 64 * 128]);
  });

  it("is split by a hint first, and not by its skip sides", async () => {
    const box = mapText({ brushes: [{ min: [40, -64, 0], max: [90, 64, 64], texture: "common/skip" }] });
    const hint = box.slice(box.indexOf("{", 1), box.lastIndexOf("}")).replace("common/skip", "common/hint");
    const built = await build({ brushes: [...WALLS, hint] });
    expect(planeOf(built, built.bsp.nodes[0].plane)).toEqual({ normal: [1, 0, 0], distance: 40 });
    expect(built.clusterCount).toBe(2);
    expect(built.brushIndices[0]).toEqual([0, 1, 2, 3, 4, 5, -1]);
  });

  it.each([
    ["256", 4],
    ["256 0 128", 4],
    ["128 0 0", 4],
    ["0", 1],
  ])("is cut into blocks of %s", async (size, clusters) => {
    expect((await build({ brushes: WALLS, world: { _blocksize: size } })).clusterCount).toBe(clusters);
  });

  it("cuts a space a kilometre wide into larger blocks, unless the map gives their size", async () => {
    const brushes = room([-16384, -16384, 0], [16384, 16384, 8192]) as Box[];
    expect((await build({ brushes })).clusterCount).toBe(8 * 8 * 2);
    expect((await build({ brushes, world: { _blocksize: "2048 2048 0" } })).clusterCount).toBe(16 * 16);
  });

  it("warns of a block size that is no size", async () => {
    expect((await build({ brushes: WALLS, world: { _blocksize: "big" } })).warnings).toEqual(["bad-key"]);
  });

  it.each([false, true])("is two areas either side of an areaportal (draft: %s)", async (draft) => {
    const built = await build(
      { brushes: [...WALLS, ...PARTITION, { ...DOORWAY, texture: "common/areaportal" }] },
      draft,
    );
    const areas = [-99, 0, 99].map((x) => leafAt(built, [x, 0, 64]).area);
    expect(new Set(areas)).toEqual(new Set([0, 1]));
    expect(areas[0]).not.toBe(areas[2]);
  });

  it.each([false, true])("is two areas though a crack runs beside the areaportal (draft: %s)", async (draft) => {
    const portal = { min: DOORWAY.min, max: [4, 31.95, 128], texture: "common/areaportal" };
    const built = await build({ brushes: [...WALLS, ...PARTITION, portal] }, draft);
    const areas = built.bsp.leaves.filter(({ cluster }) => cluster >= 0).map(({ area }) => area);
    expect(new Set(areas)).toEqual(new Set([0, 1]));
    expect(leafAt(built, [-99, 0, 64]).area).not.toBe(leafAt(built, [99, 0, 64]).area);
  });

  it("keeps the tree shallow in a round room", async () => {
    const rim = (step: number, radius: number, z: number): Triple => {
      const angle = (step * Math.PI) / 300;
      return [Math.round(Math.cos(angle) * radius), Math.round(Math.sin(angle) * radius), z];
    };
    const stakes = Array.from({ length: 600 }, (_, at) =>
      tetrahedron([rim(at, 50_000, 0), rim(at + 0.9, 50_000, 0), rim(at, 50_000, 300), rim(at + 0.5, 50_100, 50)]),
    );
    expect(depthOf(await build({ brushes: stakes }, true))).toBeLessThan(150);
  });
});

describe("a leak", () => {
  it("is not found by a draft alone, where a wall leans across the side of a block", async () => {
    const lean = (box: Box): string =>
      movedBox(box, ([x, y, z]) => [x - z * 0.001 + y * 1e-5, y - x * 1e-5 + 0.008, z + x * 0.001]);
    // These meet only along their edges.
    const walls: Box[] = [
      { min: [-512, -512, -8], max: [512, 512, 0] },
      { min: [-512, -512, 256], max: [512, 512, 264] },
      { min: [-520, -512, 0], max: [-512, 512, 256] },
      { min: [512, -512, 0], max: [520, 512, 256] },
      { min: [-512, -520, 0], max: [512, -512, 256] },
      { min: [-512, 512, 0], max: [512, 520, 256] },
    ];
    const crates = Array.from({ length: 30 }, (_, at): Box => ({
      min: [at * 16, 300, 9],
      max: [at * 16 + 8, 308, 17],
    }));
    const plan = { brushes: [...walls.map(lean), ...crates] };
    expect([(await build(plan)).leak, (await build(plan, true)).leak]).toEqual([undefined, undefined]);
  });

  it.each([false, true])("is not found in a sealed room, however askew its clutter (draft: %s)", async (draft) => {
    for (const seed of SEEDS) {
      const random = new Random(seed);
      const clutter = Array.from({ length: 40 }, () => askewBox(random));
      const entities = [{ ...PLAYER, origin: "-240 -240 240" }];
      expect((await build({ brushes: [...WALLS, ...clutter], entities }, draft)).leak, `seed ${seed}`).toBeUndefined();
    }
  });

  const holed = [...WALLS.filter(({ min }) => min[0] !== 256), { min: [256, -272, -16], max: [272, 272, 200] } as Box];

  it("names the entity, leads through the hole, and removes nothing", async () => {
    const built = await build({ brushes: holed, entities: [{ classname: "light", origin: "0 0 -8" }, PLAYER] });
    const { entity, path } = built.leak!;
    expect(entity).toBe(2);
    expect(path.length).toBeLessThanOrEqual(4);
    expect(path[0].slice(0, 2)).toEqual([-200, 0]);
    expect(Math.max(...path.at(-1)!.map(Math.abs))).toBeGreaterThan(272);
    for (let leg = 1; leg < path.length; leg++) {
      for (let part = 0; part < 1; part += 0.005) {
        const point = add(path[leg - 1], scale(subtract(path[leg], path[leg - 1]), part));
        expect(leafAt(built, point).cluster).toBeGreaterThanOrEqual(0);
      }
    }
  });

  it.each([{ detail: true }, { texture: "common/clip" }])("is not stopped by %o", async (kind) => {
    expect((await build({ brushes: WALLS.with(0, { ...WALLS[0], ...kind }) })).leak).toBeDefined();
  });

  it("is not a hairline crack", async () => {
    const built = await build({ brushes: [...holed, { min: [256, -272, 200.05], max: [272, 272, 272] }] });
    expect(built.leak).toBeUndefined();
    expect(leafAt(built, [0, 0, 200.02]).cluster).toBeGreaterThanOrEqual(0);
    expect(leafAt(built, [300, 0, 200.02]).cluster).toBe(-1);
  });

  it.each([[WALLS], [[]]])("cannot be found with no entity, so everything is kept", async (brushes) => {
    const built = await build({ brushes, entities: [] });
    expect(built).toMatchObject({ leak: undefined, warnings: ["no-entity-inside"] });
    expect(built.bsp.nodes.length).toBeGreaterThan(0);
    expect(leafAt(built, [0, 0, 20]).cluster).toBeGreaterThanOrEqual(0);
  });
});

it("makes a model of each brush entity, outside the tree", async () => {
  const built = await build({ brushes: WALLS, entities: [PLAYER, { classname: "func_door", brushes: [DOORWAY] }] });
  expect(built.modelEntities).toEqual([0, 2]);
  expect(built.bsp.models[1]).toMatchObject({ ...DOORWAY, firstBrush: 6, brushCount: 1 });
  expect(built.bsp.leafBrushes).not.toContain(6);
});

describe("among random slanted brushes", () => {
  const options = { seed: 5, numRuns: 15 };
  const coordinate = fc.noBias(fc.integer({ min: -150, max: 250 }));
  const place = fc.tuple(coordinate, coordinate, coordinate);
  const shape = fc.tuple(place, place, place, place).filter((corners) => Math.abs(volumeOf(corners)) > 100_000);
  const shapes = fc.array(shape, { minLength: 1, maxLength: 6 });
  const probes = fc.array(
    place.map((point) => add(point, [0.31, 0.47, 0.59])),
    { minLength: 200, maxLength: 200 },
  );

  it("a point has a cluster if it is in the open, and its leaf lists the brushes that hold it", async () => {
    const property = fc.asyncProperty(shapes, probes, fc.boolean(), async (solids, points, draft) => {
      const built = await build({ brushes: [...WALLS, ...solids.map(tetrahedron)] }, draft);
      for (const point of points) {
        const holders = [...built.bsp.brushes.keys()].filter((brush) =>
          sidesOf(built, brush).every(({ normal, distance }) => dot(normal, point) < distance),
        );
        const { cluster, firstLeafBrush, leafBrushCount } = leafAt(built, point);
        const listed = built.bsp.leafBrushes.subarray(firstLeafBrush, firstLeafBrush + leafBrushCount);
        expect(holders.filter((brush) => !listed.includes(brush))).toEqual([]);
        expect(cluster >= 0).toBe(holders.length === 0 && point[2] > 0);
      }
    });
    await fc.assert(property, options);
  });

  it("a portal lies between its two clusters", async () => {
    const property = fc.asyncProperty(shapes, async (solids) => {
      const built = await build({ brushes: [...WALLS, ...solids.map(tetrahedron)] });
      for (const { plane, polygon, front, back } of built.portals.filter(
        (portal) => polygonArea(portal.polygon) > 200,
      )) {
        const centre = scale(polygon.reduce(add), 1 / polygon.length);
        const clusters = [0.002, -0.002].map((step) => leafAt(built, add(centre, scale(plane.normal, step))).cluster);
        expect(clusters).toEqual([front, back]);
      }
    });
    await fc.assert(property, options);
  });

  it("planes come in opposite pairs, and a brush starts with its box", async () => {
    const property = fc.asyncProperty(shape, async (corners) => {
      const built = await build({ brushes: [tetrahedron(corners)] });
      const { planes } = built.bsp;
      expect(planes.every((part, at) => part === -planes[at ^ 4])).toBe(true);
      for (const [index, { normal, distance }] of sidesOf(built, 0).slice(0, 6).entries()) {
        expect(normal[index >> 1]).toBe(index % 2 ? 1 : -1);
        expect(distance).toBeCloseTo(Math.max(...corners.map((corner) => dot(normal, corner))), 2);
      }
    });
    await fc.assert(property, options);
  });

  it("a brush's planes, pushed out by a box, hold just the places where the box touches it", async () => {
    const half: Triple = [40, 40, 60];
    const axes: Triple[] = [
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ];
    const reach = (normal: Triple) => dot(normal.map(Math.abs) as Triple, half);
    const property = fc.asyncProperty(shape, probes, async (corners, points) => {
      const sides = sidesOf(await build({ brushes: [tetrahedron(corners)] }), 0);
      const edges = [...axes, ...corners.flatMap((from) => corners.map((to) => subtract(to, from)))];
      const directions = edges.flatMap((first) => edges.map((second) => normalize(cross(first, second))));
      const planes = directions.map((normal) => ({
        normal,
        distance: Math.max(...corners.map((at) => dot(normal, at))),
      }));
      for (const point of points) {
        const gapTo = (all: typeof sides) =>
          Math.max(...all.map(({ normal, distance }) => dot(normal, point) - distance - reach(normal)));
        const gap = gapTo(planes.filter(({ normal }) => reach(normal) > 0));
        if (Math.abs(gap) > 1) expect(gapTo(sides) > 0).toBe(gap > 0);
      }
    });
    await fc.assert(property, { ...options, numRuns: 10 });
  });
});
