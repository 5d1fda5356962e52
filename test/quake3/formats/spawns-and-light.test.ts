import { type Color, SRGBColorSpace, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { toWorld } from "../../../src/level/map-units.js";
import { overbrightScale } from "../../../src/quake3/formats/overbright.js";
import { LightGrid } from "../../../src/quake3/level/light-grid.js";
import { findSpawns } from "../../../src/level/spawns.js";
import { buildLevel } from "../../support/levels.js";

test("spawns come deathmatch first, and face as angle or angles says", () => {
  const spawns = findSpawns([
    { classname: "team_CTF_redspawn", origin: "nonsense" },
    { classname: "info_player_intermission" },
    { classname: "info_player_start", angles: "10 180 0" },
    { classname: "info_player_deathmatch", origin: " 32  64 96", angle: "90" },
    {},
  ]);
  expect(spawns.map(({ classname }) => classname)).toEqual([
    "info_player_deathmatch",
    "info_player_start",
    "team_CTF_redspawn",
  ]);
  expect(spawns.map(({ position }) => position)).toEqual([new Vector3(1, 3, -2), new Vector3(), new Vector3()]);
  for (const [at, expected] of [toWorld(0, 32, 0), toWorld(-32, 0, 0), toWorld(32, 0, 0)].entries()) {
    const facing = new Vector3(0, 0, -1).applyAxisAngle(new Vector3(0, 1, 0), spawns[at].yaw);
    expect(facing.distanceTo(expected)).toBeCloseTo(0);
  }
});

test("overbright light is four times as bright, and keeps its hue", () => {
  const brighten = (red, green, blue) => [red, green, blue].map((part) => part * overbrightScale(red, green, blue));
  expect(brighten(10, 20, 30)).toEqual([40, 80, 120]);
  expect(brighten(0, 0, 0)).toEqual([0, 0, 0]);
  expect(brighten(200, 40, 0).map(Math.round)).toEqual([255, 51, 0]);
});

describe("the light grid", () => {
  const bsp = buildLevel({
    brushes: [{ min: [-10, 90, -10], max: [110, 210, 10] }],
    entities: [{ classname: "worldspawn", gridsize: "100 100 100" }],
  });
  const points = [
    [10, 0, 0, 0, 5, 0, 64, 64],
    [30, 0, 0, 0, 15, 0, 64, 0],
    [200, 40, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0],
  ];
  const grid = new LightGrid({ ...bsp, lightGrid: Uint8Array.from(points.flat()) });
  const hex = (color: Color) => color.getHexString(SRGBColorSpace);

  test("blends the colours and directions around a point", () => {
    const { ambient, directed, direction } = grid.sample(toWorld(50, 100, 0));
    expect([hex(ambient), hex(directed)]).toEqual(["500000", "002800"]);
    expect(direction.distanceTo(toWorld(1, 1, 0).normalize())).toBeCloseTo(0);
  });

  test("leaves out points in walls", () => {
    expect(hex(grid.sample(toWorld(90, 200, 0)).ambient)).toBe("ff3300");
    expect(hex(grid.sample(toWorld(100, 200, 0)).ambient)).toBe("000000");
  });

  test("takes the nearest points from outside, and fills a given result", () => {
    const result = grid.sample(toWorld(0, 200, 0));
    expect(grid.sample(toWorld(1e6, -1e6, 1e6), result)).toBe(result);
    expect(hex(result.ambient)).toBe("780000");
  });

  test("is even white where a map has none", () => {
    expect(hex(new LightGrid(bsp).sample(new Vector3()).ambient)).toBe("ffffff");
  });
});
