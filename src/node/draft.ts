import { randomUUID } from "node:crypto";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../core/errors.js";
import type { FileSource } from "../toolkit/files/types.js";
import { type CompiledMap, compileMap, type CompileOptions } from "./compile.js";
import type { DraftStatus } from "./draft-status.js";
import { DraftThread } from "./draft-thread.js";
import { updatePointFile } from "./point-file.js";

// Polling sees what change events miss: a file replaced by a rename, a link's target, a shared or mounted disk.
const POLL_MILLISECONDS = 60;

/** A `.map`, compiled quickly and kept in memory. */
export class Draft {
  /** A source that holds the last good build. */
  readonly files: Record<string, Uint8Array> = {};
  readonly #map: string;
  readonly #assets: readonly FileSource[];
  readonly #thread = new DraftThread();
  #status: DraftStatus;
  #wrotePointFile = false;

  constructor({ map, assets }: { map: string; assets: readonly FileSource[] }) {
    this.#map = map;
    this.#assets = assets;
    this.#status = { path: `maps/${basename(map).replace(/\.map$/i, ".bsp")}`, compiling: true, warnings: [] };
  }

  get status(): DraftStatus {
    return this.#status;
  }

  /** Builds the map as it is now. On a failure it rejects, and keeps the last good build. */
  async compile({ onProgress }: Pick<CompileOptions, "onProgress"> = {}): Promise<void> {
    await this.#take(await compileMap(this.#map, { onProgress, assets: this.#assets, draft: true }));
  }

  async #take(compiled: CompiledMap, signal?: AbortSignal): Promise<void> {
    const warnings = compiled.warnings.map(({ message }) => message);
    const advice = await this.#updatePointFile(compiled.pointFile).catch(messageOf);
    if (advice) warnings.push(advice);
    signal?.throwIfAborted();

    const { path } = this.#status;
    this.files[path] = compiled.bytes;
    this.#status = { path, version: randomUUID(), compiling: false, warnings };
  }

  /** Builds now and after each save, until the signal stops it. A save cuts short the build before it. */
  async watch({ signal, onBuilt }: { signal: AbortSignal; onBuilt: (status: DraftStatus) => void }): Promise<void> {
    let stop = new AbortController();
    let building = Promise.resolve();
    let seen: string | undefined;
    let built: string | undefined;
    while (!signal.aborted) {
      const stamp = await stampOf(this.#map);
      if (stamp !== seen) {
        // The editor may be in mid-save, so the file must first stay the same for one poll.
        stop.abort();
        [seen, built] = [stamp, undefined];
      } else if (stamp !== built) {
        await building;
        stop = new AbortController();
        building = this.#rebuild(stop.signal, onBuilt);
        built = stamp;
      }
      await sleep(POLL_MILLISECONDS);
    }
    stop.abort();
    await building;
    await this.#thread.close();
  }

  async #rebuild(signal: AbortSignal, onBuilt: (status: DraftStatus) => void): Promise<void> {
    this.#status = { ...this.#status, compiling: true };
    try {
      await this.#take(await this.#thread.compile({ map: this.#map, assets: this.#assets }, signal), signal);
    } catch (error) {
      if (signal.aborted) return;
      this.#status = { ...this.#status, compiling: false, error: messageOf(error) };
    }
    onBuilt(this.#status);
  }

  /** Leaves alone a file that another tool wrote. */
  async #updatePointFile(text: string | undefined): Promise<string | undefined> {
    if (text === undefined && !this.#wrotePointFile) return undefined;
    const advice = await updatePointFile(this.#map, text);
    this.#wrotePointFile = text !== undefined;
    return advice;
  }
}

async function stampOf(path: string): Promise<string> {
  const info = await stat(path).catch(() => undefined);
  return info ? [info.ino, info.size, info.mtimeMs, info.ctimeMs].join() : "missing";
}
