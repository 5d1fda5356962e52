import { readFile, stat } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { checkOptions } from "../core/checks.js";
import { GuffError, type Warning } from "../core/errors.js";
import { Scope } from "../core/scope.js";
import { decodeText } from "../core/text.js";
import type { DraftMemory } from "../quake3/compiler/draft-memory.js";
import type { Job } from "../quake3/compiler/job.js";
import { runHere } from "../quake3/compiler/run-here.js";
import { writeBsp } from "../quake3/formats/write-bsp.js";
import { checkTextSize } from "../toolkit/files/layer.js";
import type { Files, FileSource } from "../toolkit/files/types.js";
import { type CompileInputs, noInputs, recordInputs } from "./compile-inputs.js";
import { diskError } from "./disk-file.js";
import { gameFoldersOf } from "./game-folder.js";
import { readNearMap } from "./near-map.js";
import { openFiles } from "./open-files.js";
import { WorkerPool } from "./worker-pool.js";

/** What `compileMap` takes. */
export interface CompileOptions {
  /** Textures, scripts and models: sources that are mounted over the map's own game folder, or open files. */
  assets?: Files | readonly FileSource[];
  /** Skips visibility, and lights quickly. */
  draft?: boolean;
  /** Default: one for each core, up to 8. The result is the same for any number. */
  threads?: number;
  /** `fraction` is of the stage named, and starts again with each. */
  onProgress?: (fraction: number, stage: string) => void;
  /** Stops the work, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** A compiled map's bytes, and what the compiler has to say of it. */
export interface CompiledMap {
  /** An IBSP 46 file. */
  bytes: Uint8Array;
  warnings: Warning[];
  /** If the level leaks: the text of a `.lin` file, which editors show as a line to the hole. */
  pointFile: string | undefined;
}

// Each thread holds its own copy of some tables.
export const MOST_THREADS_BY_DEFAULT = 8;
// In characters: about 1,000 brushes. Such a draft is done before a new thread has warmed up.
export const LONGEST_QUICK_DRAFT = 400_000;

/** Compiles a `.map` file, or the text of one, to a lit `.bsp`. It writes nothing. */
export async function compileMap(
  map: string | { name: string; text: string },
  options: CompileOptions = {},
): Promise<CompiledMap> {
  checkOptions(options, ["assets", "draft", "threads", "onProgress", "signal"], "compileMap");
  return compileAndRecord(map, options, noInputs());
}

/**
 * As `compileMap`, and notes in `inputs` each file but the map that it reads or looks for, even if it then fails.
 * Whatever is asked of the disk itself, and not of `job.files`, must be noted with `recordDiskFile`.
 */
export async function compileAndRecord(
  map: string | { name: string; text: string },
  options: CompileOptions & { memory?: DraftMemory },
  inputs: CompileInputs,
): Promise<CompiledMap> {
  const { assets = [], draft = false, signal } = options;
  const { threads = usualThreads() } = options;
  if (!Number.isInteger(threads) || threads < 1) {
    throw new GuffError("bad-argument", `threads must be a whole number from 1, not ${String(threads)}.`);
  }
  if (typeof map !== "string" && (typeof map?.name !== "string" || typeof map.text !== "string")) {
    throw new GuffError("bad-argument", "compileMap takes the path of a .map file, or { name, text }.");
  }
  if (!Array.isArray(assets) && typeof (assets as Files | null)?.read !== "function") {
    throw new GuffError("bad-argument", 'assets must be a list of sources, such as ["art"], or open files.');
  }
  signal?.throwIfAborted();
  const { name, text } = typeof map === "string" ? { name: map, text: await readMapText(map) } : map;

  using scope = new Scope();
  const own = typeof map === "string" ? gameFoldersOf(map) : [];
  const files = "read" in assets ? assets : scope.own(await openFiles([...own, ...assets]));
  const isQuick = draft && text.length < LONGEST_QUICK_DRAFT;
  const pool = threads > 1 && !isQuick ? new WorkerPool(threads, signal) : undefined;
  // A draft that remembers the last one seldom has work for other threads.
  if (!options.memory) pool?.start();
  const warnings: Warning[] = [];

  const job: Job = {
    fileName: name,
    files: recordInputs(files, inputs),
    readNearMap: typeof map === "string" ? (path) => readNearMap(map, path, inputs) : undefined,
    draft,
    warn: (warning) => warnings.push(warning),
    run: taskRunner(pool, options),
  };

  try {
    // The compiler loads only now, since most programs that import `guff/node` find their maps in the cache.
    const { compileText } = await import("../quake3/compiler/compile-map.js");
    const { bsp, leak } = await compileText(text, job, draft ? options.memory : undefined);
    const pointFile = leak?.map((point) => `${point.map((value) => value.toFixed(3)).join(" ")}\n`).join("");
    return { bytes: writeBsp(bsp), warnings, pointFile };
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    await pool?.close();
  }
}

export function usualThreads(): number {
  return Math.min(availableParallelism(), MOST_THREADS_BY_DEFAULT);
}

/** Runs tasks on a pool's threads, or without one on this thread. */
export function taskRunner(pool: WorkerPool | undefined, { onProgress, signal }: CompileOptions): Job["run"] {
  return async (task, shared, count, stage) => {
    const onPiece = (done: number): void => {
      signal?.throwIfAborted();
      onProgress?.(count > 0 ? done / count : 1, stage);
    };
    onPiece(0);
    return pool ? pool.run(task, shared, count, onPiece) : runHere(task, shared, count, onPiece);
  };
}

async function readMapText(path: string): Promise<string> {
  try {
    checkTextSize((await stat(path)).size, path);
    return decodeText(await readFile(path), path);
  } catch (cause) {
    throw diskError(path, cause);
  }
}
