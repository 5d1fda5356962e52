import { getHeapStatistics } from "node:v8";

/** Anything allocated takes at least 12 bytes, so an average under this is the cost of measuring. */
export const TARGET_BYTES = 0.5;
const ROUNDS = 200;
const ROUND_MILLISECONDS = 2;

/** Runs a batch of calls, and returns how many. */
export type Batch = () => number;

/** Calls a second for each batch: the best of many short rounds, taken in turn so that all meet the same noise. */
export function measureRates(batches: Batch[]): number[] {
  const best = batches.map(() => 0);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, batch] of batches.entries()) {
      const start = performance.now();
      let calls = 0;
      while (performance.now() - start < ROUND_MILLISECONDS) calls += batch();
      best[index] = Math.max(best[index], (calls * 1000) / (performance.now() - start));
    }
  }
  return best;
}

/** Bytes a call: the median of runs that are too short to fill the young generation and start a collection. */
export function measureBytes(batch: Batch): number {
  const runs = Array.from({ length: 5 }, () => {
    globalThis.gc?.({ type: "minor" });
    const before = getHeapStatistics().used_heap_size;
    let calls = 0;
    while (calls < 4000) calls += batch();
    return (getHeapStatistics().used_heap_size - before) / calls;
  });
  return runs.sort((a, b) => a - b)[2];
}
