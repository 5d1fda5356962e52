import { parentPort } from "node:worker_threads";
import type { Task } from "../quake3/compiler/job.js";
import { TASKS as LIGHT_TASKS } from "../quake3/compiler/light/tasks.js";
import { TASKS as VIS_TASKS } from "../quake3/compiler/vis/tasks.js";
import { BURIED_TASK } from "./gltf/lightmap/buried-task.js";
import type { Order, Report } from "./worker-pool.js";

const MILLISECONDS_BETWEEN_REPORTS = 50;

const tasks = [...LIGHT_TASKS, ...VIS_TASKS, BURIED_TASK] as Task<unknown, unknown>[];

parentPort!.on("message", ({ name, shared, count, next }: Order) => {
  const run = tasks.find((task) => task.name === name)!.prepare(withUnboxedNumbers(shared));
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

/**
 * A list of numbers arrives from another thread as a list of objects. Code that meets one such list then boxes the numbers
 * of every list that it is given, so all are copied into lists of plain numbers.
 */
function withUnboxedNumbers(value: unknown): unknown {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value) && value.every((item) => typeof item === "number")) return unboxed(value);
  const fields = value as Record<string, unknown>;
  for (const key of Object.keys(fields)) fields[key] = withUnboxedNumbers(fields[key]);
  return value;
}

function unboxed(numbers: readonly number[]): number[] {
  // A fraction makes it a list of floats, which whole numbers alone would not.
  const copy = [0.5];
  copy.pop();
  for (const number of numbers) copy.push(number);
  return copy;
}
