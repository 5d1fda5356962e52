import { openFiles } from "guff/node";
import { describe, expect, it } from "vitest";
import { compileText } from "../../../src/quake3/compiler/compile-map.js";
import type { Job } from "../../../src/quake3/compiler/job.js";
import { DirectLight } from "../../../src/quake3/compiler/light/direct-light.js";
import { LAMP_LAYOUT, LampTable } from "../../../src/quake3/compiler/light/lamp-table.js";
import { createLamp } from "../../../src/quake3/compiler/light/lamps.js";
import { NO_HIT } from "../../../src/quake3/compiler/light/tracer.js";
import { runHere } from "../../../src/quake3/compiler/run-here.js";
import type { Bsp, Triple } from "../../../src/quake3/formats/bsp.js";
import { lightGridLayout } from "../../../src/quake3/formats/light-grid-layout.js";
import { createJob, mapText, type Box, type MapPlan } from "../../support/compile.js";
import { room } from "../../support/levels.js";
import { floor, floorLights } from "./floor-light.js";

const SCRIPT = `
textures/test/sun { surfaceparm sky
  q3map_sun 1 0.5 0 100 0 90 }
textures/test/sky { surfaceparm sky
  q3map_skylight 100 4 }
textures/test/glow { q3map_surfacelight 400
  q3map_lightimage textures/test/red.tga
  { map $lightmap } }`;
const RED_TGA = Uint8Array.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 0, 0, 255);

function walls(texture?: string, ceiling = texture): Box[] {
  const boxes = room([-192, -192, 0], [192, 192, 192]);
  return boxes.map(({ min, max }, index) => ({ min, max, texture: index === 5 ? ceiling : texture }));
}

function lamp(origin: string, keys: Record<string, string> = {}) {
  return { classname: "light", origin, light: "100", ...keys };
}

async function build(plan: Partial<MapPlan>, options: Partial<Pick<Job, "draft" | "run">> = {}): Promise<Bsp> {
  using files = await openFiles([{ "scripts/test.shader": SCRIPT, "textures/test/red.tga": RED_TGA }]);
  const entities = [{ classname: "info_player_start", origin: "-100 100 64" }, ...(plan.entities ?? [])];
  const text = mapText({ brushes: walls(), ...plan, entities });
  return (await compileText(text, { ...createJob({ files }), ...options })).bsp;
}

const draft = { draft: true };

describe("lamps", () => {
  it("fade with the square of the distance and the slant, in their colour", async () => {
    const bsp = await build({ entities: [lamp("0 0 96", { _color: "255 128 0" })] }, draft);
    expect(floor(bsp, 0, 0)).toEqual([81, 41, 0]);
    expect(floor(bsp, 96, 0)[0]).toBe(28);
  });

  it("lose one a unit if linear", async () => {
    const bsp = await build({ entities: [lamp("0 0 60.5", { spawnflags: "1" })] }, draft);
    expect(floor(bsp, 0, 0)).toEqual([40, 40, 40]);
    expect(floor(bsp, 96, 0)).toEqual([0, 0, 0]);
  });

  it("keep to a spot's radius", async () => {
    const target = { classname: "info_null", targetname: "a", origin: "0 0 0" };
    const bsp = await build({ entities: [lamp("0 0 96", { target: "a", radius: "70" }), target] }, draft);
    expect(floor(bsp, 48, 0)[0]).toBeGreaterThan(50);
    expect(floor(bsp, 96, 0)[0]).toBe(0);
  });

  it("are shaded by caulk, but not by a door", async () => {
    const slab: Box = { min: [-16, -16, 40], max: [16, 16, 48] };
    const brushes = [...walls(), { ...slab, texture: "common/caulk" }];
    expect(floor(await build({ brushes, entities: [lamp("0 0 96")] }, draft), 0, 0)[0]).toBe(0);
    const door = { classname: "func_door", brushes: [slab] };
    expect(floor(await build({ entities: [lamp("0 0 96"), door] }, draft), 0, 0)[0]).toBe(81);
  });
});

