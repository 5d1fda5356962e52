import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../core/errors.js";
import { createQueue } from "../editor/queue.js";
import { buildInBackground } from "../node/background-build.js";
import { type CompileInputs, type FileChange, isOutdated, noInputs, stampOf } from "../node/compile-inputs.js";
import type { CompiledMap } from "../node/compile.js";
import { type DraftOrder, DraftThread } from "../node/draft-thread.js";
import { updatePointFile } from "../node/point-file.js";
import type { ProjectFolder } from "../node/project/project-folder.js";
import { compileProjectMap, isMapSource, takesIn } from "../node/project/project-maps.js";

interface Reporter {
  info(message: string): void;
  warn(message: string): void;
}

/** A draft that began at the first sign of a save, and is used only if the save then proves to have been whole. */
interface EarlyDraft {
  readonly map: string;
  /** The map's, from before it was read. */
  readonly stamp: Promise<string>;
  readonly inputs: CompileInputs;
  readonly compiled: Promise<CompiledMap>;
  /** The files that have changed since. */
  readonly changes: FileChange[];
}

/** A page that has just got its level needs the cores first. */
const REHEARSAL_DELAY_MILLISECONDS = 1000;
const STILL_MILLISECONDS = 4;

/** The first sign of a save often comes in mid-write, and a draft that begins then holds up the one that counts. */
async function stampOnceStill(path: string, signal: AbortSignal): Promise<string> {
  let before: string | undefined;
  let stamp = await stampOf(path);
  while (stamp !== before && !signal.aborted) {
    await sleep(STILL_MILLISECONDS);
    before = stamp;
    stamp = await stampOf(path);
  }
  return stamp;
}

/** A project's maps while it is being developed: compiled when first asked for, and when outdated, drafted and then lit. */
export class LiveMaps {
  readonly #project: ProjectFolder;
  readonly #draft: boolean;
  readonly #reporter: Reporter;
  readonly #levels = new Map<string, Promise<Uint8Array>>();
  /** What each map's last compile read, whether or not it ended well. */
  readonly #inputs = new Map<string, CompileInputs>();
  /** The maps that pages have been told of, less those that a page then failed to get. */
  readonly #offered = new Set<string>();
  readonly #thread = new DraftThread();
  /** Stops the full build that follows each map's draft. */
  readonly #lighting = new Map<string, AbortController>();
  readonly #inTurn = createQueue();
  readonly #closing = new AbortController();
  #early: EarlyDraft | undefined;
  /** Stops the drafts that nobody waits for: a rehearsal, or an early one. */
  #ahead = new AbortController();
  #rehearsed: string | undefined;

  constructor(project: ProjectFolder, draft: boolean, reporter: Reporter) {
    this.#project = project;
    this.#draft = draft;
    this.#reporter = reporter;
  }

  /** Notes the maps that a page has been told of. */
  offer(maps: readonly string[]): void {
    for (const map of maps) this.#offered.add(map);
  }

  /** False if a page must load again to get this map: it is new, or it did not compile when it was asked for. */
  isOffered(map: string): boolean {
    return this.#offered.has(map);
  }

