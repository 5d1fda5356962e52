import { openFiles } from "guff/node";
import { Vector3 } from "three";
import { describe, expect, test, vi } from "vitest";
import { GuffError } from "../../../src/core/errors.js";
import { readModelTriangles } from "../../../src/toolkit/models/triangles.js";
import { modelGame } from "./model-game.js";
import { gltfFiles, md3Lift, meshOf, PIXEL_TGA, rounded, threeDsRoof, vertexOf } from "./samples.js";

const FILES = {
  ...gltfFiles(),
  "art/roof.3ds": threeDsRoof(),
  "art/tiles.tga": PIXEL_TGA,
  "lift.md3": md3Lift(),
  "blue.skin": "tag_top,\r\nDECK,blue.tga\r\n",
  "red.tga": PIXEL_TGA,
  "blue.tga": PIXEL_TGA,
};

const trianglesOf = (bytes) => readModelTriangles({ read: async () => bytes }, "sample");
const codeOf = (promise) => promise.catch((error) => error.code);

test.each(["art/roof.3ds", "lift.md3", "art/mover.gltf"])("uses of %s share until the last is gone", async (path) => {
  const { load, warnings } = await modelGame(FILES);
  const [first, second] = await Promise.all([load(path), load(path.toUpperCase())]);
  const third = second.clone();
  const mapOf = (model) => [meshOf(model).material].flat()[0].map;
  expect(meshOf(third).geometry).toBe(meshOf(first).geometry);
  expect(mapOf(third)).toBe(mapOf(first));
  expect(warnings).toEqual([]);

  const released = vi.fn();
  for (const shared of [meshOf(first).geometry, mapOf(first)]) shared.addEventListener("dispose", released);
  const told = vi.fn();
  first.addEventListener("dispose", told);
  first.dispose();
  second.dispose();
  expect(told).toHaveBeenCalledTimes(1);
  expect(released).toHaveBeenCalledTimes(0);
  third.dispose();
  expect(released).toHaveBeenCalledTimes(2);
});

describe("3DS", () => {
  test("interleaved faces make one batch for each material", async () => {
    const { batches } = await trianglesOf(threeDsRoof());
    const sizes = batches.map(({ material, positions }) => `${material} ${positions.length / 9}`);
    expect(sizes).toEqual(["tiles 2", "moss 2"]);
  });

  test.each([
    [
      [0, 0, 0, 0],
      [-0.707, 0, 0.707],
    ],
    [
      [1, 1, 2, 2],
      [-0.707, 0, 0.707],
    ],
    [
      [1, 1, 3, 3],
      [-0.23, 0, 0.973],
    ],
  ])("smoothing groups %j give the ridge the normal %j", async (smoothing, normal) => {
    const { batches } = await trianglesOf(threeDsRoof({ smoothing }));
    expect(rounded(batches[0].normals.subarray(3, 6))).toEqual(normal);
  });

  test("a pivot moves the mesh, and Z becomes Y", async () => {
    const { load } = await modelGame(FILES, { "art/roof.3ds": threeDsRoof({ pivot: [1, 2, 3] }) });
    expect(vertexOf(await load("art/roof.3ds"), 0)).toEqual([-2, -3, 2]);
  });

  test.each([
    [{ axisX: -1 }, -1],
    [{ scale: [-1, 1, 1] }, 1],
  ])("a mesh mirrored by %j keeps its outside out", async (options, eaveX) => {
    const [{ positions, normals }] = (await trianglesOf(threeDsRoof(options))).batches;
    const [a, b, c] = [0, 3, 6].map((at) => new Vector3().fromArray(positions, at));
    expect(a.x).toBe(eaveX);
    expect(rounded(b.sub(a).cross(c.sub(a)).normalize())).toEqual([0.707 * eaveX, 0, 0.707]);
    expect(rounded(normals.subarray(0, 3))).toEqual([0.707 * eaveX, 0, 0.707]);
  });
});

