import { Box3, Vector3 } from "three";
import { expect, test } from "vitest";
import { defineComponent, defineEntity, t } from "../../src/entry/guff.js";
import { stock } from "../../src/entry/quake3.js";
import { writeFgd } from "../../src/node/trenchbroom/fgd.js";
import { writeGameConfig } from "../../src/node/trenchbroom/game-config.js";
import { gamesFolder } from "../../src/node/trenchbroom/install.js";

const classesOf = (fgd) => fgd.trim().split("\n\n").slice(1);
const classNamed = (fgd, name) => classesOf(fgd).filter((text) => text.includes(` = ${name} : `));

test("a definition becomes a class, in map units, with help, choices, flags and links", () => {
  const Turret = defineEntity({
    name: "turret",
    doc: 'Shoots "intruders".\nBeware.',
    body: { box: new Box3(new Vector3(-1, 0, -0.5), new Vector3(1, 2, 0.25)) },
    config: {
      range: t.float({ default: 4, min: 1, doc: "How far it sees" }),
      pause: t.float({ default: 0.1 }),
      mood: t.enum(["calm", "angry"]),
      muzzle: t.vec3({ default: { x: 1, y: 2, z: 3 } }),
      guard: t.ref(),
      asleep: t.boolean({ doc: "It waits" }),
    },
    inputs: { damage: t.float(), wake: t.signal() },
    outputs: { fired: t.signal() },
    map: { input: "wake", lengths: ["range"], flags: { asleep: 2 }, keys: { wait: "pause" }, color: [1, 2, 3] },
  });
  expect(classNamed(writeFgd([Turret]), "turret")[0].split("\n")).toEqual([
    `@PointClass size(-32 -8 0, 32 16 64) color(1 2 3) = turret : "Shoots 'intruders'. Beware. Inputs: damage (float); wake (main, signal)."`,
    "[",
    '  targetname(target_source) : "targetname" : : "The name that wires know it by"',
    '  angle(float) : "angle" : : "The way it faces, in degrees: 0 is east, 90 north"',
    '  target(target_destination) : "target" : : "The entity that gets its output fired"',
    '  fired(target_destination) : "fired" : : "Output (signal). Give NAME or NAME.INPUT"',
    '  range(float) : "range" : "128" : "How far it sees. In map units. At least 32"',
    '  wait(float) : "wait" : "0.1" : ""',
    '  mood(choices) : "mood" : "calm" : "" =',
    "  [",
    '    "calm" : "calm"',
    '    "angry" : "angry"',
    "  ]",
    '  muzzle(string) : "muzzle" : "32 -96 64" : ""',
    '  guard(target_destination) : "guard" : : ""',
    "  spawnflags(flags) =",
    "  [",
    '    2 : "asleep" : 0 : "It waits"',
    "  ]",
    "]",
  ]);
});

test("each stock entity stands once, and a game's own replaces it", () => {
  const fgd = writeFgd([defineComponent({ name: "func_timer", doc: "Mine." })]);
  for (const name of [...Object.keys(stock), "light", "worldspawn"]) expect(classNamed(fgd, name)).toHaveLength(1);
  expect(classNamed(fgd, "func_timer")[0]).toContain('"Mine."');
  expect(classNamed(fgd, "func_door")[0]).toMatch(/^@SolidClass[^]*speed\(float\) : "speed" : "400"/);
});

test("a name that the format cannot hold is refused", () => {
  expect(() => writeFgd([defineComponent({ name: "two words" })])).toThrow(
    expect.objectContaining({ code: "bad-classname" }),
  );
});

const modelOf = (traits) => {
  const [text] = classNamed(writeFgd([defineEntity({ name: "prop", ...traits })]), "prop");
  return / model\((.*)\) = prop/.exec(text)?.[1];
};

test("an entity shows its model at its size in the game, also where a key chooses the model", () => {
  expect(modelOf({ model: "models/a.GLB" })).toBe('{ "path": "models/a.GLB", "scale": 32 }');
  expect(modelOf({ model: "models/a.md3" })).toBe('{ "path": "models/a.md3", "scale": 1 }');
  expect(modelOf({ model: (self) => self.data.look })).toBeUndefined();
  const config = { look: t.string({ default: "a.glb" }) };
  expect(modelOf({ config, model: (self) => `m/${self.config.look}` })).toBe('{ "path": "m/a.glb", "scale": 32 }');
  expect(modelOf({ config, map: { keys: { mdl: "look" } }, model: (self) => self.config.look })).toBe(
    '{{ (mdl > "") -> { "path": mdl, "scale": {{ ((mdl[-4..-1] == ".md3") || (mdl[-4..-1] == ".MD3")) -> 1, 32 }} }, ' +
      '{ "path": "a.glb", "scale": 32 } }}',
  );
});

test("a misc_model is scaled by its format and its keys", () => {
  const [text] = classNamed(writeFgd([]), "misc_model");
  expect(text).toContain('(model[-5..-1] == ".GLTF")) -> {{ (modelscale > "") -> (modelscale * 32), 32 }}');
  expect(text).toContain('(modelscale_vec > "") -> modelscale_vec, (modelscale > "") -> modelscale, 1 }}');
});

test("the game's config lists each image format, and sees through tool faces", () => {
  const { materials, tags } = JSON.parse(writeGameConfig("Mine"));
  expect(materials.extensions).toEqual(expect.arrayContaining([".bmp", ".webp"]));
  const seeThrough = tags.brushface.filter(({ attribs }) => attribs?.includes("transparent"));
  expect(seeThrough.map(({ pattern }) => pattern)).toEqual(expect.arrayContaining(["hint", "*skip", "areaportal"]));
});

test("TrenchBroom's games are found on each system", () => {
  expect(gamesFolder("linux", "/home/a")).toBe("/home/a/.TrenchBroom/games");
  expect(gamesFolder("darwin", "/Users/a")).toBe("/Users/a/Library/Application Support/TrenchBroom/games");
  expect(gamesFolder("win32", "C:\\a", "D:\\Roaming")).toBe("D:\\Roaming\\TrenchBroom\\games");
});
