import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { GuffError } from "../../core/errors.js";

/** Guff's own package, whether this runs from src/ or from dist/. */
export const PACKAGE_FOLDER = fileURLToPath(new URL("../../../", import.meta.url));

/** Where the parts of a game project are. All paths are absolute. */
export interface ProjectFolder {
  readonly root: string;
  readonly assets: string;
  /** The module that exports `entities`. A project need not have one. */
  readonly entities: string | undefined;
  readonly cache: string;
}

export function findProject(folder: string | URL): ProjectFolder {
  const root = resolve(folder instanceof URL ? fileURLToPath(folder) : folder);
  const assets = join(root, "assets");
  if (!existsSync(assets) || !statSync(assets).isDirectory()) {
    throw new GuffError("not-a-project", `${root} is not a game: it has no assets folder. "guff new DIR" makes one.`);
  }
  // Guff's source and its build count as two compilers, which must not keep evicting each other's levels.
  const cache = join(root, "node_modules/.cache/guff", import.meta.url.endsWith(".ts") ? "source" : "");
  return { root, assets, entities: findEntities(root), cache };
}

export function findEntities(root: string): string | undefined {
  const modules = ["entities.ts", "entities.js", "entities/index.ts", "entities/index.js"];
  return modules.map((name) => join(root, "src", name)).find((path) => existsSync(path));
}