describe("MD3", () => {
  test("frames and tags blend, in metres", async () => {
    const lift = await (await modelGame(FILES)).load("lift.md3");
    lift.setFrame(0, 1, 0.5);
    expect(vertexOf(lift, 1)).toEqual([0, 0.5, -1]);
    expect(rounded(lift.tag("tag_top").localToWorld(new Vector3(1, 0, 0)))).toEqual([0.707, 0.5, -1.707]);
    expect(() => lift.tag("tag_tp")).toThrow(expect.objectContaining({ code: "unknown-tag" }));
    expect(() => lift.setFrame(2)).toThrow(expect.objectContaining({ code: "bad-argument" }));
  });

  test("a skin or a script changes the image, and not the geometry", async () => {
    const { load } = await modelGame(FILES, { "scripts/a.shader": "blue\n{\n{\nmap art/tiles\n}\n}" });
    const [red, blue] = [meshOf(await load("lift.md3")), meshOf(await load("lift.md3", { skin: "blue.skin" }))];
    expect([red.material.map.name, blue.material.map.name]).toEqual(["red.tga", "art/tiles.tga"]);
    expect(blue.geometry).toBe(red.geometry);
  });

  test.each(["utf8", "latin1"] as const)("an image's name may have accents in %s", async (encoding) => {
    const bytes = Buffer.from(md3Lift());
    bytes.write("é.tga\0", bytes.indexOf("red"), encoding);
    const { load } = await modelGame(FILES, { "lift.md3": new Uint8Array(bytes), "é.tga": PIXEL_TGA });
    expect(meshOf(await load("lift.md3")).material.map.name).toBe("é.tga");
  });

  test("a clip plays at its rate", async () => {
    const { load } = await modelGame(FILES);
    const lift = await load("lift.md3", { clips: { rise: { first: 0, count: 2, fps: 1 } } });
    lift.play("rise", { loop: false, rate: 2 }).advance(0.25);
    expect(vertexOf(lift, 0)[1]).toBe(0.5);
  });

  test("a clip advances while its state is active, and may end", async () => {
    const { game, load } = await modelGame(FILES);
    const lift = await load("lift.md3", { clips: { rise: { first: 0, count: 2, fps: 1 } } });
    lift.play("rise", { loop: false });
    await game.step(15);
    game.state.parent.pushState("cover");
    await game.step(30);
    expect([vertexOf(lift, 0)[1], lift.finished]).toEqual([0.25, false]);
    game.state.parent.popState();
    await game.step(90);
    expect([vertexOf(lift, 0)[1], lift.finished]).toEqual([1, true]);
    expect(await codeOf(load("lift.md3", { clips: { far: { first: 1, count: 2 } } }))).toBe("bad-argument");
  });
});

describe("glTF", () => {
  test("a crossfade can be cut short without a jump, and moves one instance only", async () => {
    const mover = await (await modelGame(FILES)).load("art/mover.gltf");
    const other = mover.clone();
    mover.play("Left").play("Right", { fade: 1 }).advance(0.75);
    expect(vertexOf(mover.play("Up", { fade: 1 }), 0)).toEqual([0.5, 0, 0]);
    mover.advance(0.5);
    expect(vertexOf(mover.play("Up", { fade: 1 }), 0)).toEqual([0.25, 0.5, 0]);
    mover.advance(0.5);
    expect([vertexOf(mover, 0), vertexOf(other, 0)]).toEqual([
      [0, 1, 0],
      [0, 0, 0],
    ]);
    expect(vertexOf(mover.stop(), 0)).toEqual([0, 0, 0]);
    expect(() => mover.play("Lft")).toThrow(expect.objectContaining({ code: "unknown-clip" }));
  });

  test("triangles name their image, and get normals", async () => {
    using files = await openFiles([gltfFiles()]);
    const [{ material, texture, normals }] = (await readModelTriangles(files, "art/mover.gltf")).batches;
    expect([material, texture, rounded(normals.subarray(0, 3))]).toEqual(["paint", "red.tga", [0, 0, 1]]);
  });

  test.each([
    [{ nodes: [{ children: [0] }] }, "bad-model"],
    [{ meshes: [] }, "bad-model"],
    [{ asset: { version: "1.0" } }, "unsupported-model"],
    [{ extensionsRequired: ["EXT_texture_avif"] }, "unsupported-model"],
    [{ accessors: [{ count: 1e9 }] }, "model-too-large"],
    [{ buffers: [{ uri: "gone.bin" }] }, "file-not-found"],
    [{ images: [{ uri: "the data.bin" }] }, "unsupported-image"],
  ])("%j is refused with %s", async (changes, code) => {
    const { load } = await modelGame(FILES, gltfFiles(changes));
    expect(await codeOf(load("art/mover.gltf"))).toBe(code);
  });
});

test.each([
  ["3DS", threeDsRoof()],
  ["MD3", md3Lift()],
])("a damaged %s gives finite triangles or a coded error", async (_, sound) => {
  let seed = 7;
  const below = (limit) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
  let refused = 0;
  for (let round = 0; round < 600; round++) {
    const bytes = sound.slice(0, round % 10 === 0 ? below(sound.length) : undefined);
    for (let left = below(4); left >= 0; left--) bytes[below(sound.length)] = [0, 255, below(256)][below(3)];
    const result = await trianglesOf(bytes).catch((error) => error);
    if (result instanceof GuffError) refused++;
    else
      expect(
        result.batches?.every(({ positions }) => positions.every(Number.isFinite)),
        String(result),
      ).toBe(true);
  }
  expect(refused).toBeGreaterThan(120);
});
