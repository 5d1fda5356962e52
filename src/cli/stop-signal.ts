/** Aborts on Ctrl+C, or when the system asks the process to end. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  process.on("SIGINT", () => stop.abort());
  process.on("SIGTERM", () => stop.abort());
  return stop.signal;
}
