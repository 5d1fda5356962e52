import { basename, join, relative } from "node:path";
import { loadEntities } from "../../node/project/load-entities.js";
import { findProject } from "../../node/project/project-folder.js";
import { writeFgd } from "../../node/trenchbroom/fgd.js";
import { writeGameConfig } from "../../node/trenchbroom/game-config.js";
import { writeAtomic } from "../../node/write-atomic.js";
import { defineCommand, usageError } from "../command.js";
import { print } from "../output.js";

const FGD = "entities.fgd";

export const command = defineCommand({
  usage: "guff fgd [--out DIR] [--project DIR]",
  description: `Writes ${FGD} and GameConfig.cfg from the stock entities and those of src/entities.ts.`,
  options: {
    out: { value: "DIR", help: "Where to write, such as a folder in TrenchBroom's games (default: trenchbroom)" },
    project: { value: "DIR", help: "The game's folder (default: this one)" },
  },
  async run({ positionals, options }) {
    if (positionals.length > 0) throw usageError(`Unexpected "${positionals[0]}". Name a folder with --project.`);
    const project = findProject(options.project ?? ".");
    const { out = relative(".", join(project.root, "trenchbroom")) } = options;
    await writeAtomic(join(out, FGD), writeFgd(await loadEntities(project)));
    await writeAtomic(join(out, "GameConfig.cfg"), writeGameConfig(basename(project.root), FGD));
    print(`Wrote ${join(out, FGD)} and ${join(out, "GameConfig.cfg")}`);
    print(`In TrenchBroom, the game path is ${project.root}`);
  },
});