describe("other light", () => {
  it("comes from a script's sun and sky, or from the world's keys", async () => {
    expect(floor(await build({ brushes: walls(undefined, "test/sun") }, draft), 0, 0)).toEqual([100, 50, 0]);
    const world = { _sunlight: "80", _sun_direction: "0 60" };
    expect(
      floor(
        await build({ brushes: walls(undefined, "test/sky"), world: { ...world, _skylight: "0" } }, draft),
        0,
        0,
      )[0],
    ).toBe(69);
    // A square ceiling, twice as wide as it is high, fills 55.4% of the view from below its middle.
    const open = floor(await build({ brushes: walls(undefined, "test/sky") }), 0, 0)[0];
    expect(open).toBeGreaterThan(46 * 0.554);
    expect(open).toBeLessThan(46 * 0.554 * 1.25);
  });

  it("glows in the colour of its light image", async () => {
    const [red, green] = floor(await build({ brushes: walls(undefined, "test/glow") }, draft), 0, 0);
    expect(red / (400 * 0.26 * Math.PI * 0.554)).toBeCloseTo(1, 0);
    expect(green).toBe(0);
  });

  it("bounces into shadow in the colour of the walls", async () => {
    const brushes = [...walls("test/red"), { min: [-24, -24, 56], max: [24, 24, 64] } as Box];
    const [red, green] = floor(await build({ brushes, entities: [lamp("0 0 96", { light: "300" })] }), 0, 0);
    expect(red).toBeGreaterThan(20);
    expect(green).toBeLessThan(red / 2);
  });

  it("is ambient but for corners, and even where there is none", async () => {
    const bsp = await build({ world: { _ambient: "40" } });
    expect(floor(bsp, 0, 0)[0]).toBe(40);
    expect(floor(bsp, 192, 192)[0]).toBeLessThan(20);
    expect(floor(await build({ world: { _minlight: "12" } }, draft), 0, 0)[0]).toBe(12);
    expect(floor(await build({}, draft), 192, 192)).toEqual([64, 64, 64]);
  });
});

describe("slowly changing light", () => {
  it("is interpolated to nearly what measuring every texel gives, around pillars and under a shelf", async () => {
    const things: Box[] = [
      { min: [-88, 8, 0], max: [-72, 24, 192], detail: true },
      { min: [40, -100, 20], max: [120, -60, 24], detail: true },
    ];
    const brushes = [...walls("test/red", "test/glow"), ...things];
    const plan = { brushes, entities: [lamp("100 100 96"), lamp("-150 -150 20", { light: "10" })] };
    // Direct light without its runs has no bands, and runs without charts leave nothing to interpolate.
    const run: Job["run"] = async (task, shared, count) => {
      const { runs } = shared;
      const empty = runs && { ...runs, firstCharts: runs.firstCharts.map(() => 0) };
      return runHere(task, { ...shared, runs: task.name === "direct-light" ? undefined : empty }, count);
    };
    const [sparse, dense] = [await build(plan), await build(plan, { run })];
    const errors = [];
    for (let x = -192; x <= 192; x += 16) {
      for (let y = -192; y <= 192; y += 16) {
        const [own, right] = [sparse, dense].map((bsp) => floor(bsp, x, y)?.[1]);
        if (right !== undefined) errors.push(Math.abs(own - right));
      }
    }
    expect(Math.max(...errors)).toBeGreaterThan(0);
    expect(Math.max(...errors)).toBeLessThanOrEqual(2);
    expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(0.4);
  });

  it("leaves no blot around a face that is one texel wide", async () => {
    const strips = [-1024, 128, 128.1, 1024];
    const floors = [0, 1, 2].map((at) => ({
      min: [strips[at], -1024, -16],
      max: [strips[at + 1], 1024, 0],
      texture: at === 1 ? "test/red" : undefined,
    }));
    const brushes = [...room([-1024, -1024, 0], [1024, 1024, 512]).toSpliced(4, 1), ...floors];
    const bsp = await build({ brushes, world: { _lightmapscale: "8", _ambient: "40" } });
    for (let y = -768; y <= 768; y += 128) expect(floor(bsp, 127, y)[0]).toBeGreaterThan(38);
  });

  it("from a far glow is as bright with its pieces joined", () => {
    const glow = { falloff: "glow", color: [1, 1, 1], power: 20_000, share: 1 / 16, direction: [0, 0, -1] };
    const lamps = [0, 1, 2, 3].map((at) => createLamp({ ...glow, position: [32 * at, 0, 900] }));
    const options = { faintest: 0.1, floor: 0 };
    const [apart, joined] = [0, 0.75].map((joinsBelow) => new LampTable(lamps, { ...options, joinsBelow }));
    const powers = (table, point) =>
      Array.from(table.near(point), (row) => table.rows[row * LAMP_LAYOUT.ROW + LAMP_LAYOUT.POWER]);
    expect(powers(apart, [0, 0, 0])).toEqual([20_000, 20_000, 20_000, 20_000]);
    expect(powers(joined, [0, 0, 0])).toEqual([80_000]);
    expect(powers(joined, [0, 0, 800])).toHaveLength(4);
    expect(powers(joined, [0, 0, 1100])).toEqual([]);
  });
});