  /** The last good build of a map. */
  level(map: string): Promise<Uint8Array> {
    let level = this.#levels.get(map);
    if (!level) {
      const onCompile = (): void => this.#reporter.info(`Compiling ${map}...`);
      const compiling = compileProjectMap(this.#project, map, this.#newInputs(map), { draft: this.#draft, onCompile });
      level = compiling.then((compiled) => this.#take(map, compiled));
      this.#levels.set(map, level);
      level.catch(() => {
        this.#offered.delete(map);
        if (this.#levels.get(map) === level) this.#levels.delete(map);
      });
    }
    return level;
  }

  /** Gets ready for saves of a map that a page is loading. */
  rehearse(map: string): void {
    if (this.#early || this.#rehearsed === map) return;
    this.#rehearsed = map;
    const signal = this.#workAhead();
    sleep(REHEARSAL_DELAY_MILLISECONDS, undefined, { signal, ref: false }).then(
      () => this.#thread.rehearse(this.#orderFor(map), signal),
      () => {},
    );
  }

  /** Hears of each change at once, so that a map's draft can run while its editor may still be writing. */
  notice(change: FileChange): void {
    const { path: map } = change;
    if (!this.#inputs.has(map)) return void this.#early?.changes.push(change);
    this.#lighting.get(map)?.abort();
    const signal = this.#workAhead();
    const order = this.#orderFor(map);
    const inputs = noInputs();
    const stamp = stampOnceStill(order.map, signal);
    const compiled = stamp.then(() => this.#thread.compile(order, inputs, signal));
    compiled.catch(() => {});
    this.#early = { map, stamp, inputs, compiled, changes: [] };
  }

  /** The maps to draft after these changes: those that were saved, and those that use a changed file. */
  async outdatedBy(changes: readonly FileChange[]): Promise<string[]> {
    // Only a finished compile says which files matter.
    await Promise.allSettled(this.#levels.values());
    const saved = changes.map(({ path }) => path).filter(isMapSource);
    const outdated = new Set(saved.filter((map) => this.#inputs.has(map) || !this.#isPrefab(map)));
    for (const [map, inputs] of this.#inputs) if (await isOutdated(inputs, changes)) outdated.add(map);
    return [...outdated];
  }

  /** Drafts a map as it is now, one at a time. On a failure it rejects, and the last good build stays. */
  async redraft(map: string): Promise<void> {
    const { signal } = this.#closing;
    signal.throwIfAborted();
    this.#lighting.get(map)?.abort();
    let compiled = await this.#takeEarlyDraft(map);
    if (!this.#early) this.#ahead.abort();
    compiled ??= await this.#thread.compile(this.#orderFor(map), this.#newInputs(map), signal);
    this.#levels.set(map, Promise.resolve(await this.#take(map, compiled)));
  }

  /** Builds a drafted map fully, in the background. False if drafts are all that is wanted, or the next one began. */
  async light(map: string): Promise<boolean> {
    if (this.#draft) return false;
    const stop = new AbortController();
    this.#lighting.set(map, stop);
    const signal = AbortSignal.any([stop.signal, this.#closing.signal]);
    const inputs = noInputs();
    try {
      const { bytes } = await this.#inTurn(() => buildInBackground({ project: this.#project, map }, inputs, signal));
      signal.throwIfAborted();
      this.#inputs.set(map, inputs);
      this.#levels.set(map, Promise.resolve(bytes));
      return true;
    } catch (error) {
      if (!signal.aborted) this.#reporter.warn(`${map} keeps its draft light. ${messageOf(error)}`);
      return false;
    }
  }

  /** Drops all that is known of a map whose file has gone. */
  forget(map: string): void {
    this.#lighting.get(map)?.abort();
    this.#levels.delete(map);
    this.#inputs.delete(map);
    if (this.#early?.map === map) this.#early = undefined;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    this.#ahead.abort();
    await this.#thread.close();
  }

  #isPrefab(map: string): boolean {
    return [...this.#inputs.values()].some((inputs) => takesIn(inputs, this.#project, map));
  }

  #newInputs(map: string): CompileInputs {
    const inputs = noInputs();
    this.#inputs.set(map, inputs);
    return inputs;
  }

  #orderFor(map: string): DraftOrder {
    const { assets } = this.#project;
    return { map: join(assets, map), assets: [assets] };
  }

  /** Stops the last work that was done ahead, and gives the signal for the next. */
  #workAhead(): AbortSignal {
    this.#ahead.abort();
    this.#ahead = new AbortController();
    if (this.#closing.signal.aborted) this.#ahead.abort();
    return this.#ahead.signal;
  }

  /** The early draft of a map, if that ended well and nothing that it read has changed. */
  async #takeEarlyDraft(map: string): Promise<CompiledMap | undefined> {
    const early = this.#early;
    if (early?.map !== map) return undefined;
    const isCurrent = async (): Promise<boolean> => (await early.stamp) === (await stampOf(this.#orderFor(map).map));
    const compiled = (await isCurrent()) ? await early.compiled.catch(() => undefined) : undefined;
    const isGood = compiled && !(await isOutdated(early.inputs, early.changes));
    if (this.#early === early) this.#early = undefined;
    if (!isGood) return undefined;
    this.#inputs.set(map, early.inputs);
    return compiled;
  }

  async #take(map: string, { bytes, warnings, pointFile }: CompiledMap): Promise<Uint8Array> {
    for (const { message } of warnings) this.#reporter.warn(message);
    const advice = await updatePointFile(join(this.#project.assets, map), pointFile).catch(messageOf);
    if (advice) this.#reporter.warn(advice);
    return bytes;
  }
}
