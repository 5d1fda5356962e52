import { describe, expect, test } from "vitest";
import { openFiles } from "guff/node";
import { decodeKtx2 } from "../../../src/toolkit/models/ktx2.js";
import { readModelTriangles } from "../../../src/toolkit/models/triangles.js";
import { ownFile } from "../../fuzz/target.js";
import { modelGame } from "./model-game.js";
import { ASE_TEXT, meshOf, OBJ_FILES, PIXEL_TGA, rounded } from "./samples.js";

async function batchesOf(model, others = {}) {
  using files = await openFiles([others, { "art/model": model }]);
  return (await readModelTriangles(files, "art/model")).batches;
}

/** Of triangles in the plane Z = 0, seen from +Z. */
function areasOf(positions) {
  return Array.from({ length: positions.length / 9 }, (_, at) => {
    const [ax, ay, , bx, by, , cx, cy] = positions.subarray(at * 9);
    return ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) / 2;
  });
}

describe("OBJ", () => {
  const text = OBJ_FILES["art/sign.obj"];

  test.each([text, `\ufeff${text.replaceAll("\n", "\r\n")}`])(
    "has its concave faces, normals and materials",
    async (saved) => {
      const [ell, tip] = await batchesOf(saved, OBJ_FILES);
      const areas = areasOf(ell.positions);
      expect([Math.min(...areas) > 0, areas.reduce((sum, area) => sum + area)]).toEqual([true, 3]);
      expect([ell.mesh, ell.material, ell.texture]).toEqual(["Ell", "Material #1", "C:\\art\\red.tga"]);
      expect(new Set(rounded(ell.uvs))).toEqual(new Set([0, 1, 2, 0.5]));
      expect(rounded(tip.positions)).toEqual([0, 0, 0, 2, 0, 0, 0, 2, 0]);
      expect(rounded(tip.normals.subarray(0, 3))).toEqual([0, 1, 0]);
      expect([rounded(tip.look.color), tip.look.opacity]).toEqual([[1, 0, 0], 0.5]);
    },
  );

  test("loads in a game, with its image or without its library", async () => {
    const { load, warnings } = await modelGame(OBJ_FILES, { "art/red.tga": PIXEL_TGA, "bare.obj": text });
    const model = await load("art/sign.obj");
    expect([model.format, meshOf(model).material.map.repeat.x]).toEqual(["obj", 2]);
    expect([meshOf(await load("bare.obj")).material.map, warnings]).toEqual([null, []]);
  });

  test.each([
    ["v 0 0 0\nf 1 1 2", "bad-model", /line 2 has the corner 2/],
    ["v 0 0 0\nv 1 x 0", "bad-model", /line 2 needs 3 numbers/],
    [`v 0 0 0\nf${" 1".repeat(5000)}`, "model-too-large", /corners/],
  ])("is refused with the cause", async (bad, code, message) => {
    await expect(batchesOf(bad)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  });
});

describe("ASE", () => {
  test("has a batch for each submaterial", async () => {
    const [wall, blue] = await batchesOf(ASE_TEXT);
    expect([wall.mesh, wall.material, rounded(blue.look.color)]).toEqual(["sign {1}", "wall", [0, 0, 1]]);
    expect(rounded(wall.positions)).toEqual([0, 32, 0, 0, -32, 0, 0, 0, 64]);
    expect([rounded(wall.uvs), rounded(wall.normals.subarray(0, 3))]).toEqual([
      [0, 1, 1, 0.75, 0, 1],
      [-1, 0, 0],
    ]);
  });

  test.each([
    [ASE_TEXT.slice(0, -10), /ends inside/],
    [ASE_TEXT.replace("C: 2", "C: 9"), /vertex 9/],
    [`*SCENE ${"*A { ".repeat(300)}`, /deep/],
  ])("is refused with the cause", async (bad, message) => {
    await expect(batchesOf(bad)).rejects.toMatchObject({ code: "bad-model", message: expect.stringMatching(message) });
  });
});

describe.each(["draco-etc1s", "meshopt-uastc"])("a glTF in %s", (name) => {
  const bytes = ownFile(`test/fixtures/models/${name}.glb`);

  test("has its triangles and its pixels", async () => {
    const [{ positions, look }] = await batchesOf(bytes);
    expect(rounded(areasOf(positions))).toEqual([0.5, 0.5]);
    const { width, pixels } = await decodeKtx2(await look.image!.read(), "a");
    const hues = [...pixels.subarray(0, 4), ...pixels.subarray(-4)].map((channel) => Math.round(channel / 255));
    expect([width, hues]).toEqual([8, [1, 0, 0, 1, 0, 1, 0, 1]]);
  });

  test("loads without a screen", async () => {
    const { load } = await modelGame({ "a.glb": bytes });
    expect(meshOf(await load("a.glb")).geometry.index.count).toBe(6);
  });
});

test("damaged Draco data is refused, and the next model still loads", async () => {
  const bytes = Buffer.from(ownFile("test/fixtures/models/draco-etc1s.glb"));
  const start = bytes.indexOf("DRACO");
  await expect(batchesOf(Buffer.from(bytes).fill(255, start + 8, start + 40))).rejects.toMatchObject({
    code: "bad-model",
  });
  expect(await batchesOf(bytes)).toHaveLength(1);
});
