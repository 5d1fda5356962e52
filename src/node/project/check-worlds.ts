import { messageOf } from "../../core/errors.js";
import { loadWorld } from "../../game/worlds.js";
import { openProject } from "./open-project.js";
import type { ProjectFolder } from "./project-folder.js";
import { compileProjectMaps } from "./project-maps.js";

/** What each map's world would warn of in a player's browser, such as a target that nothing is named. */
export async function checkWorlds(folder: ProjectFolder): Promise<string[]> {
  // Without the game's definitions, each of its own entities would seem unknown.
  if (!folder.entities) return [];
  const messages: string[] = [];
  try {
    using project = await openProject(folder.root);
    // These come from the cache. A prefab is never played by itself.
    for (const level of (await compileProjectMaps(folder)).played) {
      const world = await loadWorld(project.files, level, { entities: project.entities });
      messages.push(...world.warnings.map(({ message }) => message));
      world.dispose();
    }
  } catch (error) {
    // The page may well give a world what it lacks here.
    messages.push(`The maps' entities were not all checked: ${messageOf(error)}`);
  }
  return messages;
}
