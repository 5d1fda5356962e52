import { existsSync } from "node:fs";
import { join } from "node:path";
import { isRecord } from "../../core/records.js";
import { GuffError } from "../../core/errors.js";
import { buildSite } from "../../node/project/build-site.js";
import { importModules } from "../../node/project/import-modules.js";
import { readEntities } from "../../node/project/load-entities.js";
import type { ProjectFolder } from "../../node/project/project-folder.js";
import { compileProjectMaps } from "../../node/project/project-maps.js";
import type { RoomOptions, ServeOptions } from "./options.js";

/** What to serve, short of where, and perhaps of the map. */
export type ServedGame = Partial<ServeOptions> & Pick<ServeOptions, "sources">;

/** All that `serve` needs for a project, whose page is built afresh so that both play the same game. */
export async function prepareProject(project: ProjectFolder, tell: (message: string) => void): Promise<ServedGame> {
  const own = await loadRoomOptions(project);
  const site = await buildSite(project, tell);
  const { levels } = await compileProjectMaps(project);
  return { ...own, sources: [project.assets, levels], pages: site.folder };
}

/** A project's entities, and over them what its `src/server.ts` exports by default. It may lack either file. */
export async function loadRoomOptions({ root, entities: entitiesFile }: ProjectFolder): Promise<Partial<RoomOptions>> {
  const serverFile = ["server.ts", "server.js"].map((name) => join(root, "src", name)).find((path) => existsSync(path));
  const files = [entitiesFile, serverFile].filter((file) => file !== undefined);
  const exportsOf = await importModules(files, root);
  const entities = entitiesFile ? readEntities(exportsOf, entitiesFile) : [];
  if (!serverFile) return { entities };
  const { default: options } = exportsOf(serverFile, "bad-server");
  if (isRecord(options)) return { entities, ...options };
  throw new GuffError("bad-server", `${serverFile} must export an object of options by default.`);
}
