import { existsSync } from "node:fs";
import { join } from "node:path";
import { isRecord } from "../../../components/types/records.js";
import { GuffError, messageOf } from "../../../core/errors.js";
import { buildSite } from "../project/build-site.js";
import { importModule, loadEntities } from "../project/load-entities.js";
import type { ProjectFolder } from "../project/project-folder.js";
import { compileProjectMaps } from "../project/project-maps.js";
import type { RoomOptions, ServeOptions } from "./options.js";

/** What to serve, short of where, and perhaps of the map. */
export type ServedGame = Partial<ServeOptions> & Pick<ServeOptions, "sources">;

/** All that `serve` needs for a project, whose page is built afresh so that both play the same game. */
export async function prepareProject(project: ProjectFolder, tell: (message: string) => void): Promise<ServedGame> {
  const entities = await loadEntities(project);
  const own = await loadRoomOptions(project);
  const site = await buildSite(project, tell);
  const { levels } = await compileProjectMaps(project);
  return { entities, ...own, sources: [project.assets, levels], pages: site.folder };
}

/** What a project's `src/server.ts` exports by default, if it has one. */
async function loadRoomOptions({ root }: ProjectFolder): Promise<Partial<RoomOptions>> {
  const file = ["server.ts", "server.js"].map((name) => join(root, "src", name)).find((path) => existsSync(path));
  if (!file) return {};
  const { default: options } = await importModule(file, root).catch((cause: unknown) => {
    if (cause instanceof GuffError && cause.code === "vite-missing") throw cause;
    throw new GuffError("bad-server", `${file} failed to load: ${messageOf(cause)}`, { cause });
  });
  if (isRecord(options)) return options;
  throw new GuffError("bad-server", `${file} must export an object of options by default.`);
}
