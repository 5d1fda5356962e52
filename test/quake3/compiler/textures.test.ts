import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { decode, encode } from "fast-png";
import { compileMap, openFiles } from "guff/node";
import { describe, expect, onTestFinished, test } from "vitest";
import { Contents, Surface } from "../../../src/level/flags.js";
import { readSource } from "../../../src/quake3/compiler/source/read-source.js";
import { readMap } from "../../../src/quake3/formats/map/read-map.js";
import { readBsp } from "../../../src/quake3/formats/read-bsp.js";
import { surfaceLook } from "../../../src/quake3/formats/surface-look.js";
import { createJob, type MapPlan, mapText } from "../../support/compile.js";
import { PALETTE, wad } from "../../support/wad.js";
import { png, tga } from "../../toolkit/graphics/samples.js";

const cube = (texture: string) => ({ min: [0, 0, 0], max: [64, 64, 64], texture }) as MapPlan["brushes"][number];
const withAlpha = (...alphas: number[]) =>
  png(
    alphas.length,
    1,
    alphas.map((alpha) => [9, 9, 9, alpha]),
  );
const PICTURE = withAlpha(255);

async function read(plan: MapPlan, assets = {}) {
  using files = await openFiles([assets]);
  const job = createJob({ files });
  const source = await readSource(readMap(mapText(plan), job.fileName), job);
  const [world] = source.entities;
  return { ...source, world, material: source.materials[0], codes: job.warnings.map(({ code }) => code) };
}

describe("tool textures", () => {
  test.each([
    ["tools/clip", Contents.playerClip, false],
    ["Special/SKIP", Contents.solid, false],
    ["my/own/Trigger", Contents.trigger, false],
    ["AAATRIGGER", Contents.trigger, false],
    ["tools/ladder", Contents.playerClip, false],
    ["barn/ladder", Contents.solid, true],
    ["layers/water", Contents.water, true],
    ["#slimeskip", Contents.slime, false],
  ])("%s is known by its name although it has an image", async (name, contents, drawn) => {
    const { material } = await read({ brushes: [cube(name)] }, { [`textures/${name}.png`]: PICTURE });
    expect([material.contents & ~Contents.translucent, material.drawn]).toEqual([contents, drawn]);
  });

  test("an origin brush in any folder gives the origin key", async () => {
    const entities = [{ classname: "func_rotating", brushes: [cube("tools/origin"), cube("wall")] }];
    const source = await read({ brushes: [], entities }, { "textures/tools/origin.png": PICTURE });
    expect(source.entities[1]).toMatchObject({ keys: { origin: "32 32 32" }, brushes: [{}] });
  });
});

describe("an image's alpha", () => {
  const holedTga = tga({ type: 2, depth: 32, descriptor: 8, size: [2, 1], data: [9, 9, 9, 0, 9, 9, 9, 255] });
  const palette = [
    [9, 9, 9, 0],
    [9, 9, 9, 255],
  ];
  const indexed = encode({ width: 2, height: 1, depth: 1, channels: 1, data: Uint8Array.of(0x40), palette });

  test.each([
    ["holes", withAlpha(0, 255), "cutout"],
    ["holes in a palette", indexed, "cutout"],
    ["holes in a TGA", holedTga, "cutout"],
    ["glass", withAlpha(100, 100), "alpha"],
    ["an alpha that is not used", withAlpha(255, 250), "opaque"],
    ["one stray pixel", withAlpha(0, ...Array<number>(999).fill(255)), "opaque"],
  ])("decides the look of %s", async (_, image, blend) => {
    const { material, codes } = await read({ brushes: [cube("mesh")] }, { "textures/mesh.png": image });
    expect([surfaceLook(material).blend, material.opaque, codes]).toEqual([blend, blend === "opaque", []]);
    expect(material.contents & Contents.solid).toBe(Contents.solid);
  });

  test("counts for nothing under a script, or in a TGA of a Quake III map", async () => {
    const assets = { "textures/mesh.tga": holedTga };
    expect((await read({ brushes: [cube("mesh"), cube("common/caulk")] }, assets)).material.opaque).toBe(true);
    const scripted = { ...assets, "scripts/a.shader": "textures/mesh { { map textures/mesh } }" };
    expect((await read({ brushes: [cube("mesh")] }, scripted)).material.opaque).toBe(true);
  });
});

