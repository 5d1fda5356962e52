import { describe, expect, it } from "vitest";
import { loadLevel } from "../../src/quake3/level/load-level.js";
import { openFiles } from "../../src/node/open-files.js";
import { createJob } from "../support/compile.js";
import { openArenaFolder } from "../support/real-data.js";
import { compileUnlit, drawnShares, findHiddenPairs } from "../support/visibility.js";

/** bench/compile/visibility.ts tries all thirteen. */
const MAPS = ["oacmpdm1", "oacmpdm2", "oacmpdm3", "oacmpdm5", "oacmpdm8", "oacmpctf1"];

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

describe("the PVS of real sources", () => {
  it.each(MAPS)("%s hides no clear line, and draws within 1.5 times of q3map2's build", async (name) => {
    using files = await openFiles([openArenaFolder()]);
    const fileName = `sources/maps/${name}.map`;
    const level = await compileUnlit(await files.text(fileName), createJob({ files, fileName }));
    const shipped = await loadLevel(files, `maps/${name}.bsp`);

    expect(level.bsp.visibility).not.toBeNull();
    expect(findHiddenPairs(level, 100_000)).toEqual([]);
    expect(sum(drawnShares(level, shipped.spawns)) / sum(drawnShares(shipped))).toBeLessThan(1.5);
  });
});
