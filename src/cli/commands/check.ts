import { GuffError, messageOf } from "../../core/errors.js";
import { loadWorld } from "../../game/worlds.js";
import { isGltf, listLevels } from "../../node/game-files.js";
import { findMissingFiles } from "../../node/gltf/level-files.js";
import type { GltfLevel } from "../../gltf-level/level.js";
import { openProject, type Project } from "../../node/project/open-project.js";
import { findProject } from "../../node/project/project-folder.js";
import { compileProjectMaps } from "../../node/project/project-maps.js";
import { defineCommand, usageError } from "../command.js";
import { chooseMap } from "../maps.js";
import { print, printError, printWarning } from "../output.js";
import { findUnreachable } from "../unreachable.js";

export const command = defineCommand({
  usage: "guff check [--map NAME] [--strict] [--project DIR]",
  description:
    "Loads every map, prints its warnings, and names the spawns, pickups and exits that a player cannot reach.",
  options: {
    map: { value: "NAME", help: "Check only this map" },
    strict: { help: "Fail on warnings too" },
    project: { value: "DIR", help: "The game's folder (default: this one)" },
  },
  async run({ positionals, options }) {
    if (positionals.length > 0) throw usageError(`Unexpected "${positionals[0]}". Name a folder with --project.`);
    const folder = findProject(options.project ?? ".");
    const { prefabs } = await compileProjectMaps(folder, { onCompile: (map) => print(`Compiling ${map}...`) });
    using project = await openProject(folder.root);
    const all = listLevels(project.files).filter((path) => !prefabs.some((prefab) => prefab.toLowerCase() === path));
    // With no map at all, this says so.
    const maps = options.map === undefined && all.length > 0 ? all : [chooseMap(project.files, options.map)];

    let [warnings, failures] = [project.warnings.length, 0];
    for (const { message } of project.warnings) printWarning(message);
    for (const map of maps) {
      try {
        const messages = await checkMap(project, map);
        messages.forEach(printWarning);
        warnings += messages.length;
      } catch (error) {
        printError(`${map} does not load: ${messageOf(error)}`);
        failures++;
      }
    }
    print(`Checked ${count(maps.length, "map")}: ${count(warnings, "warning")}.`);
    if (failures > 0) throw new GuffError("check-failed", `${count(failures, "map")} did not load.`);
    if (options.strict && warnings > 0) throw new GuffError("check-failed", "With --strict, a warning is a failure.");
  },
});

async function checkMap({ files, entities }: Project, map: string): Promise<string[]> {
  using world = await loadWorld(files, map, { entities });
  const warnings = [...world.warnings, ...(isGltf(map) ? await findMissingFiles(world.level as GltfLevel, files) : [])];
  return [...warnings.map(({ message }) => message), ...(await findUnreachable(world, files, entities))];
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
