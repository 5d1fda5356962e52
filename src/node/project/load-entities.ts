import type { Definition } from "../../components/definition.js";
import { GuffError } from "../../core/errors.js";
import { type ExportsOf, importModules } from "./import-modules.js";
import type { ProjectFolder } from "./project-folder.js";

/** Runs a project's `src/entities.ts`, and gives what it exports. */
export async function loadEntities({ root, entities: file }: ProjectFolder): Promise<readonly Definition[]> {
  return file ? readEntities(await importModules([file], root), file) : [];
}

export function readEntities(exportsOf: ExportsOf, file: string): readonly Definition[] {
  const { entities } = exportsOf(file, "bad-entities");
  if (!Array.isArray(entities)) throw new GuffError("bad-entities", `${file} must export an array named "entities".`);
  const stray = entities.findIndex((entity: Partial<Definition> | undefined) => typeof entity?.name !== "string");
  if (stray >= 0) throw new GuffError("bad-entities", `In ${file}, entities[${stray}] is not a definition.`);
  return entities as Definition[];
}
