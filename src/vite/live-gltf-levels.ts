import { join } from "node:path";
import { haveSameBytes } from "../core/bytes.js";
import { type CompileInputs, type FileChange, noInputs } from "../node/compile-inputs.js";
import { isGltfLevel } from "../node/game-files.js";
import type { LevelFiles } from "../node/gltf/level-files.js";
import type { ProjectFolder } from "../node/project/project-folder.js";

/** A project's glTF levels while it is being developed. Pages get the last export of each that loaded. */
export class LiveGltfLevels {
  readonly #assets: string;
  /** By the level's path. Undefined for one that has never loaded. */
  readonly #exports = new Map<string, Promise<LevelFiles["files"] | undefined>>();
  /** What each level's last reading looked for, whether or not it ended well. */
  readonly #inputs = new Map<string, CompileInputs>();

  constructor({ assets }: ProjectFolder) {
    this.#assets = assets;
  }

  /** The last good bytes of a level, or of a file that it names. Undefined leaves a file to the disk. */
  async file(path: string): Promise<Uint8Array | undefined> {
    // The page says what is wrong with a level that has never loaded.
    if (isGltfLevel(path) && !this.#exports.has(path))
      this.#exports.set(
        path,
        this.#read(path).catch(() => undefined),
      );
    for (const [level, reading] of this.#exports) {
      if (level !== path && !this.#isPartOf(level, path)) continue;
      const files = await reading;
      if (files && Object.hasOwn(files, path)) return files[path];
    }
    return undefined;
  }

  /** Sorts changed files into the levels to read again, and those that have nothing to do with any. */
  async sort(changes: readonly FileChange[]): Promise<{ outdated: string[]; others: FileChange[] }> {
    await Promise.all(this.#exports.values());
    const levels = [...this.#exports.keys()];
    return {
      outdated: levels.filter((level) => changes.some(({ path }) => this.#isPartOf(level, path))),
      others: changes.filter(({ path }) => !levels.some((level) => this.#isPartOf(level, path))),
    };
  }

  /** Reads a level as it is now. On a failure it rejects, and the last good export stays. */
  async reread(level: string): Promise<{ canSwap: boolean }> {
    const before = await this.#exports.get(level);
    const files = await this.#read(level);
    this.#exports.set(level, Promise.resolve(files));
    // A page holds on to the list of files, and to the images that its models share with the level.
    const isKnown = ([path, bytes]: [string, Uint8Array]): boolean =>
      before !== undefined && path in before && (/^maps\//i.test(path) || haveSameBytes(before[path], bytes));
    return { canSwap: Object.entries(files).every(isKnown) };
  }

  #isPartOf(level: string, path: string): boolean {
    return !path.endsWith(".wiring.json") && join(this.#assets, path) in (this.#inputs.get(level)?.diskFiles ?? {});
  }

  async #read(level: string): Promise<LevelFiles["files"]> {
    const inputs = noInputs();
    try {
      const { readLevelFiles } = await import("../node/gltf/level-files.js");
      const { files } = await readLevelFiles(join(this.#assets, level), {
        path: level,
        assets: [this.#assets],
        inputs,
      });
      // The editor's panel writes this one, and pages hear of that by themselves.
      return Object.fromEntries(Object.entries(files).filter(([path]) => !path.endsWith(".wiring.json")));
    } catch (error) {
      // A reading that failed early has not seen the files that the last good export still needs.
      Object.assign(inputs.diskFiles, this.#inputs.get(level)?.diskFiles);
      throw error;
    } finally {
      this.#inputs.set(level, inputs);
    }
  }
}
