import { openFiles } from "guff/node";
import { describe, expect, test } from "vitest";
import { compileText } from "../../../src/quake3/compiler/compile-map.js";
import type { Bsp } from "../../../src/quake3/formats/bsp.js";
import { type Box, createJob, type MapPlan, mapText } from "../../support/compile.js";
import { room } from "../../support/levels.js";
import { png } from "../../toolkit/graphics/samples.js";
import { floor } from "./floor-light.js";

const GREY = [128, 128, 128, 255];
const CLEAR = [0, 0, 0, 0];
const ASSETS = {
  "textures/test/wall.png": png(1, 1, [GREY]),
  // At a scale of 0.5 it repeats every 96 units, and its middle half is clear.
  "textures/grate.png": png(
    192,
    1,
    Array.from({ length: 192 }, (_, x) => (x < 48 || x >= 144 ? GREY : CLEAR)),
  ),
};
const QUAKE = { _dialect: "quake" };
const SLAB: Box = { min: [-16, -16, 40], max: [16, 16, 48] };

function walls(ceiling?: string): Box[] {
  const boxes = room([-192, -192, 0], [192, 192, 192]);
  return boxes.map(({ min, max }, index) => ({ min, max, texture: index === 5 ? ceiling : undefined }));
}

/** Samples float half a unit over the floor, so this one is 128 units from them. */
const lamp = (keys = {}) => ({ classname: "light", origin: "0 0 128.5", light: "200", ...keys });

async function compile(plan: Partial<MapPlan>, { draft = true, header = "" } = {}) {
  using files = await openFiles([ASSETS]);
  const job = createJob({ files, draft });
  const entities = [{ classname: "info_player_start", origin: "-100 100 64" }, ...(plan.entities ?? [])];
  const { bsp } = await compileText(header + mapText({ brushes: walls(), ...plan, entities }), job);
  return { bsp, warnings: job.warnings };
}

const build = async (plan: Partial<MapPlan>, options = {}) => (await compile(plan, options)).bsp;
const red = (bsp: Bsp, x = 0, y = 0) => floor(bsp, x, y)[0];
const under = async (keys: object, world = {}) => floor(await build({ world, entities: [lamp(keys)] }), 0, 0);

test.each(["light_fluoro", "LIGHT_torch_small_walltorch"])("%s shines as a light does", async (classname) => {
  expect(await under({ classname })).toEqual([91, 91, 91]);
});

test("a lightJunior lights the grid as a light does, but no wall", async () => {
  const [junior, plain] = await Promise.all(
    ["lightJunior", "light"].map((classname) => build({ entities: [lamp(), lamp({ classname, origin: "64 0 64" })] })),
  );
  expect([red(junior), junior.lightGrid]).toEqual([91, plain.lightGrid]);
});

test("four numbers are a colour and a strength", async () => {
  expect(await under({ _light: "255 40 40 100" })).toEqual(await under({ light: "100", _color: "255 40 40" }));
  expect(await under({ _light: "255 40 40 100" })).toEqual([45, 7, 7]);
});

describe("a Quake light, of which 256 shows a texture as it is,", () => {
  test.each([
    [{}, (200 - 128) / 4],
    [{ wait: "0.5" }, (200 - 64) / 4],
    [{ _falloff: "512" }, 150 / 4],
    [{ delay: "1", wait: "2" }, 100 / 4 - 0.5],
    [{ delay: "2" }, 200 / 4 - 0.5],
    [{ delay: "3" }, 200 / 4],
    [{ delay: "4" }, 200 / 4],
    [{ delay: "5" }, 50 / 4 - 0.5],
    [{ _color: "128 128 128" }, (200 - 128) / 8],
  ])("with %o gives %d at 128 units", async (keys, expected) => {
    expect(Math.abs((await under(keys, QUAKE))[0] - expected)).toBeLessThanOrEqual(0.6);
  });

  test("follows the world's range, distance and least light", async () => {
    expect((await under({}, { ...QUAKE, _range: "1", _dist: "0.5" }))[0]).toBe((200 - 64) / 2);
    expect(await under({}, { ...QUAKE, light: "160", _minlight_color: "0 0 255" })).toEqual([18, 18, 40]);
  });

  test("counts its slant by half", async () => {
    const at = async (keys: object) => red(await build({ entities: [lamp({ delay: "3", ...keys })] }), 96);
    expect([await at({}), await at({ _anglescale: "1" }), await at({ _anglescale: "0" })]).toEqual([45, 40, 50]);
  });

  test("is known by the map's first line or its keys", async () => {
    expect(red(await build({ entities: [lamp()] }, { header: "// Game: Quake\r\n" }))).toBe(18);
    expect(red(await build({ entities: [lamp()] }, { header: "// Game: Quake 3\n" }))).toBe(91);
    expect([(await under({}, { wad: "a.wad" }))[0], (await under({}, { wad: "" }))[0]]).toEqual([18, 91]);
  });

  test("stays dark if it starts switched off", async () => {
    const entities = [lamp(), lamp({ targetname: "trap", spawnflags: "1" }), lamp({ _nostaticlight: "1" })];
    expect(red(await build({ world: QUAKE, entities }))).toBe(18);
  });

  test("bounces only if the world asks", async () => {
    const shadow = async (keys: object, draft = true) => {
      const plan = { world: { ...QUAKE, _lightmapscale: "3", ...keys }, brushes: [...walls(), SLAB] };
      return red(await build({ ...plan, entities: [lamp({ light: "600" })] }, { draft }));
    };
    expect(await shadow({}, false)).toBe(0);
    const once = await shadow({ _bounce: "1" });
    expect(once).toBeGreaterThan(10);
    expect(await shadow({ _bounce: "8" })).toBeGreaterThan(once * 1.2);
  });
});

