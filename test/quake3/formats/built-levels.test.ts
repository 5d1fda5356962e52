import { decode } from "jpeg-js";
import { expect, test } from "vitest";
import { Contents } from "../../../src/level/flags.js";
import { writeBsp } from "../../../src/quake3/formats/write-bsp.js";
import { loadLevel } from "../../../src/quake3/level/load-level.js";
import { toWorld } from "../../../src/level/map-units.js";
import { openFiles } from "../../../src/toolkit/files/open-files.js";
import { builtInFiles } from "../../../src/node/built-in-level.js";
import { makeConvex } from "../../support/level-builder/convex.js";
import { formatLevelReport, inspectLevel } from "../../../src/node/inspect-level.js";
import { buildLevel, room } from "../../support/levels.js";

test("a convex brush has its bounds first, then its faces, then bevels along its edges", () => {
  const hull = makeConvex({
    points: [
      [0, 0, 0],
      [50, 10, 0],
      [10, 50, 5],
      [20, 20, 60],
    ],
  });
  expect(hull.faces.map(({ corners }) => corners.length)).toEqual([3, 3, 3, 3]);
  expect(hull.sides.slice(0, 6).map(({ normal }) => normal.join())).toEqual(
    "-1,0,0 1,0,0 0,-1,0 0,1,0 0,0,-1 0,0,1".split(" "),
  );
  expect(hull.sides.length).toBeGreaterThan(10);
  expect(makeConvex({ planes: hull.faces }).sides).toHaveLength(hull.sides.length);
});

test("the built-in level is whole: closed, lit, with a pool and a picture", async () => {
  using files = await openFiles([builtInFiles()]);
  const report = await inspectLevel(files, "maps/courtyard.bsp");
  expect(report).toMatchObject({ unresolvedShaders: [], missingStageImages: [], warnings: [] });
  expect(report.counts.patch).toBeGreaterThan(0);

  const level = await loadLevel(files, "maps/courtyard.bsp");
  expect(level.contentsAt(toWorld(100, -100, -40))).toBe(Contents.water | Contents.translucent);
  expect(level.spawns).toHaveLength(4);
  expect(level.bsp.visibility).not.toBeNull();
  for (const { position } of level.spawns) {
    expect(level.contentsAt(position)).toBe(0);
    expect(level.lightAt(position).ambient.r).toBeGreaterThan(0.02);
    for (const { normal } of makeConvex({ min: [0, 0, 0], max: [1, 1, 1] }).sides) {
      const far = toWorld(...normal).multiplyScalar(2000);
      expect(level.traceRay(position, far.add(position)).fraction).toBeLessThan(1);
    }
  }

  const shot = decode(await files.read("levelshots/courtyard.jpg"), { useTArray: true });
  expect(new Set(new Uint32Array(shot.data.slice().buffer)).size).toBeGreaterThan(1000);
});

test("a report names what is missing", async () => {
  const brushes = [...room([0, 0, 0], [64, 64, 64], "t/absent\x1b"), ...room([0, 0, 0], [8, 8, 8], "t/scripted")];
  const bsp = buildLevel({ brushes });
  bsp.faces[0].lightmap = 0;
  bsp.faces[1].lightmap = 1;
  using files = await openFiles([
    {
      "maps/a.bsp": writeBsp(bsp),
      "maps/a/lm_0000.jpg": "",
      "t/one.jpg": "",
      "scripts/a.shader": "t/scripted { { map $lightmap } { animMap 2 t/one.tga t/two.tga } }\n}",
    },
  ]);
  const report = await inspectLevel(files, "maps/a.bsp");
  expect(JSON.parse(JSON.stringify(report))).toEqual(report);
  expect(report).toMatchObject({
    counts: { brushes: 12, polygon: 72, entities: 1 },
    unresolvedShadersOnDrawnFaces: ["t/absent\x1b"],
    missingStageImages: ["t/two.tga"],
    missingLightmaps: ["maps/a/lm_0001.tga"],
  });
  const text = formatLevelReport(report);
  for (const part of ["12 brushes", "t/absent?", "t/two.tga", "lm_0001", "a.shader:2"]) expect(text).toContain(part);
});
