import type { Task } from "./job.js";

/** Runs a task on this thread. */
export function runHere<Shared, Result>(
  task: Task<Shared, Result>,
  shared: Shared,
  count: number,
  onPiece?: (done: number) => void,
): Result[] {
  const run = task.prepare(shared);
  return Array.from({ length: count }, (_, index) => {
    const result = run(index);
    onPiece?.(index + 1);
    return result;
  });
}
