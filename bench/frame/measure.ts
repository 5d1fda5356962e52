// Measures the sides in turn, in short rounds, so that all meet the same noise. Each figure counts at its best over the
// rounds: being interrupted by the software GPU, or by another program, is not a side's own cost.
import type { CDPSession, Page } from "playwright";
import type { FrameResult, RunOptions } from "./page.js";

/** The frames of one round. */
const LEG = 100;

export interface FirstFrame {
  /** Milliseconds by the clock, and of all the browser's processes and threads together. */
  clock: number;
  processor: number;
  /** By the clock, with the images that come after the first frame. `processor` counts those too. */
  whole: number;
}

/** Each figure's mean along the path. `processor` is as for a first frame. */
export type Flight = FrameResult & { processor: number };

interface HeapNode {
  selfSize: number;
  children: HeapNode[];
}

/** Loads a map on each page, which keeps the last load. */
export async function measureFirstFrames(pages: readonly Page[], map: string, rounds: number): Promise<FirstFrame[]> {
  const best = pages.map(() => ({ clock: Infinity, processor: Infinity, whole: Infinity }));
  for (let round = 0; round < rounds; round++) {
    for (const side of inTurn(pages, round)) {
      await pages[side].evaluate((name) => window.frameBench.reset(name), map);
      const [{ clock, whole }, processor] = await withProcessorTime(pages[side], (page) =>
        page.evaluate(() => window.frameBench.load()),
      );
      best[side] = {
        clock: Math.min(best[side].clock, clock),
        processor: Math.min(best[side].processor, processor),
        whole: Math.min(best[side].whole, whole),
      };
    }
  }
  return best;
}

export async function measureFlights(
  pages: readonly Page[],
  { laps, frames, ...size }: Omit<RunOptions, "start" | "end"> & { laps: number; frames: number },
): Promise<Flight[]> {
  // By side, leg and lap.
  const runs = pages.map((): [FrameResult[], number][][] => []);
  for (let lap = 0; lap < laps; lap++) {
    for (let leg = 0; leg * LEG < frames; leg++) {
      const options = { ...size, start: leg * LEG, end: Math.min((leg + 1) * LEG, frames) };
      for (const side of inTurn(pages, lap + leg)) {
        const run = await withProcessorTime(pages[side], (page) =>
          page.evaluate((given) => window.frameBench.run(given), options),
        );
        (runs[side][leg] ??= []).push(run);
      }
    }
  }
  return runs.map((legs) => {
    const best = (figure: keyof FrameResult): number[] =>
      legs.flatMap((leg) => leg[0][0].map((_, frame) => Math.min(...leg.map(([results]) => results[frame][figure]))));
    const count = best("frame").length;
    const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / count;
    return {
      mainThread: mean(best("mainThread")),
      frame: mean(best("frame")),
      draws: mean(best("draws")),
      triangles: mean(best("triangles")),
      processor: mean(legs.map((leg) => Math.min(...leg.map(([, processor]) => processor)))),
    };
  });
}

/** All that one lap allocates on the JavaScript heap, three.js's share and garbage included. */
export async function measureBytes(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.startSampling", {
    samplingInterval: 256,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await page.evaluate(() => window.frameBench.runUntimed());
  const { profile } = await session.send("HeapProfiler.stopSampling");
  await session.detach();
  const sum = (node: HeapNode): number => node.children.reduce((total, child) => total + sum(child), node.selfSize);
  return sum(profile.head);
}

function inTurn(pages: readonly Page[], round: number): number[] {
  return pages.map((_, index) => (index + round) % pages.length);
}

/** The clock counts what else the machine runs. This does not. */
async function withProcessorTime<T>(page: Page, work: (page: Page) => Promise<T>): Promise<[T, number]> {
  const session = await page.context().browser()!.newBrowserCDPSession();
  const before = await processorTime(session);
  const result = await work(page);
  const after = await processorTime(session);
  await session.detach();
  return [result, after - before];
}

async function processorTime(session: CDPSession): Promise<number> {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime * 1000, 0);
}