test.each([
  [{ mangle: "0 -90 0" }, [0], [48]],
  [{ mangle: "0 -90 0", angle: "60" }, [0, 48], [96]],
  [{ mangle: "180 -53 0" }, [-96], [0, 96]],
  [{ classname: "light_spot", pitch: "-90", _cone2: "30" }, [0, 48], [96]],
])("a spot with %o lights only its cone", async (keys, lit, dark) => {
  const bsp = await build({ entities: [lamp(keys)] });
  for (const x of lit) expect(red(bsp, x)).toBeGreaterThan(30);
  for (const x of dark) expect(red(bsp, x)).toBe(0);
});

test("a light with _surface is copied over that texture", async () => {
  const entities = [lamp({ _surface: "SKY1", light: "230", origin: "0 0 8" })];
  const bsp = await build({ world: QUAKE, brushes: walls("sky1"), entities });
  for (const x of [-144, 0, 144]) expect(red(bsp, x, x)).toSatisfy((light: number) => light > 8 && light < 40);
});

describe("sunlight", () => {
  const roof: Box = { min: [-32, -80, 40], max: [32, -16, 56] };
  const brushes = [...walls("sky1"), roof];
  const sun = { mangle: "90 -45 0", strength: "200" };

  test.each([
    ["the world's keys", { world: { _sunlight: sun.strength, _sunlight_mangle: sun.mangle } }],
    ["a light with _sun", { entities: [lamp({ _sun: "1", mangle: sun.mangle })] }],
    ["a light_environment", { entities: [lamp({ classname: "light_environment", angles: "0 90 0", pitch: "-45" })] }],
  ])("from %s travels along its mangle", async (_, plan) => {
    const bsp = await build({ brushes, ...plan });
    expect([red(bsp, 0, 0), red(bsp, 0, 96), red(bsp, 0, -96)]).toEqual([0, 43, 0]);
  });

  test("from the upper sky fills the shadows, and from the lower does not reach a floor", async () => {
    const world = { _sunlight: sun.strength, _sunlight_mangle: sun.mangle };
    const filled = floor(
      await build({ brushes, world: { ...world, _sunlight2: "200", _sunlight2_color: "0 0 255" } }),
      0,
      0,
    );
    expect(filled).toEqual([0, 0, expect.toSatisfy((blue: number) => blue > 10)]);
    expect(red(await build({ brushes, world: { ...world, _sunlight3: "200" } }))).toBe(0);
  });
});

describe("brushes", () => {
  test.each([
    ["func_door", {}, false],
    ["func_door", { _shadow: "1" }, true],
    ["func_wall", { _castshadows: "1", origin: "64 0 0" }, true],
    ["func_detail", {}, true],
    ["func_detail", { _shadow: "-1" }, false],
  ])("of a %s with %o cast a shadow: %s", async (classname, keys, casts) => {
    for (const texture of [undefined, "skip"]) {
      const bsp = await build({ entities: [lamp(), { classname, ...keys, brushes: [{ ...SLAB, texture }] }] });
      expect(red(bsp)).toBe(casts ? 0 : 91);
    }
  });

  test("of a grate let light through their holes", async () => {
    const grate: Box = { min: [-128, -128, 8], max: [128, 128, 9], texture: "grate" };
    const bsp = await build({ brushes: [...walls(), grate], entities: [lamp()] });
    expect([-48, 0, 48, 96].map((x) => red(bsp, x) > 0)).toEqual([true, false, true, false]);
  });

  test("of a group take its own least light", async () => {
    const [ground, ...rest] = walls().toSorted((a, b) => a.max[2] - b.max[2]);
    const group = { classname: "func_group", _minlight: "120", _mincolor: "0 1 0", brushes: [ground] };
    expect(floor(await build({ brushes: rest, entities: [lamp(), group] }), 0, 0)).toEqual([91, 120, 91]);
  });

  test("with _phong are lit as a curve, up to their angle", async () => {
    // The floor's edge at x = 192 meets a wall, so there its normal leans towards the lamp.
    const edge = async (world: object) => red(await build({ world, entities: [lamp()] }), 144);
    const flat = await edge({});
    expect(await edge({ _phong: "1" })).toBe(flat);
    expect(await edge({ _phong_angle: "90" })).toBeGreaterThan(flat * 1.2);
  });
});

test("a light key that is ignored is named once", async () => {
  const flicker = lamp({ _project_fov: "5", _dirt: "0", _tb_group: "1", wait: "2" });
  const door = { classname: "func_door", _shadowself: "1", speed: "5", brushes: [SLAB] };
  const { warnings } = await compile({ world: { _gamma: "2", _sunlight: "9" }, entities: [flicker, flicker, door] });
  expect(warnings).toEqual(
    ["_gamma", "_project_fov", "_shadowself"].map((key) => ({
      code: "ignored-light-key",
      message: expect.stringMatching(new RegExp(`^test\\.map:\\d+: .*"${key}"`)),
    })),
  );
});
