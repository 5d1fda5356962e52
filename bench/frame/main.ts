// LevelView beside plain three.js, in one page, along the same camera path.
// Usage: npm run bench:frame -- [--check] [MAP...]
import { parseArgs } from "node:util";
import type { Page } from "playwright";
import { openSourcePage } from "../../test/support/source-page.js";
import type { FrameResult, RunOptions, Side } from "./page.js";

const MAPS = ["oa_dm1", "oa_koth1", "ctf_inyard", "oacmpctf3"];
const TARGETS = { mainThreadRatio: 8, fpsRatio: 1.25, bytesPerFrame: 2000, effectsRatio: 3, latePrograms: 0 };
const SIDES: readonly Side[] = ["guff", "effects", "plain"];
const ROUNDS = 3;
/** The main thread's work does not depend on the picture's size, so a small one affords the whole path. */
const SMALL = { width: 64, height: 36, stride: 1 };
const LARGE = { width: 1280, height: 720, stride: 30 };
/** Laps before measuring, so that all sides run as optimised code. The plain side makes far more calls a lap. */
const WARM_UP_LAPS = { guff: 4, effects: 4, plain: 1 };

interface HeapNode {
  selfSize: number;
  children: HeapNode[];
}

const { values, positionals } = parseArgs({ options: { check: { type: "boolean" } }, allowPositionals: true });
const bench = await openSourcePage("/bench/frame/index.html");
try {
  console.log(await bench.page.evaluate(() => window.frameBench.gpu()));
  console.log(
    "Figures are of LevelView without effects / LevelView with every effect / plain three.js, which has none.",
  );
  console.log(`Frames a second are at ${LARGE.width}x${LARGE.height}.`);
  const results = [];
  for (const map of positionals.length > 0 ? positionals : MAPS) results.push(await measureMap(bench.page, map));
  if (bench.problems.length > 0) throw new Error(bench.problems.join("\n"));

  const mainThread = geometricMean(results.map((result) => result.mainThreadRatio));
  const fps = geometricMean(results.map((result) => result.fpsRatio));
  const bytes = Math.max(...results.map((result) => result.bytesPerFrame));
  const effects = geometricMean(results.map((result) => result.effectsRatio));
  const late = results.reduce((sum, result) => sum + result.latePrograms, 0);
  console.log();
  report("Main-thread time, times lower", mainThread, TARGETS.mainThreadRatio, mainThread >= TARGETS.mainThreadRatio);
  report("Frames a second, times higher", fps, TARGETS.fpsRatio, fps >= TARGETS.fpsRatio);
  report("Bytes a frame, on the worst map", bytes, TARGETS.bytesPerFrame, bytes < TARGETS.bytesPerFrame);
  report(
    "With every effect, main-thread time, times lower",
    effects,
    TARGETS.effectsRatio,
    effects >= TARGETS.effectsRatio,
  );
  report("Programs compiled after loading", late, TARGETS.latePrograms, late === TARGETS.latePrograms);
} finally {
  await bench.close();
}

async function measureMap(page: Page, map: string): Promise<typeof TARGETS> {
  const { frames, clusterChanges } = await page.evaluate((name) => window.frameBench.load(name), map);
  for (const side of SIDES) {
    for (let lap = 0; lap < WARM_UP_LAPS[side]; lap++)
      await page.evaluate((s) => window.frameBench.runUntimed(s), side);
  }
  const small = await interleave(page, SMALL);
  const bytesPerFrame = (await allocatedBytes(page)) / frames;
  const large = await interleave(page, LARGE);
  const costs = await page.evaluate(() => ({
    guff: window.frameBench.costs("guff"),
    effects: window.frameBench.costs("effects"),
    plain: window.frameBench.costs("plain"),
  }));
  const mainThreadRatio = small("plain", "mainThread") / small("guff", "mainThread");
  const effectsRatio = small("plain", "mainThread") / small("effects", "mainThread");
  const fpsRatio = large("plain", "frame") / large("guff", "frame");

  const row = (read: (side: Side) => number, digits = 0) => SIDES.map((side) => read(side).toFixed(digits)).join(" / ");
  console.log(`
${map}: ${frames} frames, ${clusterChanges} changes of cluster
  main thread, ms  ${row((side) => small(side, "mainThread"), 3)}  (${mainThreadRatio.toFixed(1)}x, ${effectsRatio.toFixed(1)}x)
  frames a second  ${row((side) => 1000 / large(side, "frame"), 1)}  (${fpsRatio.toFixed(2)}x without effects)
  draw calls       ${row((side) => small(side, "draws"), 1)}
  triangles        ${row((side) => small(side, "triangles"))}
  GPU memory, MB   ${row((side) => costs[side].gpuBytes / 1e6, 1)}
  first frame, ms  ${row((side) => costs[side].firstFrame)}
  programs         ${row((side) => costs[side].programs)}
  compiled later   ${row((side) => costs[side].latePrograms)}
  bytes a frame    ${bytesPerFrame.toFixed(0)} without effects`);
  const latePrograms = costs.guff.latePrograms + costs.effects.latePrograms;
  return { mainThreadRatio, fpsRatio, bytesPerFrame, effectsRatio, latePrograms };
}

/**
 * Runs the sides in turn, and returns a reader of each figure's mean along the path. Each frame counts at its best over
 * the rounds: being interrupted by the software GPU, or by another program, is not a side's own cost.
 */
async function interleave(page: Page, size: Omit<RunOptions, "side">) {
  const runs: Record<Side, FrameResult[][]> = { guff: [], effects: [], plain: [] };
  for (let round = 0; round < ROUNDS; round++) {
    const order = [...SIDES.slice(round), ...SIDES.slice(0, round)];
    for (const side of order) {
      runs[side].push(await page.evaluate((options) => window.frameBench.run(options), { ...size, side }));
    }
  }
  return (side: Side, figure: keyof FrameResult): number => {
    const best = runs[side][0].map((_, frame) => Math.min(...runs[side].map((run) => run[frame][figure])));
    return best.reduce((sum, value) => sum + value) / best.length;
  };
}

/** All that one lap of LevelView allocates on the JavaScript heap, three.js's share and garbage included. */
async function allocatedBytes(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.startSampling", {
    samplingInterval: 256,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await page.evaluate(() => window.frameBench.runUntimed("guff"));
  const { profile } = await session.send("HeapProfiler.stopSampling");
  await session.detach();
  const sum = (node: HeapNode): number => node.children.reduce((total, child) => total + sum(child), node.selfSize);
  return sum(profile.head);
}

function geometricMean(numbers: readonly number[]): number {
  return Math.exp(numbers.reduce((sum, number) => sum + Math.log(number), 0) / numbers.length);
}

function report(name: string, value: number, target: number, met: boolean): void {
  console.log(`${name}: ${value.toFixed(2)} (target ${target}) ${met ? "met" : "MISSED"}`);
  if (!met && values.check) process.exitCode = 1;
}
