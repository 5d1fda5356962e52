import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { writeBsp } from "../../src/quake3/formats/write-bsp.js";
import { openFiles } from "../../src/toolkit/files/open-files.js";
import { formatLevelReport, inspectLevel } from "../../src/node/inspect-level.js";
import { buildLevel, room } from "../support/levels.js";

const pk3 = (texts: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, strToU8(text)])));

test("a report says where shaders come from, which files are shadowed and what is wrong in a script", async () => {
  const brushes = [...room([0, 0, 0], [64, 64, 64], "t/plain"), ...room([0, 0, 0], [8, 8, 8], "t/lava")];
  using files = await openFiles([
    {
      "maps/a.bsp": writeBsp(buildLevel({ brushes })),
      "pak0.pk3": pk3({ "scripts/a.shader": "\nt/lava { cull up }", "t/plain.tga": "", "t/unused.tga": "" }),
      "pak1.pk3": pk3({ "scripts/b.shader": "t/lava { }", "t/plain.tga": "", "t/unused.tga": "" }),
    },
  ]);
  const report = await inspectLevel(files, "maps/a.bsp");
  expect(report.shadowedFiles.map(({ path }) => path)).toEqual(["t/plain.tga"]);
  expect(formatLevelReport(report).split(/\n */)).toEqual(
    expect.arrayContaining([
      "t/lava: scripts/a.shader:2 in pak0.pk3",
      "overrides scripts/b.shader:1 in pak1.pk3",
      "t/plain: t/plain.tga in pak1.pk3",
      "t/plain.tga: pak1.pk3 shadows pak0.pk3",
      'scripts/a.shader:2: in the shader t/lava, cull does not take "up".',
    ]),
  );
});