describe("edges", () => {
  it("have no seam between faces of one plane", async () => {
    const halves: Box[] = [
      { min: [-192, -192, -16], max: [21, 192, 0] },
      { min: [21, -192, -16], max: [192, 192, 0], texture: "test/red" },
    ];
    const bsp = await build({ brushes: [...walls().toSpliced(4, 1), ...halves], entities: [lamp("0 0 96")] });
    for (let y = -192; y <= 192; y += 24) {
      const [one, other] = floorLights(bsp, 21, y);
      expect(Math.abs(one[0] - other[0])).toBeLessThan(1);
    }
  });

  it.each([
    [0, 8],
    [-4, 12],
    [4, 8],
  ])("let no light under a wall from %d to %d", async (from, to) => {
    const wall: Box = { min: [from, -192, 0], max: [to, 192, 192], detail: true };
    const bsp = await build({ brushes: [...walls(), wall], entities: [lamp("-48 0 64")] });
    expect(floor(bsp, -48, 0)[0]).toBeGreaterThan(100);
    for (let y = -192; y <= 192; y += 48) expect(floor(bsp, to + 0.5, y)[0]).toBeLessThan(0.5);
  });
});

it.each([true, false])("counts every faint lamp in the direction of the light (draft: %s)", (isDraft) => {
  const overhead = (at: number) =>
    createLamp({ falloff: "square", color: [1, 1, 1], power: 3000, position: [0, 0, 100 + at] });
  const lighting = { lamps: Array.from({ length: 60 }, (_, at) => overhead(at)), suns: [] };
  const openSpace = { join() {}, any: () => NO_HIT };
  const light = new DirectLight({ lighting, draft: isDraft } as any, openSpace as any);
  // A draft follows lamps less far.
  const point: Triple = [0, 0, isDraft ? 70 : 0];
  light.measure(point, undefined, [point]);
  expect(light.color[0]).toBeGreaterThan(1);
  expect(light.towards[2]).toBeCloseTo(light.color[0], 5);
});

it("points the light grid at the lamp", async () => {
  const bsp = await build({ entities: [lamp("0 128 128")] }, draft);
  const { origin, spacing, counts } = lightGridLayout(bsp);
  const [x, y, z] = [0, 0, 128].map((place, axis) => (place - origin[axis]) / spacing[axis]);
  const at = ((z * counts[1] + y) * counts[0] + x) * 8;
  expect(bsp.lightGrid.length).toBe(counts[0] * counts[1] * counts[2] * 8);
  expect([...bsp.lightGrid.subarray(at + 3, at + 8)]).toEqual([46, 46, 46, 64, 64]);
});

it("gives the same light whichever thread takes a piece", async () => {
  const plan = { entities: [lamp("0 0 96"), lamp("90 0 30", { light: "2" })] };
  const run: Job["run"] = async (task, shared, count) =>
    Array.from({ length: count }, (_, index) => task.prepare(structuredClone(shared))(index));
  const [together, apart] = [await build(plan), await build(plan, { run })];
  expect(
    Buffer.concat([...apart.lightmaps, apart.lightGrid]).equals(
      Buffer.concat([...together.lightmaps, together.lightGrid]),
    ),
  ).toBe(true);
});

it("does not smudge a floor with the dark behind a patch", async () => {
  // A sheet across the room, facing +X, that leaves no light on its far side.
  const row = (y: number) => `( ${[0, 96, 192].map((z) => `( 4 ${y} ${z} 0 0 )`).join(" ")} )\n`;
  const sheet = `{\npatchDef2\n{\ntest/wall\n( 3 3 0 0 0 )\n(\n${[-192, 0, 192].map(row).join("")})\n}\n}\n`;
  const bsp = await build({ brushes: [...walls(), sheet], entities: [lamp("120 0 96")] });
  expect(floor(bsp, -64, 0)[0]).toBeLessThan(1);
  expect(floor(bsp, 5, 0)[0]).toBeGreaterThan(0.75 * floor(bsp, 16, 0)[0]);
});

it("lights a vast floor more coarsely, and says so", async () => {
  using files = await openFiles([]);
  const job = createJob({ files, draft: true });
  const ground: Box = { min: [-20_000, -20_000, -16], max: [20_000, 20_000, 0] };
  const { bsp } = await compileText(mapText({ brushes: [ground] }), job);
  expect(job.warnings).toContainEqual({ code: "coarse-lightmaps", message: expect.stringMatching(/2 times/) });
  expect(bsp.lightmaps.length).toBeLessThan(60);
});
