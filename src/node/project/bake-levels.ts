import type { Definition } from "../../components/definition.js";
import { partsOf } from "../../game/worlds.js";
import type { Files } from "../../toolkit/files/types.js";
import { prepareLevel } from "../../world/build-world.js";
import { bakeCaches } from "../../world/systems/bake.js";
import { bakeCacheIn } from "../bake-cache.js";
import type { ProjectFolder } from "./project-folder.js";

interface Baking {
  /** No level has been prepared through them yet. */
  readonly files: Files;
  readonly entities: readonly Definition[];
  /** Those that are levels in `maps/` are baked. */
  readonly paths: readonly string[];
}

/** Lets a game's systems prepare each level, and gives the files that they bake, by path. */
export async function bakeLevels(
  project: ProjectFolder,
  { files, entities, paths }: Baking,
): Promise<Record<string, Uint8Array>> {
  const baked: Record<string, Uint8Array> = {};
  const cache = bakeCacheIn(project.cache);
  bakeCaches.set(files, {
    async read(path) {
      const bytes = await cache.read(path);
      if (bytes) baked[path] = bytes;
      return bytes;
    },
    write: (path, bytes) => cache.write(path, (baked[path] = bytes)),
  });
  const parts = partsOf({ entities });
  if (![...parts.systems.keys()].some((system) => system.prepare !== undefined)) return baked;
  const extensions = parts.levelKinds.flatMap((kind) => kind.extensions);
  for (const path of paths) {
    if (path.startsWith("maps/") && extensions.some((extension) => path.endsWith(extension)))
      await prepareLevel(files, path, parts);
  }
  return baked;
}
