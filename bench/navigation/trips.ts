// Walks an entity between the spawns of OpenArena's maps, and counts the failures by cause.
// npm run bench:trips -- [MAP...] [--trips N] [--cache FOLDER] [--verbose]
import { parseArgs } from "node:util";
import { openFiles } from "guff/node";
import { bakeCacheIn } from "../../src/node/bake-cache.js";
import { bakeCaches } from "../../src/world/systems/bake.js";
import { openArenaFolder, referenceMapNames } from "../../test/support/real-data.js";
import { walkTrips } from "../../test/support/trips.js";

const TARGET = 0.85;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { trips: { type: "string", default: "10" }, cache: { type: "string" }, verbose: { type: "boolean" } },
});
using files = await openFiles([openArenaFolder()]);
if (values.cache) bakeCaches.set(files, bakeCacheIn(values.cache));

const totals = new Map<string, number>();
for (const map of positionals.length > 0 ? positionals : referenceMapNames()) {
  const before = process.cpuUsage();
  const trips = await walkTrips(files, map, Number(values.trips));
  const seconds = (process.cpuUsage(before).user / 1e6).toFixed(1);
  for (const { result } of trips) totals.set(result, (totals.get(result) ?? 0) + 1);
  const failed = trips.filter(({ result }) => result !== "arrived");
  const causes = [...new Set(failed.map(({ result }) => result))].join(", ");
  console.log(`${map.padEnd(20)} ${trips.length - failed.length} of ${trips.length}  ${seconds} s  ${causes}`);
  for (const { from, to, result, end } of values.verbose ? failed : []) {
    console.log(
      `  spawn ${from} to ${to}: ${result} at ${end
        .toArray()
        .map((value) => value.toFixed(1))
        .join(" ")}`,
    );
  }
}

const all = [...totals.values()].reduce((sum, count) => sum + count, 0);
for (const [result, count] of [...totals].sort((a, b) => b[1] - a[1])) {
  console.log(`${result.padEnd(14)} ${String(count).padStart(5)}  ${((100 * count) / all).toFixed(1)}%`);
}
if ((totals.get("arrived") ?? 0) < TARGET * all) process.exitCode = 1;
