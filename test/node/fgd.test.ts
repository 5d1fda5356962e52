import { Box3, Vector3 } from "three";
import { expect, test } from "vitest";
import { defineComponent, defineEntity, t } from "../../src/entry/guff.js";
import { stock } from "../../src/entry/quake3.js";
import { writeFgd } from "../../src/node/trenchbroom/fgd.js";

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