test("names of any length reach the level whole", async () => {
  const names = ["é", "1", "2"].map((end) => `${"long/".repeat(30)}${end}`);
  const brushes = names.map(cube);
  const assets = [Object.fromEntries(names.map((name) => [`textures/${name}.png`, PICTURE]))];
  const { bytes, warnings } = await compileMap({ name: "a.map", text: mapText({ brushes }) }, { assets, draft: true });
  expect(readBsp(bytes, "a.bsp").shaders.map(({ name }) => name)).toEqual(names.map((name) => `textures/${name}`));
  expect(warnings.map(({ code }) => code)).not.toContain("missing-texture");
});

describe("a WAD", () => {
  const stripes = (name: string, index = 1) => ({ name, width: 32, height: 16, indexAt: (x) => (x % 2 ? 255 : index) });
  const firstPixels = (packedFiles, name: string) =>
    Array.from(decode(packedFiles.get(`textures/${name}.png`)).data.subarray(0, 8));
  const GREEN_BLUE = [0, 200, 0, 255, 0, 0, 255, 255];

  test("gives the level the textures that it uses, as pixel art", async () => {
    const own = wad(
      3,
      ["MOSS", "{grate", "*water1", "clip", "unused"].map((name) => stripes(name)),
    );
    const brushes = ["Moss", "{grate", "*water1", "clip"].map(cube);
    const { packedFiles, world, materials, codes } = await read(
      { world: { wad: "own.wad" }, brushes },
      { "own.wad": own },
    );
    expect([...packedFiles!.keys()]).toEqual(["moss", "{grate", "#water1"].map((name) => `textures/${name}.png`));
    expect(firstPixels(packedFiles, "moss")).toEqual(GREEN_BLUE);
    expect(firstPixels(packedFiles, "{grate")).toEqual([0, 200, 0, 255, 0, 200, 0, 0]);
    expect(materials[1].surfaceFlags & Surface.alphaShadow).not.toBe(0);
    expect([world.keys._pixelart, codes]).toEqual(["1", []]);
  });

  test("gives way to a later one, and to an image, which takes its size", async () => {
    const assets = {
      "a.wad": wad(3, [stripes("moss"), stripes("wall")]),
      "b.wad": wad(3, [stripes("moss", 2)]),
      "textures/wall.png": PICTURE,
    };
    const plan = { world: { wad: "a.wad; b.wad;", _pixelart: "0" }, brushes: [cube("wall"), cube("moss")] };
    const { packedFiles, world } = await read(plan, assets);
    expect([packedFiles!.size, firstPixels(packedFiles, "moss")[0], world.keys._pixelart]).toEqual([1, 200, "0"]);
    expect(world.brushes[0].sides[0].textureRows[0]).toEqual([0, 1 / 16, 0, 0]);
  });

  test.each([
    ["../../art/own.wad", "art/own.wad"],
    ["C:\\Users\\Ann\\quake\\OWN.WAD", "game/maps/own.wad"],
    ["/home/ann/quake/id1/own.wad", "game/wads/Own.wad"],
    ["gfx/own.wad", "game/gfx/own.wad"],
  ])("named %s is found at %s, with the game's palette", async (key, place) => {
    const folder = await mkdtemp(join(tmpdir(), "guff-wad-"));
    onTestFinished(() => rm(folder, { recursive: true }));
    const files = {
      [place]: wad(2, [stripes("moss")]),
      "game/gfx/palette.lmp": PALETTE,
      "game/maps/a.map": mapText({ world: { wad: key }, brushes: [cube("moss")] }),
    };
    for (const [path, content] of Object.entries(files)) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), content);
    }
    const { bytes } = await compileMap(join(folder, "game/maps/a.map"), { draft: true });
    expect(firstPixels(readBsp(bytes, "a.bsp").packedFiles, "moss")).toEqual(GREEN_BLUE);
  });

  const whole = wad(3, [stripes("moss")]);
  const withWord = (at: number, value: number) => {
    const bytes = whole.slice();
    new DataView(bytes.buffer).setUint32(at, value, true);
    return bytes;
  };

  test.each([
    ["is missing", {}, ["missing-wad", "missing-texture"]],
    ["is missing, but not needed", { "textures/moss.png": PICTURE }, []],
    ["has no palette", { "own.wad": wad(2, [stripes("moss")]) }, ["missing-palette"]],
    ["is cut short", { "own.wad": whole.subarray(0, 100) }, ["bad-wad", "missing-texture"]],
    ["claims endless entries", { "own.wad": withWord(4, 2 ** 31) }, ["bad-wad", "missing-texture"]],
    ["claims a vast texture", { "own.wad": withWord(28, 2 ** 31) }, ["missing-texture"]],
  ])("that %s gives its warnings", async (_, assets, expected) => {
    expect((await read({ world: { wad: "own.wad" }, brushes: [cube("moss")] }, assets)).codes).toEqual(expected);
  });
});
