import { openFiles } from "guff/node";
import { expect, test } from "vitest";
import { compileText } from "../../../src/quake3/compiler/compile-map.js";
import { LightMixer } from "../../../src/quake3/formats/light-mixer.js";
import { readBsp } from "../../../src/quake3/formats/read-bsp.js";
import { readSwitchedLights, SWITCHED_LIGHTS_PATH } from "../../../src/quake3/formats/switched-lights.js";
import { writeBsp } from "../../../src/quake3/formats/write-bsp.js";
import { createJob, mapText } from "../../support/compile.js";
import { room } from "../../support/levels.js";
import { withCode } from "../../support/worlds.js";
import { png } from "../../toolkit/graphics/samples.js";

const BRUSHES = [...room([-96, -96, 0], [96, 96, 128]), { min: [-16, -16, 40], max: [16, 16, 48] }];
const FIXED = { classname: "light", origin: "60 60 100", light: "20", _color: "0 0 1" };
const LAMP = { classname: "light", origin: "0 0 100", light: "60", _color: "1 0.5 0" };

async function compile(entities, { draft = true, world = {} } = {}) {
  using files = await openFiles([{ "textures/test/wall.png": png(1, 1, [[160, 160, 160, 255]]) }]);
  const job = createJob({ files, draft });
  const start = { classname: "info_player_start", origin: "-60 60 32" };
  const { bsp } = await compileText(mapText({ brushes: BRUSHES as any, world, entities: [start, ...entities] }), job);
  return { bsp: readBsp(writeBsp(bsp), "test.bsp"), warnings: job.warnings };
}

const storedIn = ({ lightmaps, vertices, lightGrid }) => ({ lightmaps, vertexColors: vertices.colors, lightGrid });
const meanDifference = (a, b) =>
  a.reduce((sum, byte, at) => sum + Math.abs(byte - b[at]), 0) / a.filter(Boolean).length;
const gridColors = (grid) => grid.filter((_, at) => at % 8 < 6);

test.each([true, false])(
  "a named light, on or off, gives what a map with or without it has (draft: %s)",
  async (draft) => {
    const { bsp } = await compile([FIXED, { ...LAMP, targetname: "Lamp" }], { draft });
    const mixer = new LightMixer(bsp, readSwitchedLights(bsp, "test.bsp")!);
    const without = storedIn((await compile([FIXED], { draft })).bsp);
    expect(mixer.mixed.lightmaps).toEqual(without.lightmaps);
    expect(mixer.mixed.vertexColors).toEqual(without.vertexColors);

    mixer.set(0, 1);
    expect(mixer.mixed).toEqual(storedIn(bsp));
    const fixed = storedIn((await compile([FIXED, LAMP], { draft })).bsp);
    expect(meanDifference(fixed.lightmaps[0], without.lightmaps[0])).toBeGreaterThan(10);
    expect(meanDifference(fixed.lightmaps[0], bsp.lightmaps[0])).toBeLessThan(1);
    expect(meanDifference(gridColors(fixed.lightGrid), gridColors(bsp.lightGrid))).toBeLessThan(3);

    for (const strength of [0.3, 7, 0]) mixer.set(0, strength);
    expect(mixer.mixed.lightmaps).toEqual(without.lightmaps);
  },
);

test("names, flickers and lights that start off are listed", async () => {
  const lamps = [
    { style: "4" },
    { style: "4" },
    { targetname: "A", spawnflags: "1" },
    { targetname: "a", style: "az" },
    { style: "12" },
  ];
  const { bsp, warnings } = await compile(
    lamps.map((keys) => ({ ...LAMP, ...keys })),
    { world: { _dialect: "quake" } },
  );
  expect(readSwitchedLights(bsp, "test.bsp")!.lights).toMatchObject([
    { name: "", pattern: "ma", startsOn: true },
    { name: "a", pattern: "", startsOn: false, origin: [0, 0, 100] },
    { name: "a", pattern: "az", startsOn: true },
  ]);
  expect(bsp.entities.filter((keys) => keys.targetname).map((keys) => keys.startoff)).toEqual(["1", undefined]);
  expect(warnings).toEqual([withCode("ignored-light-key")]);
});

test("a map whose only light starts off is dark, and one without such lights packs nothing", async () => {
  const { bsp } = await compile([{ ...LAMP, targetname: "lamp", startOff: "1" }]);
  expect(Math.max(...bsp.lightmaps[0])).toBe(0);
  expect((await compile([LAMP])).bsp.packedFiles).toBeUndefined();
});

test("a damaged list is refused", async () => {
  const { bsp } = await compile([{ ...LAMP, targetname: "lamp" }]);
  const cut = new Map([[SWITCHED_LIGHTS_PATH, bsp.packedFiles!.get(SWITCHED_LIGHTS_PATH)!.slice(0, -1)]]);
  expect(() => readSwitchedLights({ ...bsp, packedFiles: cut }, "a.bsp")).toThrow(/a\.bsp.*ends too soon/);
  expect(() => readSwitchedLights({ ...bsp, lightmaps: [] }, "a.bsp")).toThrow(/a place that the level lacks/);
});
