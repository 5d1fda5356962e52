// LevelView beside plain three.js, and beside another built checkout, along the same camera path.
// Usage: npm run bench:frame -- [--check] [--beside FOLDER] [--rounds N] [--first-frame] [--cached] [MAP...]
//   --first-frame  measures nothing else
//   --cached       lets the browser and the driver keep compiled programs, as on a player's second visit
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Page } from "playwright";
import { openSourcePage } from "../../test/support/source-page.js";
import { measureBytes, measureFirstFrames, measureFlights } from "./measure.js";
import type { SideOptions } from "./page.js";

const PAGE = "/bench/frame/index.html";
const MAPS = ["oa_dm1", "oa_koth1", "ctf_inyard", "oacmpctf3"];
/** The main thread's work does not depend on the picture's size, so a small one affords the whole path. */
const SMALL = { width: 64, height: 36, stride: 1 };
const LARGE = { width: 1280, height: 720, stride: 50 };
/** The first laps run before the code is optimised, and so seldom count. */
const WARM_UP_LAPS = 4;
/** The sides, in the order of every row. The last two are the other checkout's. */
const [BARE, EFFECTS, PLAIN, OTHER_BARE, OTHER_EFFECTS] = [0, 1, 2, 3, 4];
const NOISE = 1.05;

interface Goal {
  /** One for each map. */
  values: number[];
  target: { least: number } | { most: number };
  /** Whether the worst map counts, and not the geometric mean. */
  worst: boolean;
}

const { values: flags, positionals } = parseArgs({
  options: {
    check: { type: "boolean" },
    beside: { type: "string" },
    rounds: { type: "string", default: "3" },
    "first-frame": { type: "boolean" },
    cached: { type: "boolean" },
  },
  allowPositionals: true,
});
const rounds = Number(flags.rounds);
if (!Number.isInteger(rounds) || rounds < 1) throw new Error(`--rounds takes a count, not "${flags.rounds}".`);
const other = flags.beside === undefined ? undefined : resolve(flags.beside);
const sides: SideOptions[] = [{ draws: "bare" }, { draws: "effects" }, { draws: "plain" }];
if (other) sides.push({ draws: "bare", library: libraryOf(other) }, { draws: "effects", library: libraryOf(other) });
const goals = new Map<string, Goal>();

const bench = await openSourcePage(PAGE, {
  otherFolders: other ? [other] : [],
  coldPrograms: !flags.cached,
  timeout: 300_000,
});
const pages: Page[] = [];
try {
  for (const side of sides) {
    const page = pages.length === 0 ? bench.page : await bench.openAnother(PAGE);
    await page.evaluate((options) => window.frameBench.begin(options), side);
    pages.push(page);
  }
  const beside = other ? ` / the first two in ${other}` : "";
  console.log(`Figures are of LevelView without effects / with every effect / plain three.js, with none${beside}.`);
  for (const map of positionals.length > 0 ? positionals : MAPS) await measureMap(map);
  if (bench.problems.length > 0) throw new Error(bench.problems.join("\n"));
  console.log();
  for (const [name, goal] of goals) report(name, goal);
} finally {
  await bench.close();
}

function libraryOf(checkout: string): string {
  const { exports } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
  return `/@fs${join(checkout, exports["./quake3"])}`;
}

/** Each row is printed as soon as it is known: a large map takes minutes without a GPU. */
async function measureMap(map: string): Promise<void> {
  const { frames, clusterChanges, gpu } = await bench.page.evaluate((name) => window.frameBench.reset(name), map);
  console.log(`\n${map}: ${frames} frames, ${clusterChanges} changes of cluster, on ${gpu}`);
  const first = await measureFirstFrames(pages, map, rounds);
  const clock = row("first frame, ms", first, (side) => side.clock);
  row("  all images, ms", first, (side) => side.whole);
  const processor = row("  processor ms", first, (side) => side.processor);
  aim("First frame with every effect, over the peer's", clock[EFFECTS] / clock[PLAIN], { most: 1 });
  compare("First frame's processor time", processor);
  if (!flags["first-frame"]) await measureFrames(frames);

  const costs = await Promise.all(pages.map((page) => page.evaluate(() => window.frameBench.costs())));
  row("GPU memory, MB", costs, (side) => side.gpuBytes / 1e6, 1);
  compare(
    "Programs",
    row("programs", costs, (side) => side.programs),
  );
  if (flags["first-frame"]) return;
  const late = row("compiled later", costs, (side) => side.latePrograms);
  aim("Programs compiled after loading", late[BARE] + late[EFFECTS], { most: 0 }, true);
}

async function measureFrames(frames: number): Promise<void> {
  const small = await measureFlights(pages, { ...SMALL, frames, laps: WARM_UP_LAPS + rounds });
  const mainThread = row("main thread, ms", small, (side) => side.mainThread, 3);
  row("draw calls", small, (side) => side.draws, 1);
  row("triangles", small, (side) => side.triangles);
  aim("Main-thread time, times lower", mainThread[PLAIN] / mainThread[BARE], { least: 8 });
  aim("With every effect, main-thread time, times lower", mainThread[PLAIN] / mainThread[EFFECTS], { least: 3 });
  compare("Main-thread time", mainThread);

  const [bytes] = row("bytes a frame", [await measureBytes(pages[BARE])], (total) => total / frames);
  aim("Bytes a frame, on the worst map", bytes, { most: 2000 }, true);

  const large = await measureFlights(pages, { ...LARGE, frames, laps: rounds });
  const fps = row(`fps at ${LARGE.width}x${LARGE.height}`, large, (side) => 1000 / side.frame, 1);
  const processor = row("  processor ms", large, (side) => side.processor, 1);
  aim("Frames a second, times higher", fps[BARE] / fps[PLAIN], { least: 1.25 });
  compare("A frame's processor time", processor);
}

function row<Side>(name: string, results: readonly Side[], read: (side: Side) => number, digits = 0): number[] {
  const figures = results.map(read);
  console.log(`  ${name.padEnd(17)}${figures.map((figure) => figure.toFixed(digits)).join(" / ")}`);
  return figures;
}

/** A cost may be no higher than in the other checkout. */
function compare(name: string, costs: readonly number[]): void {
  if (!other) return;
  aim(`${name} without effects, over the other's`, costs[BARE] / costs[OTHER_BARE], { most: NOISE });
  aim(`${name} with every effect, over the other's`, costs[EFFECTS] / costs[OTHER_EFFECTS], { most: NOISE });
}

function aim(name: string, value: number, target: Goal["target"], worst = false): void {
  goals.set(name, { values: [...(goals.get(name)?.values ?? []), value], target, worst });
}

function report(name: string, { values, target, worst }: Goal): void {
  const geometricMean = Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
  const value = worst ? Math.max(...values) : geometricMean;
  const isMet = "least" in target ? value >= target.least : value <= target.most;
  const wanted = "least" in target ? `at least ${target.least}` : `at most ${target.most}`;
  console.log(`${name}: ${value.toFixed(2)} (target: ${wanted}) ${isMet ? "met" : "MISSED"}`);
  if (!isMet && flags.check) process.exitCode = 1;
}
