import { type ResourceLimits, Worker } from "node:worker_threads";

/** A file of this folder. Threads and processes run built code, also when the tests run this file from src/. */
export function builtFile(file: string): URL {
  const folder = import.meta.url.endsWith(".ts") ? "../../dist/node/" : "./";
  return new URL(folder + file, import.meta.url);
}

/** Starts a file of this folder as a thread. Whoever awaits its messages gets its failure. */
export function startWorker(file: string, resourceLimits?: ResourceLimits): Worker {
  // The program's own flags, such as --input-type, may not suit a thread.
  const worker = new Worker(builtFile(file), { execArgv: [], resourceLimits });
  // A failure that nobody awaits any more must not end the process.
  return worker.on("error", () => {});
}
