// Which files of a folder `guff play` and `guff serve` offer. A map may lie anywhere, even in a home folder, so a file
// must earn its place: by its kind and folder, or because a level names it.

import { basename } from "node:path";
import type { FileSource } from "../toolkit/files/types.js";
import { normalizePath } from "../toolkit/files/paths.js";
import { isGltfLevel, isMedia, isMountedPk3, isPrivate, leadsToPrivate, listLevels } from "./game-files.js";
import { listFolderWithLinks } from "./list-folder.js";
import { openFiles } from "./open-files.js";
import { findNamedFiles, namesInLevel } from "./used-files.js";

const LEVEL_PART = /\.(bsp|wiring\.json)$|^scripts\/[^/]+\.shader$/i;
/** The stock entities and the player's menu name what is in these, though no level does. */
const NAMED_BY_GUFF = /^(models\/.*(?<!\.bin)|sound\/.*|levelshots\/.*)$/i;
const TEXTURE_FOLDER = /^(textures|env|gfx|sprites)\//i;

/** Picks the game's files from the folders among a server's sources. */
export class ServedFiles {
  readonly #sources: readonly FileSource[];
  /** What the levels in archives name. They may be many, and do not change. */
  readonly #namesInPackedLevels = new Map<string, string[]>();

  constructor(sources: readonly FileSource[]) {
    this.#sources = sources;
  }

  /** The paths to offer from one of the sources. */
  async list(folder: string): Promise<string[]> {
    const sure: string[] = [];
    const ifNamed: string[] = [];
    for (const file of await listFolderWithLinks(folder)) {
      const { path, target } = file;
      if (
        !isGameKind(path) ||
        leadsToPrivate(file) ||
        (target !== undefined && !isGameKind(nameOfTarget(target, path)))
      )
        continue;
      // A link may lead to a folder that holds more than textures.
      const isInPlace = NAMED_BY_GUFF.test(path) || (TEXTURE_FOLDER.test(path) && target === undefined);
      (isMedia(path) && !isInPlace ? ifNamed : sure).push(path);
    }
    const named = ifNamed.length > 0 ? await this.#namedByLevels() : undefined;
    return [
      ...sure,
      ...ifNamed.filter((path) => named?.has(normalizePath(path)) || /\/lm_\d+\.\w+$/i.test(path)),
    ].sort();
  }

  async #namedByLevels(): Promise<ReadonlySet<string>> {
    using files = await openFiles(this.#sources);
    const names: string[][] = [];
    for (const path of listLevels(files)) {
      if (isGltfLevel(path)) {
        // What it names is found as a model's is.
        names.push([path]);
        continue;
      }
      const [origin] = files.origins(path);
      const key = `${origin}\0${path}`;
      // The page reports a damaged level.
      const found =
        this.#namesInPackedLevels.get(key) ??
        (await files
          .read(path)
          .then((bytes) => namesInLevel(bytes, path))
          .catch(() => []));
      if (/\.(pk3|zip)$/i.test(origin)) this.#namesInPackedLevels.set(key, found);
      names.push(found);
    }
    // A word in a level's message is no reason to offer a photograph of that name.
    return await findNamedFiles(
      files,
      names.flat().filter((name) => /\/|\.\w/.test(name)),
    );
  }
}

function isGameKind(path: string): boolean {
  return !isPrivate(path) && (isMedia(path) || LEVEL_PART.test(path) || isMountedPk3(path));
}

/** The path that a link would have if it bore its target's name. */
function nameOfTarget(target: string, path: string): string {
  return path.replace(/[^/]*$/, () => basename(target));
}
