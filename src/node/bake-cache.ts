import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { BakeCache } from "../world/systems/bake.js";
import { writeAtomic } from "./write-atomic.js";

/** Keeps what systems bake in a folder. */
export function bakeCacheIn(folder: string): BakeCache {
  const fileOf = (path: string): string => join(folder, "baked", encodeURIComponent(path.replace(/^baked\//, "")));
  return {
    read: (path) => readFile(fileOf(path)),
    write: (path, bytes) => writeAtomic(fileOf(path), bytes),
  };
}
