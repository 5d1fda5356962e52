import { openFiles } from "guff/node";
import { expect, test } from "vitest";
import { compileText } from "../../src/quake3/compiler/compile-map.js";
import type { Triple } from "../../src/quake3/formats/bsp.js";
import { writeBsp } from "../../src/quake3/formats/write-bsp.js";
import { ownFile } from "../fuzz/target.js";
import { type Box, createJob, mapText } from "../support/compile.js";
import { shootInEngine } from "../support/engine.js";
import { patchText } from "../support/face-checks.js";
import { room } from "../support/levels.js";
import { wad } from "../support/wad.js";

const TGA_HEADER_BYTES = 18;

function plainTga([red, green, blue]: Triple): Uint8Array {
  const header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 24, 0];
  return Uint8Array.from([...header, ...Array.from({ length: 4 }, () => [blue, green, red]).flat()]);
}

/** The colour at a place in a screenshot, given in fractions from its top left. */
function colorAt(tga: Buffer, across: number, down: number): Triple {
  const [width, height] = [tga.readUInt16LE(12), tga.readUInt16LE(14)];
  const at = TGA_HEADER_BYTES + (Math.floor((1 - down) * height) * width + Math.floor(across * width)) * 3;
  return [tga[at + 2], tga[at + 1], tga[at]];
}

test("OpenArena loads our build, and draws its walls, curves, doors and light", async () => {
  const textures = {
    "textures/guff/white.tga": plainTga([160, 160, 160]),
    "textures/guff/green.tga": plainTga([0, 200, 0]),
    "textures/guff/blue.tga": plainTga([0, 0, 200]),
  };
  const column = [0, 80, 160].map((z): Triple[] => [
    [128, 176, z],
    [32, 128, z],
    [128, 80, z],
  ]);
  // What only Guff can draw must not stop the game: a WAD's texture, a prop's own image, and a name that is too long for the format.
  const behind = ["moss", "long/".repeat(20)].map((texture, index): Box => {
    return { min: [-256, index * 64, 0], max: [-240, index * 64 + 32, 32], texture };
  });
  const own = {
    "own.wad": wad(3, [{ name: "moss", width: 16, height: 16, indexAt: () => 1 }]),
    "panel.glb": ownFile("test/fixtures/models/draco-etc1s.glb"),
  };
  const text = mapText({
    world: { wad: "own.wad" },
    brushes: [...room([-256, -256, 0], [256, 256, 192], "guff/white"), patchText(column, "guff/green"), ...behind],
    entities: [
      { classname: "info_player_deathmatch", origin: "-192 0 32", angle: "0" },
      { classname: "light", origin: "-64 0 120", light: "300" },
      { classname: "light", targetname: "alarm", origin: "208 0 64", light: "150", _color: "1 0 0" },
      { classname: "misc_model", model: "panel.glb", origin: "-230 -64 8" },
      { classname: "func_door", brushes: [{ min: [96, -176, 0], max: [112, -80, 160], texture: "guff/blue" }] },
    ],
  });
  const { bsp } = await compileText(text, createJob({ files: await openFiles([textures, own]) }));
  expect(bsp.visibility).not.toBeNull();
  expect(bsp.packedFiles?.size).toBe(4);

  const { log, picture } = await shootInEngine({ map: "guff", files: { ...textures, "maps/guff.bsp": writeBsp(bsp) } });

  expect(log).not.toMatch(/ERROR|light grid mismatch|textures\/guff/);
  const tintAt = (across: number, down: number) => {
    const color = colorAt(picture, across, down);
    const [, second, first] = color.toSorted((a, b) => a - b);
    if (first < 24) return "black";
    return first > second * 1.5 ? ["red", "green", "blue"][color.indexOf(first)] : "grey";
  };
  const seen = {
    curve: tintAt(0.28, 0.45),
    door: tintAt(0.72, 0.45),
    wall: tintAt(0.5, 0.48),
    floor: tintAt(0.5, 0.9),
  };
  expect(seen).toEqual({ curve: "green", door: "blue", wall: "red", floor: "grey" });
});
