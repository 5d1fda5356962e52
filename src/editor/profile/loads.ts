import type { Scope } from "../../core/scope.js";
import type { Files } from "../../toolkit/files/types.js";
import { wrapMethod } from "./wrap-method.js";

const FINISHED_KEPT = 30;

export interface Load {
  readonly path: string;
  readonly began: number;
  /** Undefined while it is under way. One that failed has no `bytes`. */
  milliseconds?: number;
  bytes?: number;
}

/** Notes what a game reads until the scope ends. Gives the list of reads that are under way or recent, oldest first. */
export function watchLoads(files: Files, scope: Scope): readonly Load[] {
  const loads: Load[] = [];
  const unwrap = wrapMethod(files, "read", async (call, [path]) => {
    const load: Load = { path: String(path), began: performance.now() };
    loads.push(load);
    try {
      const bytes = (await call()) as Uint8Array;
      load.bytes = bytes.length;
      return bytes;
    } finally {
      load.milliseconds = performance.now() - load.began;
      const finished = loads.filter(({ milliseconds }) => milliseconds !== undefined);
      if (finished.length > FINISHED_KEPT) loads.splice(loads.indexOf(finished[0]), 1);
    }
  });
  scope.defer(unwrap);
  return loads;
}
