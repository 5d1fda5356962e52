import { Random } from "guff";
import { openFiles } from "guff/node";
import { describe, expect, test } from "vitest";
import { batchTriangles, type Vertex } from "../../../src/quake3/compiler/faces/surface.js";
import { boundsOf } from "../../../src/quake3/compiler/polygon.js";
import type { Bsp, BspFace, Triple } from "../../../src/quake3/formats/bsp.js";
import { checkBsp } from "../../../src/quake3/formats/check-bsp.js";
import { add, subtract, tripleAt } from "../../../src/quake3/formats/triples.js";
import { type Box, type MapPlan, mapText } from "../../support/compile.js";
import {
  buildUnlit,
  facesOfLeaf,
  findTJunctions,
  findUnlistedPatchPoints,
  leafAt,
  patchText,
  probeSides,
  signedArea,
  trianglesOf,
} from "../../support/face-checks.js";
import { room } from "../../support/levels.js";

const SCRIPT = `
textures/test/water { surfaceparm water \n surfaceparm trans \n surfaceparm nonsolid \n cull none \n { map a \n blendFunc blend } }
textures/test/waves { tessSize 64 \n { map a } }
textures/test/fog { surfaceparm fog \n surfaceparm trans \n surfaceparm nonsolid \n fogParms ( 1 1 1 ) 256 }
textures/test/decal { polygonOffset \n surfaceparm trans \n { map a \n blendFunc blend } }
`;
const files = await openFiles([{ "scripts/test.shader": SCRIPT }]);
const ROOM = room([-256, -256, 0], [256, 256, 256]);

async function build(brushes: MapPlan["brushes"], entities: MapPlan["entities"] = []) {
  const start = { classname: "info_player_start", origin: "-240 -240 240" };
  const built = await buildUnlit(mapText({ brushes, entities: [start, ...entities] }), files);
  checkBsp(built.bsp, "test.bsp");
  return built;
}

function facesOf(bsp: Bsp, texture: string): BspFace[] {
  return bsp.faces.filter(({ shader }) => bsp.shaders[shader].name === `textures/${texture}`);
}

function areaOf(bsp: Bsp, faces: BspFace[]): number {
  const areas = faces.flatMap((face) => trianglesOf(bsp, face).map((triangle) => signedArea(triangle, face.normal)));
  return areas.reduce((sum, area) => sum + area, 0);
}

function isFloor({ normal }: BspFace): boolean {
  return normal[2] === 1;
}

describe("brush faces", () => {
  test("a room has only its six inner faces, trimmed to its corners", async () => {
    const { bsp } = await build(ROOM);
    expect(bsp.faces.map(({ vertexCount }) => vertexCount)).toEqual([4, 4, 4, 4, 4, 4]);
    expect(areaOf(bsp, bsp.faces)).toBe(2 * 512 * 512 + 4 * 512 * 256);
  });

  test.each([false, true])("a pillar leaves the floor whole, and hides what is in it (detail: %s)", async (detail) => {
    const pillar: Box = { min: [0, 0, 0], max: [64, 64, 256], texture: "test/pillar", detail };
    const { bsp } = await build([
      ...ROOM,
      pillar,
      { min: [8, 8, 8], max: [16, 16, 16], texture: "test/buried", detail },
    ]);
    expect(bsp.faces.filter(isFloor)).toHaveLength(1);
    expect(facesOf(bsp, "test/pillar")).toHaveLength(4);
    expect(facesOf(bsp, "test/buried")).toEqual([]);
  });

  test("flush trim replaces the floor under it, but a decal does not", async () => {
    const trim: Box = { min: [0, 0, -8], max: [64, 64, 0], texture: "test/trim" };
    const decal: Box = { min: [-128, 0, -8], max: [-64, 64, 0], texture: "test/decal" };
    const { bsp } = await build([...ROOM, trim, decal]);
    expect(areaOf(bsp, facesOf(bsp, "test/trim"))).toBe(64 * 64);
    expect(areaOf(bsp, facesOf(bsp, "test/decal"))).toBe(64 * 64);
    expect(areaOf(bsp, facesOf(bsp, "test/wall").filter(isFloor))).toBe(512 * 512 - 64 * 64);
  });

  test("a pool of two brushes has only its surface, which is seen from both sides", async () => {
    const { bsp } = await build([
      ...ROOM,
      { min: [-256, -256, 0], max: [32, 256, 64], texture: "test/water" },
      { min: [0, -256, 0], max: [256, 256, 64], texture: "test/water" },
    ]);
    const water = facesOf(bsp, "test/water");
    expect(water.every(isFloor)).toBe(true);
    expect(areaOf(bsp, water)).toBe(512 * 512);
    for (const z of [32, 96]) {
      expect(facesOfLeaf(bsp, leafAt(bsp, [128, 0, z])).some((face) => water.includes(bsp.faces[face]))).toBe(true);
    }
  });

  test("a leaf does not list the far side of its wall", async () => {
    const divider: Box = { min: [0, -256, 0], max: [8, 128, 256], texture: "test/divider" };
    const { bsp } = await build([...ROOM, divider]);
    const listed = facesOfLeaf(bsp, leafAt(bsp, [-8, 0, 64])).map((face) => bsp.faces[face]);
    expect(listed.filter((face) => facesOf(bsp, "test/divider").includes(face)).map(({ normal }) => normal[0])).toEqual(
      [-1],
    );
  });

  test("faces are cut to fit a lightmap, and as a script's waves ask", async () => {
    const waves: Box = { min: [0, 0, 0], max: [256, 128, 8], texture: "test/waves" };
    const { bsp } = await build([...room([-4000, -4000, 0], [4000, 4000, 256]), waves]);
    for (const face of bsp.faces) {
      const { min, max } = boundsOf(trianglesOf(bsp, face).flat());
      expect(Math.max(...subtract(max, min))).toBeLessThanOrEqual(1900);
    }
    expect(facesOf(bsp, "test/waves").filter(isFloor)).toHaveLength(8);
    expect(Math.max(...bsp.vertices.textureCoords.map(Math.abs))).toBeLessThan(32);
    expect(findTJunctions(bsp)).toEqual([]);
  });

  test("a wall with a hundred steps along it is dealt into faces that the original engine takes", async () => {
    const steps = Array.from({ length: 100 }, (_, step): Box => {
      return { min: [step * 5 - 250, 240, 0], max: [step * 5 - 247, 256, 8], detail: true };
    });
    const { bsp } = await build([...ROOM, ...steps]);
    expect(Math.max(...bsp.faces.map(({ vertexCount }) => vertexCount))).toBeLessThanOrEqual(64);
    expect(findTJunctions(bsp)).toEqual([]);
  });

  test.each([1, 2, 3, 4])(
    "a heap of boxes has no holes, overlaps, cracks or flat triangles (seed %i)",
    async (seed) => {
      const random = new Random(seed);
      const triple = (low: number, high: number) => [0, 1, 2].map(() => random.integer(low, high) * 32) as Triple;
      const boxes = Array.from({ length: 40 }, (): Box => {
        const min = triple(-2, 4);
        return { min, max: add(min, triple(1, 3)), detail: random.chance(0.5), texture: random.pick(["a", "b"]) };
      });
      const built = await build([...ROOM, ...boxes]);
      const { bsp } = built;

      const { rays, holes, overlaps } = probeSides(built, 12);
      expect(rays).toBeGreaterThan(500);
      expect({ holes, overlaps }).toEqual({ holes: [], overlaps: [] });
      expect(findTJunctions(bsp)).toEqual([]);
      const areas = bsp.faces.flatMap((face) =>
        trianglesOf(bsp, face).map((corners) => signedArea(corners, face.normal)),
      );
      expect(Math.min(...areas)).toBeGreaterThan(1);
    },
  );
});

