import { on } from "node:events";
import type { Worker } from "node:worker_threads";
import type { Task } from "../quake3/compiler/job.js";
import { startWorker } from "./start-worker.js";

export interface Order {
  name: string;
  shared: unknown;
  count: number;
  /** The next piece that nobody has taken, in shared memory. */
  next: Int32Array;
}

export interface Report {
  results: [index: number, result: unknown][];
  last: boolean;
}

/** Threads that take a task's pieces as they come free. */
export class WorkerPool {
  readonly #size: number;
  readonly #signal: AbortSignal | undefined;
  readonly #threads: { worker: Worker; reports: AsyncIterator<Report[]> }[] = [];

  constructor(size: number, signal?: AbortSignal) {
    this.#size = size;
    this.#signal = signal;
  }

  /** Starts the threads before their first task would, so that they load while the geometry is built. */
  start(): this {
    while (this.#threads.length < this.#size) {
      const worker = startWorker("compile-worker.js");
      // Node warns of a leak once one signal has over ten listeners.
      const signal = this.#signal && AbortSignal.any([this.#signal]);
      this.#threads.push({ worker, reports: on(worker, "message", { signal }) });
    }
    return this;
  }

  async run<Shared, Result>(
    task: Task<Shared, Result>,
    shared: Shared,
    count: number,
    onPiece: (done: number) => void,
  ): Promise<Result[]> {
    this.start();
    const order: Order = { name: task.name, shared, count, next: new Int32Array(new SharedArrayBuffer(4)) };
    const results = Array.from<Result>({ length: count });
    let done = 0;
    const working = this.#threads.map(async ({ worker, reports }) => {
      worker.postMessage(order);
      for (let last = false; !last;) {
        const [report] = (await reports.next()).value as Report[];
        for (const [index, result] of report.results) results[index] = result as Result;
        onPiece((done += report.results.length));
        last = report.last;
      }
    });
    await Promise.all(working);
    return results;
  }

  async close(): Promise<void> {
    await Promise.all(this.#threads.map(({ worker }) => worker.terminate()));
  }
}
