import { loadLevel, openFiles } from "guff/quake3";
import { expect, test } from "vitest";
import { LEVEL } from "../../examples/shared/level.js";
import { findRoute } from "../../examples/tour/route.js";
import { builtInFiles } from "../../src/node/built-in-level.js";

test("the tour is a closed loop that passes near each spawn point, and through no wall", async () => {
  using files = await openFiles([builtInFiles()]);
  const level = await loadLevel(files, LEVEL);
  const route = findRoute(level);
  const points = route.getSpacedPoints(2000);

  expect(points[0].distanceTo(points.at(-1)!)).toBeCloseTo(0);
  for (const [index, point] of points.slice(1).entries()) {
    expect(level.traceSphere(points[index], point, 0.3)).toMatchObject({ fraction: 1, startSolid: false });
  }
  for (const { position } of level.spawns) {
    expect(Math.min(...points.map((point) => point.distanceTo(position)))).toBeLessThan(4);
  }
});
