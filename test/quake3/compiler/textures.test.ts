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

async function read(plan: MapPlan, assets = {}, game = "") {
  using files = await openFiles([assets]);
  const job = createJob({ files });
  const source = await readSource(readMap((game && `// Game: ${game}\n`) + mapText(plan), job.fileName), job);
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
    ["barn/ladder", Contents.playerClip, false],
    ["Slick", Contents.solid, false],
    ["layers/water", Contents.water, true],
    ["#slimeskip", Contents.slime, false],
  ])("%s is known by its name although it has an image", async (name, contents, drawn) => {
    const { material } = await read({ brushes: [cube(name)] }, { [`textures/${name}.png`]: PICTURE });
    expect([material.contents & ~Contents.translucent, material.drawn]).toEqual([contents, drawn]);
  });

  test("one that may have been painted to be seen is named", async () => {
    const names = ["barn/ladder", "tools/ladder", "barn/clip"];
    const assets = Object.fromEntries(names.map((name) => [`textures/${name}.png`, PICTURE]));
    expect((await read({ brushes: [...names, "shed/ladder"].map(cube) }, assets)).codes).toEqual(["tool-texture"]);
  });

  test("a face with no texture is a plain wall", async () => {
    const { material, codes } = await read({ brushes: [cube("__TB_empty")] });
    expect([surfaceLook(material), codes]).toMatchObject([{ standIn: [160, 160, 160, 255], blend: "opaque" }, []]);
  });

  test("common/skip on a floor's first face leaves the floor solid", async () => {
    const text = mapText({ brushes: [cube("wall")] }).replace(" wall ", " common/skip ");
    const job = createJob({ files: await openFiles([]) });
    const { entities, materials } = await readSource(readMap(text, job.fileName), job);
    expect([materials[0].name, entities[0].brushes[0].contents]).toEqual(["textures/common/skip", Contents.solid]);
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
    const borrowing = await read({ brushes: [cube("mesh"), cube("common/caulk")] }, assets, "Godot");
    expect(borrowing.material.opaque).toBe(false);
    const scripted = { ...assets, "scripts/a.shader": "textures/mesh { { map textures/mesh } }" };
    expect((await read({ brushes: [cube("mesh")] }, scripted)).material.opaque).toBe(true);
  });
});

test.each([
  ["a world that asks for bounce", "quake", { world: { _bounce: "2" } }],
  ["the starter, once it asks for bounce", "other", { world: { _ambient: "6", _bounce: "2" } }],
  ["a sun by its bearing, and a WAD", "other", { world: { _sun_direction: "0 45", wad: "a.wad" } }],
  ["a light that waits", "quake", { entities: [{ classname: "light", wait: "2" }] }],
  ["a game's own switch that waits", "other", { entities: [{ classname: "light_switch", wait: "2" }] }],
  ["a first line that says Quake 3", "other", { world: { _dirt: "1" } }, "Quake 3"],
  ["Common\\Caulk", "quake3", { world: { _dirt: "1" }, brushes: [cube("Common\\Caulk")] }],
  ["a dialect in capitals", "quake", { world: { _dialect: "Quake " } }],
  ["a dialect with a space", "quake3", { world: { _dialect: "Quake 3" } }, "Quake"],
])("%s makes the dialect %s", async (_, dialect, plan, game = "") => {
  expect(await read({ brushes: [], ...plan }, {}, game)).toMatchObject({ dialect, codes: [] });
});

test("a dialect that nobody knows is named, and decides nothing", async () => {
  const source = await read({ brushes: [], world: { _dialect: "qauke" } }, {}, "Quake");
  expect(source).toMatchObject({ dialect: "quake", codes: ["bad-key"] });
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

  test.each(["wad", "_wad"])("that %s names leaves no path of its author's in the level", async (key) => {
    const text = mapText({ world: { [key]: "C:/ann/own.wad" }, brushes: [cube("moss")] });
    const assets = [{ "own.wad": wad(3, [stripes("moss")]) }];
    const { bytes } = await compileMap({ name: "a.map", text }, { assets, draft: true });
    expect({ ...readBsp(bytes, "a.bsp").entities[0] }).toEqual({ classname: "worldspawn", _pixelart: "1" });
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
