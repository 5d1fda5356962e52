import { parentPort } from "node:worker_threads";
import type { Task } from "../quake3/compiler/job.js";
import { TASKS as LIGHT_TASKS } from "../quake3/compiler/light/tasks.js";
import { TASKS as VIS_TASKS } from "../quake3/compiler/vis/tasks.js";
import { BURIED_TASK } from "./gltf/lightmap/buried-task.js";
import type { Order, Report } from "./worker-pool.js";

const MILLISECONDS_BETWEEN_REPORTS = 50;

const tasks = [...LIGHT_TASKS, ...VIS_TASKS, BURIED_TASK] as Task<unknown, unknown>[];

parentPort!.on("message", ({ name, shared, count, next }: Order) => {
  const run = tasks.find((task) => task.name === name)!.prepare(shared);
  const results: Report["results"] = [];
  let reportedAt = performance.now();
  for (let index = Atomics.add(next, 0, 1); index < count; index = Atomics.add(next, 0, 1)) {
    results.push([index, run(index)]);
    if (performance.now() - reportedAt < MILLISECONDS_BETWEEN_REPORTS) continue;
    parentPort!.postMessage({ results: results.splice(0), last: false } satisfies Report);
    reportedAt = performance.now();
  }
  parentPort!.postMessage({ results, last: true } satisfies Report);
});
