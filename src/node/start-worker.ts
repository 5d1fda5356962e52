import { Worker } from "node:worker_threads";

/** Starts a file of this folder as a thread. Whoever awaits its messages gets its failure. */
export function startWorker(file: string): Worker {
  // Threads run built code, also when the tests run this file from src/.
  const folder = import.meta.url.endsWith(".ts") ? "../../dist/node/" : "./";
  // The program's own flags, such as --input-type, may not suit a thread.
  const worker = new Worker(new URL(folder + file, import.meta.url), { execArgv: [] });
  // A failure that nobody awaits any more must not end the process.
  return worker.on("error", () => {});
}
