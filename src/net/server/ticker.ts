/** After a longer stall the game resumes where it was, rather than rush to catch up. */
const MOST_LATE_MS = 250;

/** Calls `tick` at a steady rate, which `setInterval` cannot: it rounds 60 Hz to 62.5. Returns what stops it. */
export function startTicker(rate: number, tick: () => void): () => void {
  const period = 1000 / rate;
  let due = performance.now() + period;
  let timer = setTimeout(run, period);

  function run(): void {
    const now = performance.now();
    due = Math.max(due, now - MOST_LATE_MS) + period;
    // One tick at a time, even when behind, so that sockets are read in between.
    timer = setTimeout(run, Math.max(1, Math.ceil(due - now)));
    tick();
  }
  return () => clearTimeout(timer);
}
