import type { Warning } from "../../core/errors.js";
import type { Files } from "../../toolkit/files/types.js";

/** Work that splits into independent pieces. A piece's result depends only on `shared` and its index. */
export interface Task<Shared, Result> {
  /** How a worker thread finds the task. */
  readonly name: string;
  /** Runs once on each thread. `shared` is a structured clone there, so large arrays should be shared memory. */
  prepare(shared: Shared): (index: number) => Result;
}

/** What every stage of one compilation is handed. */
export interface Job {
  /** The `.map` file, for messages. */
  readonly fileName: string;
  /** Textures, shader scripts and models. */
  readonly files: Files;
  /** Reads a file that the map names by a path on its author's disk. Absent for a map that is not on a disk. */
  readonly readNearMap?: (path: string) => Promise<Uint8Array | undefined>;
  readonly draft: boolean;
  warn(warning: Warning): void;
  /** Runs `count` pieces of a task on all threads, under a progress bar called `stage`. The results are in order. */
  run<Shared, Result>(task: Task<Shared, Result>, shared: Shared, count: number, stage: string): Promise<Result[]>;
}
