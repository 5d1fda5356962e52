import sharp from "sharp";
import { expect, test } from "vitest";
import { Random } from "../../../src/core/random.js";
import { loadWorld, playReplay } from "../../../src/entry/guff.js";
import { compileMap } from "../../../src/node/compile.js";
import { compressGltf } from "../../../src/node/compress/compress-gltf.js";
import { compressImage } from "../../../src/node/compress/compress-image.js";
import { importCompressors } from "../../../src/node/compress/import-tools.js";
import { listLevels } from "../../../src/node/game-files.js";
import { openFiles } from "../../../src/node/open-files.js";
import { splitGltf } from "../../../src/toolkit/models/formats/gltf.js";
import { compressAssets } from "../../../src/vite/compress-assets.js";
import { readModelPoints } from "../../../src/world/entity-model.js";
import { temporaryFolder } from "../../support/commands.js";
import { mapText } from "../../support/compile.js";
import { editedValley, separateValley, VALLEY, walkValley } from "../../support/valley.js";

const MAP = "maps/valley.glb";
const options = { ...(await importCompressors()), cache: temporaryFolder() };

function noise(side, channels: 3 | 4 = 3) {
  const random = new Random(1);
  const pixels = Uint8Array.from({ length: side * side * channels }, () => random.integer(100, 140));
  return sharp(pixels, { raw: { width: side, height: side, channels } });
}

async function ship(sources, code = "") {
  const files = await openFiles([sources]);
  const warnings = [];
  const logger = { info() {}, warn: (message) => warnings.push(message) } as any;
  const roots = { own: [code], libraries: [], keep: listLevels(files) };
  const paths = await compressAssets(files, files.list(), { roots, cache: options.cache, logger });
  const shipped = Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await files.read(path)])));
  return { shipped, warnings };
}

