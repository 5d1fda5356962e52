import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../core/errors.js";
import { buildInBackground } from "./background-build.js";
import { changesBetween, isOutdated, noInputs, stampOf, stampSource } from "./compile-inputs.js";
import { type CompiledMap, compileMap, type CompileOptions } from "./compile.js";
import type { DraftStatus } from "./draft-status.js";
import { DraftThread } from "./draft-thread.js";
import { isGltf, isPrivate } from "./game-files.js";
import { gameFoldersOf, levelPathInGame } from "./game-folder.js";
import { updatePointFile } from "./point-file.js";

// Polling sees what change events miss: a file replaced by a rename, a link's target, a shared or mounted disk.
const POLL_MILLISECONDS = 25;
/** The editor may be in mid-save, so a build counts only if the file then stays the same for this long. */
const SETTLE_MILLISECONDS = 60;
const ASSET_POLL_MILLISECONDS = 400;
/** Large folders are polled less often, so that polling takes at most this share of the time. */
const ASSET_POLL_SHARE = 0.05;

/** A `.map` that is compiled quickly and then fully, or a glTF level that is checked, and kept in memory. */
export class Draft {
  /** A source that holds the last good build. */
  readonly files: Record<string, Uint8Array> = {};
  readonly #map: string;
  readonly #assets: readonly string[];
  readonly #thread = new DraftThread();
  #status: DraftStatus;
  #wrotePointFile = false;
  #inputs = noInputs();
  #building = Promise.resolve();
  /** How often a file that the compiler uses has changed. */
  #assetChanges = 0;
  #filesVersion = randomUUID();

  constructor({ map, assets }: { map: string; assets: readonly string[] }) {
    this.#map = map;
    this.#assets = assets;
    this.#status = { path: levelPathInGame(map), compiling: true, warnings: [] };
  }

  get status(): DraftStatus {
    return { ...this.#status, filesVersion: this.#filesVersion };
  }

  /** Builds the map as it is now. On a failure it rejects, and keeps the last good build. */
  async compile({ onProgress }: Pick<CompileOptions, "onProgress"> = {}): Promise<void> {
    if (isGltf(this.#map)) return this.#takeExport();
    await this.#take(await compileMap(this.#map, { onProgress, assets: this.#assets, draft: true }));
  }

  async #takeExport(signal?: AbortSignal): Promise<void> {
    const { readLevelFiles } = await import("./gltf/level-files.js");
    const assets = [...gameFoldersOf(this.#map), ...this.#assets];
    const { files, warnings } = await readLevelFiles(this.#map, {
      path: this.#status.path,
      assets,
      inputs: this.#inputs,
    });
    signal?.throwIfAborted();
    this.#publish(
      files,
      warnings.map(({ message }) => message),
    );
  }

  async #take(compiled: CompiledMap, signal?: AbortSignal): Promise<void> {
    const warnings = compiled.warnings.map(({ message }) => message);
    const advice = await this.#updatePointFile(compiled.pointFile).catch(messageOf);
    if (advice) warnings.push(advice);
    signal?.throwIfAborted();
    this.#publish({ [this.#status.path]: compiled.bytes }, warnings);
  }

  #publish(files: Record<string, Uint8Array>, warnings: readonly string[]): void {
    for (const path of Object.keys(this.files)) delete this.files[path];
    Object.assign(this.files, files);
    this.#status = { path: this.#status.path, version: randomUUID(), compiling: false, warnings };
  }

  /** Builds now, and after each save of the map or a file that it uses. A save cuts short the build before it. */
  async watch({ signal, onBuilt }: { signal: AbortSignal; onBuilt: (status: DraftStatus) => void }): Promise<void> {
    let stop = new AbortController();
    const watchingAssets = this.#watchAssets(signal);
    let seen: string | undefined;
    while (!signal.aborted) {
      const stamp = `${await stampOf(this.#map)} ${this.#assetChanges}`;
      if (stamp !== seen) {
        stop.abort();
        await this.#building;
        stop = new AbortController();
        this.#building = this.#rebuild(stop.signal, onBuilt);
        seen = stamp;
      }
      await sleep(POLL_MILLISECONDS);
    }
    stop.abort();
    await Promise.all([this.#building, watchingAssets, this.#thread.close()]);
  }

  async #watchAssets(signal: AbortSignal): Promise<void> {
    let known: Map<string, string>[] | undefined;
    while (!signal.aborted) {
      const started = performance.now();
      const sources = [...gameFoldersOf(this.#map), ...this.#assets];
      const stamps = await Promise.all(sources.map((source) => stampSource(source).catch(() => new Map())));
      const pause = Math.max(ASSET_POLL_MILLISECONDS, (performance.now() - started) / ASSET_POLL_SHARE);
      const before = known ?? stamps;
      known = stamps;
      // Only a finished build says which files matter.
      await this.#building;
      const changes = stamps.flatMap((now, index) => changesBetween(before[index] ?? new Map(), now));
      if (changes.some(({ path }) => !isPrivate(path))) this.#filesVersion = randomUUID();
      if (await isOutdated(this.#inputs, changes)) this.#assetChanges++;
      await sleep(pause, undefined, { signal }).catch(() => {});
    }
  }

  async #rebuild(signal: AbortSignal, onBuilt: (status: DraftStatus) => void): Promise<void> {
    this.#status = { ...this.#status, compiling: true };
    this.#inputs = noInputs();
    const settling = sleep(SETTLE_MILLISECONDS + POLL_MILLISECONDS);
    try {
      if (isGltf(this.#map)) {
        await settling;
        await this.#takeExport(signal);
      } else {
        const order = { map: this.#map, assets: this.#assets };
        const compiled = await this.#thread.compile(order, this.#inputs, signal).finally(() => settling);
        signal.throwIfAborted();
        await this.#take(compiled, signal);
      }
    } catch (error) {
      if (signal.aborted) return;
      this.#status = { ...this.#status, compiling: false, error: messageOf(error) };
    }
    onBuilt(this.#status);
    if (!isGltf(this.#map) && this.#status.error === undefined) void this.#light(signal);
  }

  async #light(signal: AbortSignal): Promise<void> {
    const inputs = noInputs();
    try {
      const { bytes } = await buildInBackground({ map: this.#map, assets: this.#assets }, inputs, signal);
      signal.throwIfAborted();
      this.#inputs = inputs;
      this.files[this.#status.path] = bytes;
      this.#status = { ...this.#status, isLit: true };
    } catch (error) {
      const warnings = [...this.#status.warnings, `The level keeps its draft light. ${messageOf(error)}`];
      if (!signal.aborted) this.#status = { ...this.#status, warnings };
    }
  }

  /** Leaves alone a file that another tool wrote. */
  async #updatePointFile(text: string | undefined): Promise<string | undefined> {
    if (text === undefined && !this.#wrotePointFile) return undefined;
    const advice = await updatePointFile(this.#map, text);
    this.#wrotePointFile = text !== undefined;
    return advice;
  }
}