test("fog has its open side, and takes the parts of faces that are in it", async () => {
  const { bsp } = await build([...ROOM, { min: [-256, -256, 0], max: [256, 256, 64], texture: "test/fog" }]);
  const [{ shader, brush, visibleSide }] = bsp.fogs;
  const plane = bsp.brushSides[(bsp.brushes[brush].firstSide + visibleSide) * 2];
  expect(shader).toBe("textures/test/fog");
  expect([...bsp.planes.subarray(plane * 4, plane * 4 + 4)]).toEqual([0, 0, 1, 64]);
  const fogged = facesOf(bsp, "test/wall").filter(({ fog }) => fog === 0);
  expect(areaOf(bsp, fogged)).toBe(512 * 512 + 4 * 512 * 64);
});

describe("patches", () => {
  const grid = (width: number) =>
    [-128, 0, 128].map((y) => Array.from({ length: width }, (_, x): Triple => [x * 8 - 200, y, 32 + (x % 2) * 4]));

  test("a long one is split, faces up, and is in every leaf that it crosses", async () => {
    const { bsp } = await build([...ROOM, { min: [0, -64, 0], max: [8, 64, 256] }, patchText(grid(41))]);
    const patches = bsp.faces.filter(({ type }) => type === "patch");
    expect(patches.map(({ patchWidth }) => patchWidth)).toEqual([13, 13, 13, 5]);
    expect(tripleAt(bsp.vertices.normals, patches[0].firstVertex + 1)[2]).toBeCloseTo(1);
    for (const { lightmapAxes } of patches) expect(lightmapAxes.flat()).toEqual([-200, -128, 32, 120, 128, 36]);
    expect(findUnlistedPatchPoints(bsp)).toEqual([]);
  });

  test("an undrawn one is kept for collision", async () => {
    const { bsp } = await build([...ROOM, patchText(grid(3), "common/clip")]);
    expect(facesOf(bsp, "common/clip").map(({ type }) => type)).toEqual(["patch"]);
  });
});

test("a large mesh is dealt into faces with the same triangles", () => {
  const vertices = Array.from({ length: 3000 }, (_, x): Vertex => ({
    position: [x, 0, 0],
    normal: [0, 0, 1],
    textureCoords: [0, 0],
  }));
  const indices = vertices.slice(2).flatMap((_, first) => [first, first + 1, first + 2]);
  const batches = batchTriangles("mesh", vertices, indices);
  expect(Math.max(...batches.map((batch) => batch.vertices.length))).toBeLessThanOrEqual(571);
  expect(batches.flatMap((batch) => batch.indices.map((index) => batch.vertices[index].position[0]))).toEqual(indices);
});

test("brush entities get their models, and what only the editor or the light needs is dropped", async () => {
  const { bsp } = await build(ROOM, [
    { classname: "light", origin: "0 0 64" },
    { classname: "light", origin: "0 0 96", targetname: "lamp" },
    { classname: "func_door", _tb_layer: "3", brushes: [{ min: [0, 0, 0], max: [8, 64, 64] }] },
    { classname: "trigger_multiple", brushes: [{ min: [0, 0, 0], max: [8, 8, 8], texture: "common/trigger" }] },
  ]);
  expect(bsp.entities.slice(2)).toEqual([
    { classname: "light", origin: "0 0 96", targetname: "lamp" },
    { classname: "func_door", model: "*1" },
    { classname: "trigger_multiple", model: "*2" },
  ]);
  expect(bsp.models.map(({ faceCount }) => faceCount)).toEqual([6, 6, 0]);
  expect(Math.max(...bsp.leafFaces)).toBe(5);
});
