import { readFile } from "node:fs/promises";
import { GuffError } from "../../core/errors.js";
import { playReplay } from "../../game/worlds.js";
import { diskError } from "../../node/disk-file.js";
import { openProject } from "../../node/project/open-project.js";
import { withName } from "../../persistence/read-graph.js";
import { hashWorld } from "../../world/replays/hash-world.js";
import { defineCommand, usageError } from "../command.js";
import { print } from "../output.js";
import { openSources } from "../sources.js";

export const command = defineCommand({
  usage: "guff replay FILE [--project DIR | --assets SOURCE...]",
  description: "Runs a recording with no screen. It fails at the first tick that does not end as it was recorded.",
  options: {
    project: { value: "DIR", help: "The game's folder (default: this one)" },
    assets: { value: "SOURCE", many: true, help: "A folder, .pk3 or .bsp, for maps with only stock entities" },
  },
  async run({ positionals, options }) {
    const [path] = positionals;
    if (positionals.length !== 1) throw usageError("Give one FILE, which holds a replay.");
    if (options.project && options.assets) throw usageError("Give --project or --assets, not both.");
    const bytes = await readFile(path).catch((error: unknown) => {
      throw diskError(path, error);
    });

    using project = options.assets ? undefined : await openProject(options.project);
    using files = project?.files ?? (await openSources(options.assets!));
    const playing = playReplay(files, bytes, { entities: project?.entities });
    const { ticks, firstDifference, world } = await playing.catch((error: unknown) => {
      throw withName(error, path);
    });
    const [where, hash] = [`tick ${world.ticks} of ${world.level.path}`, hashWorld(world)];
    world.dispose();
    if (firstDifference !== undefined) {
      throw new GuffError("replay-differs", `${path} first differs at tick ${firstDifference}, which is ${where}.`);
    }
    print(`All ${ticks} ticks match. It ends at ${where}, with the hash ${hash}.`);
  },
});
