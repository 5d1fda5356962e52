// 10,000 particles beside three.quarks, in one page, and decals on oa_koth1.
// Usage: npm run bench:effects -- [--check]
import { parseArgs } from "node:util";
import { openSourcePage } from "../../test/support/source-page.js";
import type { Side } from "./page.js";

const TARGETS = { timeRatio: 0.5, decalMilliseconds: 0.5, latePrograms: 0 };
/** Anything allocated takes at least 12 bytes, so an average under this is no allocation in each call. */
const TARGET_BYTES = 12;
const ROUNDS = 3;
const FRAMES = 40;
/** The fountains are full after this many. */
const FILLING_FRAMES = 125;
const SAMPLED_FRAMES = 3000;
const DECALS_A_LAP = 1000;

interface HeapNode {
  selfSize: number;
  callFrame: { url: string };
  children: HeapNode[];
}

const { values } = parseArgs({ options: { check: { type: "boolean" } } });
const bench = await openSourcePage("/bench/effects/index.html");
const { page, problems } = bench;
try {
  await page.waitForFunction(() => "effectsBench" in window, undefined, { timeout: 120_000 });
  const timeFrames = (side: Side, frames: number) =>
    page.evaluate((run) => window.effectsBench.timeFrames(run.side, run.frames), { side, frames });
  const update = () => page.evaluate((frames) => window.effectsBench.update(frames), SAMPLED_FRAMES);
  const placeDecals = () => page.evaluate(() => window.effectsBench.placeDecals(10));

  const times: Record<Side, number[]> = { guff: [], quarks: [] };
  for (const side of ["guff", "quarks"] as const) await timeFrames(side, FILLING_FRAMES);
  for (let round = 0; round < ROUNDS; round++) {
    for (const side of ["guff", "quarks"] as const) times[side].push(...(await timeFrames(side, FRAMES)));
  }
  for (let lap = 0; lap < 8; lap++) await update().then(placeDecals);
  const frameBytes = (await allocatedBytes(update)) / SAMPLED_FRAMES;
  const decalBytes = (await allocatedBytes(placeDecals)) / (10 * DECALS_A_LAP);
  const laps: number[][] = [];
  for (let round = 0; round < ROUNDS; round++) laps.push(await page.evaluate(() => window.effectsBench.timeDecals()));
  // Each counts at its best: being interrupted by another program is not its own cost.
  const decalTimes = laps[0].map((_, decal) => Math.min(...laps.map((lap) => lap[decal])));
  const triangles = await placeDecals();
  const end = await page.evaluate(() => window.effectsBench.finish());
  if (problems.length > 0) throw new Error(problems.join("\n"));

  const [guff, quarks] = [quantile(times.guff, 0.5), quantile(times.quarks, 0.5)];
  console.log(`Particles: Guff ${end.guff}, three.quarks ${end.quarks}`);
  console.log(`Main thread, median ms a frame: Guff ${guff.toFixed(3)}, three.quarks ${quarks.toFixed(3)}`);
  console.log(`A decal: ${triangles.toFixed(1)} triangles, median ${quantile(decalTimes, 0.5).toFixed(3)} ms\n`);
  report("Share of three.quarks's time", guff / quarks, TARGETS.timeRatio);
  report("The slowest decal, ms", Math.max(...decalTimes), TARGETS.decalMilliseconds);
  report("Bytes a frame", frameBytes, TARGET_BYTES);
  report("Bytes a decal", decalBytes, TARGET_BYTES);
  report("Programs compiled in play", end.latePrograms, TARGETS.latePrograms);
} finally {
  await bench.close();
}

/** What src/effects allocates, with all that it calls, garbage included. */
async function allocatedBytes(run: () => Promise<unknown>): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.startSampling", {
    samplingInterval: 256,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await run();
  const { profile } = await session.send("HeapProfiler.stopSampling");
  await session.detach();
  const sum = (node: HeapNode, isWithin: boolean): number => {
    const counts = isWithin || node.callFrame.url.includes("/src/effects/");
    return node.children.reduce((total, child) => total + sum(child, counts), counts ? node.selfSize : 0);
  };
  return sum(profile.head, false);
}

function quantile(numbers: readonly number[], share: number): number {
  return numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length * share)];
}

function report(name: string, value: number, most: number): void {
  console.log(`${name}: ${value.toFixed(3)} (at most ${most}) ${value <= most ? "met" : "MISSED"}`);
  if (!(value <= most) && values.check) process.exitCode = 1;
}