test("a compressed level is the same level, down to what a tidier tool would round", async () => {
  const authored = editedValley((json, node) => {
    node("Terrain").scale = [1.000_001, 1, 1];
    node("Start").rotation = [-0, -0, 0, 1];
    node("Floor").matrix = [1, 0, 0, 0, 0.1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
    json.materials[0].extensions = { MOZ_lightmap: { index: 1, texCoord: 0 } };
    json.extensionsUsed.push("MOZ_lightmap");
  });
  using before = await openFiles([{ [MAP]: authored }]);
  const { files } = await compressGltf(before, MAP, options);
  using after = await openFiles([files]);
  expect(files[MAP].length).toBeLessThan(authored.length * 0.7);

  const [old, packed] = [authored, files[MAP]].map((bytes) => splitGltf(bytes, MAP).json as any);
  for (const key of ["nodes", "scenes", "meshes", "materials", "animations", "cameras", "extensions"]) {
    expect(packed[key]).toEqual(old[key]);
  }
  expect(packed.extensionsRequired).toEqual([...old.extensionsRequired, "EXT_meshopt_compression", "EXT_texture_webp"]);
  const tested = await walkValley(before, MAP);
  expect(await walkValley(after, MAP)).toEqual(tested);
  expect(await playReplay(after, Buffer.from(tested.replay))).toMatchObject({ ticks: 380, firstDifference: undefined });
  // As a model, it gives a rigid body the same hull.
  expect(await readModelPoints(after, MAP)).toEqual(await readModelPoints(before, MAP));
});

test("a .gltf gets a new buffer and images, and an old image stays only if something else names it", async () => {
  const { shipped, warnings } = await ship(separateValley((json) => (json.images[0].name = "art/long grass")));
  expect(warnings).toEqual([]);
  expect(Object.keys(shipped).sort()).toEqual([
    "maps/art/long grass_png.webp",
    "maps/valley.gltf",
    "maps/valley_gltf.bin",
  ]);
  expect(JSON.parse(Buffer.from(shipped["maps/valley.gltf"]).toString()).buffers[0].uri).toBe("valley_gltf.bin");
  const hashOf = async (sources) => (await loadWorld(await openFiles([sources]), "valley")).level.hash;
  expect(await hashOf(shipped)).toBe(await hashOf({ [MAP]: VALLEY }));
  expect((await ship(separateValley(), '"maps/art/long grass.png"')).shipped).toHaveProperty([
    "maps/art/long grass.png",
  ]);
});

test("an image that a property names stays too", async () => {
  const { shipped } = await ship(separateValley((json) => (json.scenes[0].extras.sky = "art/Long Grass.png")));
  expect(shipped).toHaveProperty(["maps/art/long grass.png"]);
});

test("a damaged file, and one with an extension that may hold data, are shipped as they are", async () => {
  const sources = {
    "models/torn.glb": VALLEY.subarray(0, 9000),
    "models/own.glb": editedValley((json) => json.extensionsUsed.push("ACME_audio")),
  };
  const { shipped, warnings } = await ship(sources);
  for (const [path, bytes] of Object.entries(sources)) expect(Buffer.compare(shipped[path], bytes)).toBe(0);
  expect(warnings).toEqual([expect.stringMatching(/^models\/torn\.glb is shipped as it is/)]);
});

test("a level's textures become WebP, but none that code or an entity may read by its path", async () => {
  const png = await noise(96).png().toBuffer();
  const names = ["wall", "sign", "poster", "{fence"];
  const brushes = names.map((name, index) => ({
    min: [index * 64, 0, 0],
    max: [index * 64 + 32, 32, 32],
    texture: name,
  }));
  const textures = Object.fromEntries(names.map((name) => [`textures/${name}.png`, png]));
  const text = mapText({ brushes: brushes as any, entities: [{ classname: "frame", image: "textures/poster.png" }] });
  const { bytes } = await compileMap({ name: "a.map", text }, { assets: [textures], draft: true });
  const { shipped } = await ship({ ...textures, "maps/a.bsp": bytes }, '"textures/sign.png"');
  expect(Object.keys(shipped).filter((path) => path.endsWith(".webp"))).toEqual(["textures/wall.webp"]);
  expect(Object.keys(shipped)).toHaveLength(5);

  const webpsWith = async (code: string) => {
    const paths = Object.keys((await ship({ ...textures, "maps/a.bsp": bytes }, code)).shipped);
    return paths.filter((path) => path.endsWith(".webp")).sort();
  };
  // A word is no path, unless the code has the folder to put before it.
  expect(await webpsWith('label = "Wall"')).toEqual(["textures/sign.webp", "textures/wall.webp"]);
  expect(await webpsWith('["textures", "wall.png"].join("/")')).toEqual([]);
});

test("a wall's texture ships no larger than it is drawn", async () => {
  const strip = (channels: 3 | 4) => noise(64, channels).resize(4096, 8, { fit: "fill" }).png().toBuffer();
  const opaque = await strip(3);
  const images = { wall: opaque, wall_normal: opaque, glass: await strip(4), lava: opaque, day_rt: opaque };
  const textures = Object.fromEntries(Object.entries(images).map(([name, png]) => [`textures/${name}.png`, png]));
  const { shipped } = await ship({
    ...textures,
    "scripts/a.shader": "textures/hot { skyParms textures/day - -\n{ map Textures/Lava.tga } }",
  });
  const sizeOf = async (name: string) => {
    const { width, height } = await sharp(
      shipped[`textures/${name}.webp`] ?? shipped[`textures/${name}.png`],
    ).metadata();
    return `${width}x${height}`;
  };
  expect(await Promise.all(Object.keys(images).map(sizeOf))).toEqual([
    "2048x8",
    "4096x8",
    "4096x8",
    "4096x8",
    "4096x8",
  ]);
});

test("a palette loses nothing, and data loses less than colour", async () => {
  const pixelsOf = (bytes) => sharp(bytes).raw().toBuffer();
  const palette = await noise(4, 4).resize(256, 256, { kernel: "nearest" }).png({ compressionLevel: 0 }).toBuffer();
  expect((await pixelsOf(await compressImage(palette, "color", options))).equals(await pixelsOf(palette))).toBe(true);

  const png = await noise(128).png().toBuffer();
  const [color, data] = [await compressImage(png, "color", options), await compressImage(png, "data", options)];
  const pixels = await pixelsOf(png);
  expect(Math.max(...(await pixelsOf(data)).map((value, at) => Math.abs(value - pixels[at])))).toBeLessThanOrEqual(2);
  expect(color.length).toBeLessThan(data.length / 2);
});
