import { openFiles } from "guff/node";
import { afterAll, expect, test } from "vitest";
import { openArenaFolder } from "../support/real-data.js";
import { walkTrips } from "../support/trips.js";

const files = await openFiles([openArenaFolder()]);
afterAll(() => files.dispose());

// `npm run bench:trips` walks all 85 maps.
test.each(["oa_dm1", "oa_dm4", "slimefac", "czest1dm", "oa_koth1"])(
  "an entity walks between the spawns of %s",
  async (map) => {
    const results = (await walkTrips(files, map, 8)).map(({ result }) => result);
    expect(results.length).toBeGreaterThan(4);
    expect(results).toEqual(results.map(() => "arrived"));
  },
);
