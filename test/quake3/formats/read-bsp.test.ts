import { Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { GuffError } from "../../../src/core/errors.js";
import { LIMITS } from "../../../src/core/limits.js";
import { Random } from "../../../src/core/random.js";
import { HEADER_BYTES, LUMP_NAMES } from "../../../src/quake3/formats/bsp-layout.js";
import type { Bsp, Triple } from "../../../src/quake3/formats/bsp.js";
import { formatEntities, parseEntities } from "../../../src/quake3/formats/entities.js";
import { lightGridWarnings } from "../../../src/quake3/formats/light-grid-layout.js";
import { tessellatePatches } from "../../../src/quake3/formats/patches.js";
import { readBsp } from "../../../src/quake3/formats/read-bsp.js";
import { writeBsp } from "../../../src/quake3/formats/write-bsp.js";
import { LightGrid } from "../../../src/quake3/level/light-grid.js";
import { findSpawns } from "../../../src/level/spawns.js";
import { buildLevel, room } from "../../support/levels.js";

const SAMPLE = buildLevel({
  brushes: room([0, 0, 0], [64, 64, 64]),
  patches: [{ rows: [0, 1, 2].map((y) => [0, 1, 2].map((x): Triple => [x * 32, y * 32, x === 1 ? 32 : 0])) }],
  models: [[{ min: [0, 0, 0], max: [8, 8, 8] }]],
  entities: [
    { classname: "info_player_start", origin: "32 32 32" },
    { classname: "func_door", model: "*1" },
  ],
  lighting: () => [10, 20, 30],
});
SAMPLE.visibility = { clusterCount: 8, rowBytes: 1, rows: new Uint8Array(8).fill(255) };
SAMPLE.fogs.push({ shader: "textures/fog", brush: 0, visibleSide: 5 });

function changed(change: (bsp: Bsp) => unknown): Uint8Array {
  const bsp = readBsp(writeBsp(SAMPLE), "sample.bsp");
  change(bsp);
  return writeBsp(bsp);
}

function expectRefusal(bytes: Uint8Array, code: string, cause: RegExp): void {
  const read = () => readBsp(bytes, "maps/bad.bsp");
  expect(read).toThrow(expect.objectContaining({ code, message: expect.stringContaining("maps/bad.bsp") }));
  expect(read).toThrow(cause);
}

const patchOf = (bsp: Bsp) => bsp.faces.find((face) => face.type === "patch")!;

describe("a valid file", () => {
  test("reads back as written, from any offset in a Buffer, and keeps none of it", () => {
    const bytes = Buffer.concat([Buffer.of(0), writeBsp(SAMPLE)]).subarray(1);
    const bsp = readBsp(bytes, "a.bsp");
    bytes.fill(0);
    expect(bsp).toEqual(SAMPLE);
  });

  test("may have what real maps have", () => {
    const bytes = changed((bsp) => {
      bsp.vertices.lightmapCoords.set([NaN, -Infinity, 2 ** 100]);
      bsp.faces[0].lightmap = -3;
      bsp.faces[1].lightmap = 12;
      bsp.faces[2].fog = 0;
      Object.assign(bsp, { lightmaps: [], fogs: [], visibility: null, lightGrid: new Uint8Array() });
    });
    const bsp = readBsp(bytes, "a.bsp");
    expect([...bsp.vertices.lightmapCoords.subarray(0, 3)]).toEqual([0, 0, 2 ** 100]);
    expect([bsp.faces[0].lightmap, bsp.faces[1].lightmap, bsp.faces[2].fog]).toEqual([-3, 12, -1]);
    expect(bsp.visibility).toBeNull();
  });

  test("may be version 47, whose directory has one more lump", () => {
    const plain = Buffer.from(writeBsp(SAMPLE));
    const bytes = Buffer.concat([plain.subarray(0, HEADER_BYTES), Buffer.alloc(8), plain.subarray(HEADER_BYTES)]);
    bytes.writeInt32LE(47, 4);
    for (let at = 8; at < HEADER_BYTES; at += 8) bytes.writeInt32LE(bytes.readInt32LE(at) + 8, at);
    expect(readBsp(bytes, "a.bsp")).toEqual(SAMPLE);
  });

  test.each([
    [15 * 15 * 2, []],
    [13 * 13 * 2, []],
    [14 * 15 * 2, ["bad-light-grid"]],
  ])("may have a light grid of %i points, as 32 or 64 bits count them; any other is ignored", (points, codes) => {
    const bytes = changed((bsp) => {
      bsp.entities[0].gridsize = "30.1 30.1 128";
      Object.assign(bsp.models[0], { min: [-210.7, -210.7, 0], max: [210.7, 210.7, 160] });
      bsp.lightGrid = new Uint8Array(points * 8).fill(10);
    });
    const bsp = readBsp(bytes, "a.bsp");
    expect(lightGridWarnings(bsp, "a.bsp").map(({ code }) => code)).toEqual(codes);
    expect(new LightGrid(bsp).sample(new Vector3()).ambient.r === 1).toBe(codes.length > 0);
  });

  test("may carry files after its lumps, which stay as they are for other engines", () => {
    const packedFiles = new Map([
      ["packed/é.png", Uint8Array.of(1, 2, 3)],
      ["scripts/a.shader", new Uint8Array()],
    ]);
    const plain = writeBsp(SAMPLE);
    const bytes = writeBsp({ ...SAMPLE, packedFiles });
    expect(Buffer.compare(bytes.subarray(0, plain.length), plain)).toBe(0);
    expect(readBsp(bytes, "a.bsp").packedFiles).toEqual(packedFiles);
    for (const end of [plain.length + 12, bytes.length - 1])
      expectRefusal(bytes.subarray(0, end), "bsp-corrupt", /cut short/);
  });

  test("keeps a name that does not fit the format", () => {
    const bytes = changed((bsp) => (bsp.shaders[0].name = "x".repeat(64)));
    expect(readBsp(bytes, "a.bsp").shaders[0].name).toBe("x".repeat(64));
    expect(readBsp(bytes, "a.bsp").packedFiles).toBeUndefined();
  });
});

describe("a bad file", () => {
  test.each([
    ["\x1d\0\0\0", /Quake 1/],
    ["IBSP\x26\0\0\0", /Quake 2/],
    ["IBSP\x63\0\0\0", /version 99/],
    ["VBSP\x14\0\0\0", /Source/],
    ["\n<!DOCTYPE html><title>404</title>", /HTML/],
    ["PK\x03\x04", /zip/],
    ['{\n"classname" "worldspawn"', /\.map source/],
    ["Not found", /IBSP/],
  ])("that starts with %j is foreign", (text, cause) =>
    expectRefusal(Buffer.from(text, "latin1"), "bsp-foreign", cause),
  );

  test("is truncated wherever it is cut", () => {
    const bytes = writeBsp(SAMPLE);
    for (const end of [0, 2, 6, 100, HEADER_BYTES, 1000, bytes.length - 1]) {
      expectRefusal(bytes.subarray(0, end), "bsp-truncated", /truncated/);
    }
  });

  const chain = (bsp: Bsp) =>
    Array.from({ length: LIMITS.bspTreeDepth + 1 }, (_, at) => {
      return { ...bsp.nodes[0], front: at === LIMITS.bspTreeDepth ? -1 : at + 1, back: -1 };
    });

  test.each<[RegExp, (bsp: Bsp) => unknown]>([
    [/node 0 refers to plane 9999/, (bsp) => (bsp.nodes[0].plane = 9999)],
    [/node 0 refers to leaf 8/, (bsp) => (bsp.nodes[0].back = ~8)],
    [/node 0 refers to node 7/, (bsp) => (bsp.nodes[0].back = 7)],
    [/loop/, (bsp) => (bsp.nodes[2].front = 0)],
    [/loop/, (bsp) => (bsp.nodes[0].back = bsp.nodes[0].front)],
    [/deep/, (bsp) => (bsp.nodes = chain(bsp))],
    [/no nodes/, (bsp) => (bsp.nodes = [])],
    [/no world model/, (bsp) => (bsp.models = [])],
    [/cluster 8/, (bsp) => (bsp.leaves[0].cluster = 8)],
    [/area -2/, (bsp) => (bsp.leaves[0].area = -2)],
    [/leaf faces/, (bsp) => (bsp.leaves[0].leafFaceCount = 2 ** 31 - 1)],
    [/leaf brushes/, (bsp) => (bsp.leaves[0].firstLeafBrush = -1)],
    [/face 999/, (bsp) => (bsp.leafFaces[0] = 999)],
    [/brush -1/, (bsp) => (bsp.leafBrushes[0] = -1)],
    [/-1 sides/, (bsp) => (bsp.brushes[0].sideCount = -1)],
    [/brush side 0 refers to shader/, (bsp) => (bsp.brushSides[1] = 50)],
    [/fog 0 refers to side 6/, (bsp) => (bsp.fogs[0].visibleSide = 6)],
    [/model 1 refers to 99 faces/, (bsp) => (bsp.models[1].faceCount = 99)],
    [/model 0 has the bounds/, (bsp) => (bsp.models[0].max[1] = Infinity)],
    [/entity 2 refers to model 2/, (bsp) => (bsp.entities[2].model = "*2")],
    [/face 0 refers to its vertex 4/, (bsp) => (bsp.indices[0] = 4)],
    [/whole triangles/, (bsp) => (bsp.faces[0].indexCount = 4)],
    [/lightmap 1/, (bsp) => (bsp.faces[0].lightmap = 1)],
    [/fog 1/, (bsp) => (bsp.faces[0].fog = 1)],
    [/unknown type 0/, (bsp) => Object.assign(bsp.faces[0], { type: "other" })],
    [/patch of 65537 by 3/, (bsp) => (patchOf(bsp).patchWidth = 65_537)],
    [/has 9 vertices/, (bsp) => (patchOf(bsp).patchWidth = 5)],
    [/PVS has 7 bytes/, (bsp) => (bsp.visibility!.rows = new Uint8Array(7))],
    [/PVS has rows of 1 bytes/, (bsp) => (bsp.visibility!.clusterCount = 9)],
    [/plane 1 is \(NaN/, (bsp) => (bsp.planes[4] = NaN)],
    [/vertex 1 has the coordinate NaN/, (bsp) => (bsp.vertices.positions[4] = NaN)],
  ])("is corrupt: %s", (cause, change) => expectRefusal(changed(change), "bsp-corrupt", cause));

  test("cannot multiply its size by overlapping ranges", () => {
    const bytes = changed((bsp) => {
      bsp.leafFaces = new Int32Array(40_000);
      bsp.leaves = Array.from({ length: 1000 }, () => ({ ...bsp.leaves[0], firstLeafFace: 0, leafFaceCount: 40_000 }));
    });
    expectRefusal(bytes, "bsp-corrupt", /more than 30000000/);
  });

  test("made by seeded mutation is refused with a GuffError, or is safe to use", () => {
    const random = new Random("mutations");
    const original = writeBsp(SAMPLE);
    const words = [0, 1, -1, -2, 3, 7, 255, 65_536, 2 ** 31 - 1, -(2 ** 31), 0x7fc00000, 0x7f800000];
    let refused = 0;
    for (let round = 0; round < 2000; round++) {
      const bytes = original.slice();
      const [source, target] = [new Int32Array(original.buffer), new Int32Array(bytes.buffer)];
      for (let edits = random.integer(1, 3); edits > 0; edits--) {
        const lump = random.integer(0, LUMP_NAMES.length - 1);
        const inLump = (source[2 + lump * 2] + random.next() * source[3 + lump * 2]) >> 2;
        const at = random.chance(0.1) ? random.integer(0, HEADER_BYTES / 4) : inLump;
        target[at] = random.chance(0.7) ? random.pick(words) : target[at] ^ (1 << random.integer(0, 31));
      }
      let bsp: Bsp;
      try {
        bsp = readBsp(bytes, "mutant.bsp");
      } catch (error) {
        if (!(error instanceof GuffError)) throw error;
        refused++;
        continue;
      }
      const numbers = [...tessellatePatches(bsp).values()].flatMap((mesh) => [...mesh.vertices.positions]);
      for (const { position } of findSpawns(bsp.entities)) numbers.push(new LightGrid(bsp).sample(position).ambient.r);
      expect(numbers.every(Number.isFinite)).toBe(true);
    }
    expect(refused).toBeGreaterThan(500);
    expect(refused).toBeLessThan(1900);
  });
});

describe("entity text", () => {
  test("allows comments, any key, and braces, slashes and line breaks in values", () => {
    const text =
      '// one\n{"ClassName" "A" "__proto__" "}" "url" "a://b\\" "text" "x\ny" bare 1 /* two */ "bare" "2"}{}';
    const entities = parseEntities(text, "a.bsp");
    expect(Object.entries(entities[0])).toEqual([
      ["classname", "A"],
      ["__proto__", "}"],
      ["url", "a://b\\"],
      ["text", "x\ny"],
      ["bare", "2"],
    ]);
    expect(entities).toHaveLength(2);
    expect(parseEntities(formatEntities(entities), "a.bsp")).toEqual(entities);
  });

  test.each(['\n{ "a" "b"', '\n{ "a" }', '\n"a"', '{\n"a" "b', "{\n{"])("%j is refused with its line", (text) => {
    const message = expect.stringMatching(/a\.bsp.*line 2/);
    expect(() => parseEntities(text, "a.bsp")).toThrow(expect.objectContaining({ code: "bad-entities", message }));
  });

  test("cannot hold a quote", () => {
    expect(() => formatEntities([{ a: '"' }])).toThrow(expect.objectContaining({ code: "bad-entities" }));
  });
});
