import type { Definition } from "../../components/definition.js";
import { checkOptions } from "../../core/checks.js";
import type { Warning } from "../../core/errors.js";
import type { Files } from "../../toolkit/files/types.js";
import { bakeCaches } from "../../world/systems/bake.js";
import { bakeCacheIn } from "../bake-cache.js";
import { openFiles } from "../open-files.js";
import { loadEntities } from "./load-entities.js";
import { findProject } from "./project-folder.js";
import { compileProjectMaps } from "./project-maps.js";

/** A game's folder, opened: its files, with the maps compiled, and its entities. */
export interface Project extends Disposable {
  /** The folder `assets`, with each `maps/NAME.map` compiled to `maps/NAME.bsp`. */
  readonly files: Files;
  /** What `src/entities.ts` exports. */
  readonly entities: readonly Definition[];
  /** What the compiler found wrong with the maps. */
  readonly warnings: readonly Warning[];
  dispose(): void;
}

/** For `openProject`. */
export interface ProjectOptions {
  /** Compiles maps without visibility, and lights them quickly. */
  draft?: boolean;
}

/** Opens a game project as its page would see it. Compiled maps are cached. */
export async function openProject(folder: string | URL = ".", options: ProjectOptions = {}): Promise<Project> {
  checkOptions(options, ["draft"], "openProject");
  const project = findProject(folder);
  const entities = await loadEntities(project);
  const { levels, warnings } = await compileProjectMaps(project, options);
  const files = await openFiles([project.assets, levels]);
  bakeCaches.set(files, bakeCacheIn(project.cache));
  const dispose = (): void => files.dispose();
  return { files, entities, warnings, dispose, [Symbol.dispose]: dispose };
}
