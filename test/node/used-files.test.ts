import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { compileMap, openFiles } from "../../src/entry/node.js";
import { Surface } from "../../src/level/flags.js";
import { findUsedFiles } from "../../src/node/used-files.js";
import { mapText } from "../support/compile.js";
import { levelBytes, room } from "../support/levels.js";

const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));

async function used(source, roots) {
  using files = await openFiles([source]);
  return (
    await findUsedFiles(files, {
      own: [],
      libraries: [],
      keep: [],
      prune: ["sounds/", "sound/", "music/", "संगीत/", "a/", "models/"],
      ...roots,
    })
  ).used;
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

test("every sound and model is shipped, with what it names, however its path is put together", async () => {
  const source = {
    ...empty("Sounds/Hit.WAV", "voice/en/1.ogg", "props/bark é.png", "props/spare.png", "textures/spare.png"),
    "props/tree.gltf": String.raw`{"images":[{"uri":"bark \u00e9.png"}]}`,
  };
  const expected = ["props/bark é.png", "props/tree.gltf", "sounds/hit.wav", "voice/en/1.ogg"];
  expect(await used(source, { own: ["play(parts.join(slash))"], prune: [] })).toEqual(expected);
});

test.each([
  ['["skins", name].join("/")', ["ui/skins/red.png"]],
  ["`${root}/skins/${name}.png`", ["ui/skins/red.png"]],
  ['`${folder}/${"title"}.png`', ["ui/title.png"]],
  ["`a+b #1/${n}.dat`", ["a+b #1/1.dat"]],
  ['fetch("assets/ui/title.png"); ["assets/"]', ["ui/title.png"]],
  ['mount("assets/packs/more.pk3")', ["packs/more.pk3"]],
  ["`rigs/${name}.fbx`", ["rigs/hero.fbx"]],
  ["`rigs/${name}`", []],
  ["shader(`fx/${name}`)", ["gfx/glow.png", "scripts/fx.shader"]],
])("the pieces in %s ship %j", async (code, expected) => {
  const source = {
    ...empty("ui/skins/red.png", "ui/title.png", "a+b #1/1.dat", "packs/more.pk3", "rigs/hero.fbx", "rigs/notes.docx"),
    ...empty("gfx/glow.png"),
    "scripts/fx.shader": "fx/glow\n{\n{\nmap gfx/glow.png\n}\n}",
  };
  expect(await used(source, { own: [code] })).toEqual(expected);
});

test("no private file is shipped, loose or from a pk3, whatever names it", async () => {
  const names = ["a.PSD", "a.xcf", "a.xcf.gz", "a.blend", "a.blend1", "a.kra", "a.png.bak", "a.png~", "#a.png#"];
  const paths = [...names, ".a.png", ".old/a.png", "Backup/a.png", "desktop.ini"].map((name) => `art/${name}`);
  const pak = zipSync(Object.fromEntries(paths.map((path) => [`packed/${path}`, new Uint8Array(1)])));
  const source = { ...empty(...paths, "art/a.png"), "pak0.pk3": pak };
  const own = [JSON.stringify([...paths, "art/a", "art/", "packed/"])];
  expect(await used(source, { own, keep: [...paths, "art/", "packed/"] })).toEqual(["art/a.png"]);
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

test("a level's textures bring their normal, roughness and emissive images", async () => {
  const maps = ["textures/a/a_emissive.png", "textures/a_normal.jpg", "textures/real_roughness.png"];
  const source = {
    ...empty(...maps, "textures/a/a_depth.png", "textures/other_normal.png"),
    "scripts/b.shader": "textures/b\n{\n{\nmap textures/real.tga\n}\n}",
    "maps/one.bsp": levelBytes({
      brushes: ["a", "b"].flatMap((name) => room([0, 0, 0], [64, 64, 64], `textures/${name}`)),
    }),
  };
  const shipped = await used(source, { own: ['load("maps/one.bsp")'] });
  expect(shipped.filter((path) => path.startsWith("textures/"))).toEqual(maps);
});

test("a level ships no image for a surface that is never drawn, but does ship such a surface's script", async () => {
  const tool = (texture) => ({ min: [0, 0, 0], max: [8, 8, 8], texture, surfaceFlags: Surface.noDraw });
  const brushes = [...room([-64, -64, 0], [64, 64, 96], "textures/wall"), tool("textures/clip"), tool("textures/mist")];
  const source = {
    ...empty("textures/wall.png", "textures/clip.png"),
    "scripts/mist.shader": "textures/mist\n{\nsurfaceparm nodraw\n}\n",
    "maps/a.bsp": levelBytes({ brushes }),
  };
  expect(await used(source, { keep: ["maps/a.bsp"] })).toEqual([
    "maps/a.bsp",
    "scripts/mist.shader",
    "textures/wall.png",
  ]);
});
