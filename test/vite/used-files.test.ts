import { expect, test } from "vitest";
import { compileMap, openFiles } from "../../src/entry/node.js";
import { findUsedFiles } from "../../src/vite/used-files.js";
import { mapText } from "../support/compile.js";
import { room } from "../support/levels.js";

const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));

async function used(source, roots) {
  using files = await openFiles([source]);
  return (await findUsedFiles(files, { own: [], libraries: [], keep: [], ...roots })).used;
}

test.each([
  ['play("Sounds/Key.ogg")', ["sounds/key.ogg"]],
  ["play('sounds/key')", ["sounds/key.ogg"]],
  ['play("sounds/it\'s late.ogg")', ["sounds/it's late.ogg"]],
  ["play(`sounds/step${n}.ogg`)", ["sounds/step1.ogg", "sounds/step2.ogg"]],
  ['play("sounds/step" + n + ".ogg")', ["sounds/step1.ogg", "sounds/step2.ogg"]],
  ['const folder = "models/robot";', ["models/robot/head.png"]],
  ['const kind = "sounds";', []],
])("%s ships %j", async (code, expected) => {
  const sounds = ["key", "it's late", "step1", "step2"].map((name) => `sounds/${name}.ogg`);
  expect(await used(empty(...sounds, "models/robot/head.png", "models/robots.png"), { own: [code] })).toEqual(expected);
});

test("a library keeps what it names, but not a whole top folder", async () => {
  const source = empty("textures/a.png", "sound/door.ogg", "sound/items/a.wav");
  const libraries = ['`textures/${name}`; "sound/door.wav"; `sound/items/${name}`'];
  expect(await used(source, { libraries })).toEqual(["sound/door.ogg", "sound/items/a.wav"]);
});

test("keep, notices, the config and models are followed", async () => {
  const source = {
    ...empty("CREDITS.txt", "music/a.ogg", "models/my skin.png", "models/crate.bin", "models/other.png", "maps/a.map"),
    "config.lua": 'game = { hero = "models/crate.gltf" }',
    "models/crate.gltf": JSON.stringify({ images: [{ uri: "my%20skin.png" }], buffers: [{ uri: "./crate.bin" }] }),
  };
  expect(await used(source, { own: ['"config.lua"'], keep: ["music/", "maps/"] })).toEqual([
    "config.lua",
    "credits.txt",
    "models/crate.bin",
    "models/crate.gltf",
    "models/my skin.png",
    "music/a.ogg",
  ]);
});

test("a level brings its textures, shaders, sky and sounds, and no editor image", async () => {
  const needed = ["env/day_up.jpg", "music/intro.ogg", "music/loop.ogg", "textures/a/cloud.png", "textures/a/wall.jpg"];
  const source = {
    ...empty(...needed, "textures/a/editor.png", "textures/a/spare.png"),
    "scripts/sky.shader": `textures/a/sky\n{\nqer_editorimage textures/a/editor.png\nskyParms env/day 512 -\n{\nmap textures/a/cloud.tga\n}\n}`,
    "scripts/spare.shader": "textures/a/other\n{\n{\nmap textures/a/spare.png\n}\n}",
  };
  const walls = room([0, 0, 0], [128, 128, 128]);
  const text = mapText({
    brushes: walls.map(({ min, max }, index) => ({ min, max, texture: index === 0 ? "a/sky" : "a/wall" })),
    world: { music: "music/intro.ogg music/loop.ogg" },
    entities: [{ classname: "info_player_start", origin: "64 64 32" }],
  });
  const { bytes } = await compileMap({ name: "a.map", text }, { assets: [source], draft: true });
  expect(await used({ ...source, "maps/a.bsp": bytes }, { keep: ["maps/a.bsp"] })).toEqual(
    [...needed, "maps/a.bsp", "scripts/sky.shader"].sort(),
  );
});

test("a folder's name may hold combining marks", async () => {
  expect(await used(empty("संगीत/1.ogg", "a/1.ogg"), { own: ["play(`संगीत/${n}.ogg`)"] })).toEqual(["संगीत/1.ogg"]);
});

test.each(["utf8", "latin1"] as const)("a model may name its image in %s", async (encoding) => {
  const source = { ...empty("models/café.png"), "models/a.md3": Buffer.from("IDP3\0models/café.tga\0", encoding) };
  expect(await used(source, { keep: ["models/a.md3"] })).toEqual(["models/a.md3", "models/café.png"]);
});
