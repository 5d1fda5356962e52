import { join } from "node:path";
import { messageOf } from "../core/errors.js";
import type { CompiledMap } from "../node/compile.js";
import { DraftThread } from "../node/draft-thread.js";
import { updatePointFile } from "../node/point-file.js";
import type { ProjectFolder } from "../node/project/project-folder.js";
import { compileProjectMap } from "../node/project/project-maps.js";

interface Reporter {
  info(message: string): void;
  warn(message: string): void;
}

/** A project's maps while it is being developed: compiled when first asked for, and drafted anew when saved. */
export class LiveMaps {
  readonly #project: ProjectFolder;
  readonly #draft: boolean;
  readonly #reporter: Reporter;
  readonly #levels = new Map<string, Promise<Uint8Array>>();
  /** The maps that pages have been told of, less those that a page then failed to get. */
  readonly #offered = new Set<string>();
  readonly #thread = new DraftThread();
  readonly #closing = new AbortController();
  #drafting: Promise<unknown> = Promise.resolve();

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
      const compiling = compileProjectMap(this.#project, map, { draft: this.#draft, onCompile });
      level = compiling.then((compiled) => this.#take(map, compiled));
      this.#levels.set(map, level);
      level.catch(() => {
        this.#offered.delete(map);
        if (this.#levels.get(map) === level) this.#levels.delete(map);
      });
    }
    return level;
  }

  /** Drafts a map as it is now. On a failure it rejects, and the last good build stays. */
  redraft(map: string): Promise<void> {
    const { assets } = this.#project;
    const drafted = this.#drafting.then(async () => {
      this.#closing.signal.throwIfAborted();
      const compiled = await this.#thread.compile({ map: join(assets, map), assets: [assets] }, this.#closing.signal);
      this.#levels.set(map, Promise.resolve(await this.#take(map, compiled)));
    });
    this.#drafting = drafted.catch(() => {});
    return drafted;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#thread.close();
  }

  async #take(map: string, { bytes, warnings, pointFile }: CompiledMap): Promise<Uint8Array> {
    for (const { message } of warnings) this.#reporter.warn(message);
    const advice = await updatePointFile(join(this.#project.assets, map), pointFile).catch(messageOf);
    if (advice) this.#reporter.warn(advice);
    return bytes;
  }
}
