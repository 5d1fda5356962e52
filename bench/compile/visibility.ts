import { basename } from "node:path";
import { loadLevel } from "../../src/quake3/level/load-level.js";
import { openFiles } from "../../src/node/open-files.js";
import { createJob } from "../../test/support/compile.js";
import { openArenaFolder } from "../../test/support/real-data.js";
import { compileUnlit, drawnShares, findHiddenPairs } from "../../test/support/visibility.js";

// tsx bench/compile/visibility.ts [--check] [--spawns] [MAP]...
// The share of each map's triangles that the PVS lets through from its spawns, beside q3map2's build of it.

const TARGET_RATIO = 1.5;
const PAIRS = 100_000;

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const percent = (share: number): string => `${(share * 100).toFixed(0)}%`;

using files = await openFiles([openArenaFolder()]);
const flags = process.argv.slice(2);
const chosen = flags.filter((flag) => !flag.startsWith("--"));
const names = chosen.length > 0 ? chosen : files.list("sources/maps", ".map").map((path) => basename(path, ".map"));

console.log("| Map | Spawns | Guff draws | q3map2 draws | Ratio | Worst spawn | Clear pairs hidden |");
console.log("|---|---|---|---|---|---|---|");
let missed = false;
for (const name of names) {
  const fileName = `sources/maps/${name}.map`;
  const level = await compileUnlit(await files.text(fileName), createJob({ files, fileName }));
  const shipped = await loadLevel(files, `maps/${name}.bsp`);
  const ours = drawnShares(level, shipped.spawns);
  const theirs = drawnShares(shipped);
  const ratios = ours.map((share, spawn) => share / theirs[spawn]);
  const ratio = mean(ours) / mean(theirs);
  const hidden = findHiddenPairs(level, PAIRS).length;
  missed ||= ratio > TARGET_RATIO || hidden > 0;

  const shares = `${percent(mean(ours))}${level.bsp.visibility ? "" : " (no PVS)"} | ${percent(mean(theirs))}`;
  const worst = Math.max(...ratios).toFixed(2);
  console.log(`| ${name} | ${ours.length} | ${shares} | ${ratio.toFixed(2)} | ${worst} | ${hidden} of ${PAIRS} |`);
  if (!flags.includes("--spawns")) continue;
  for (const [spawn, share] of ours.entries()) {
    console.log(`| | ${spawn} | ${percent(share)} | ${percent(theirs[spawn])} | ${ratios[spawn].toFixed(2)} | | |`);
  }
}
if (missed && flags.includes("--check")) process.exitCode = 1;
