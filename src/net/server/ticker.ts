/** After a longer stall the game resumes where it was, rather than rush to catch up. */
const MOST_LATE_MS = 250;

/**
 * Calls `tick` at a steady rate, which `setInterval` cannot: it rounds 60 Hz to 62.5. Returns what stops it.
 * `nextStride` says how many ticks to run next in one go, when the last of them is due.
 */
export function startTicker(rate: number, tick: () => void, nextStride = (): number => 1): () => void {
  const period = 1000 / rate;
  let due = performance.now() + period;
  let ticksOwed = 1;
  let isStopped = false;
  let timer = setTimeout(run, period);

  function run(): void {
    due = Math.max(due, performance.now() - MOST_LATE_MS);
    for (; ticksOwed > 0 && !isStopped; ticksOwed--) tick();
    if (isStopped) return;
    ticksOwed = nextStride();
    due += ticksOwed * period;
    // One stride at a time, even when behind, so that sockets are read in between.
    timer = setTimeout(run, Math.max(1, Math.ceil(due - performance.now())));
  }

  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
