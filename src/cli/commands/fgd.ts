import { join, relative } from "node:path";
import { loadEntities } from "../../node/project/load-entities.js";
import { findProject } from "../../node/project/project-folder.js";
import { writeFgd } from "../../node/trenchbroom/fgd.js";
import { CONFIG_FILE, FGD_FILE, gameNameOf, writeGameConfig } from "../../node/trenchbroom/game-config.js";
import { checkMapHeaders, installFolder } from "../../node/trenchbroom/install.js";
import { writeAtomic } from "../../node/write-atomic.js";
import { defineCommand, usageError } from "../command.js";
import { print, printWarning } from "../output.js";

export const command = defineCommand({
  usage: "guff fgd [--install | --out DIR] [--project DIR]",
  description: `Writes ${FGD_FILE} and ${CONFIG_FILE} from the stock entities and those of src/entities.ts.`,
  options: {
    install: { help: "Write them where TrenchBroom looks for games on this computer" },
    out: { value: "DIR", help: "Where to write (default: trenchbroom)" },
    project: { value: "DIR", help: "The game's folder (default: this one)" },
  },
  async run({ positionals, options }) {
    if (positionals.length > 0) throw usageError(`Unexpected "${positionals[0]}". Name a folder with --project.`);
    if (options.install && options.out !== undefined) throw usageError("Give --install or --out, not both.");
    const project = findProject(options.project ?? ".");
    const name = gameNameOf(project.root);
    const out = options.install
      ? await installFolder(project)
      : (options.out ?? relative(".", join(project.root, "trenchbroom")));
    await writeAtomic(join(out, FGD_FILE), writeFgd(await loadEntities(project)));
    await writeAtomic(join(out, CONFIG_FILE), writeGameConfig(name));
    for (const message of await checkMapHeaders(project)) printWarning(message);
    print(`Wrote ${join(out, FGD_FILE)} and ${join(out, CONFIG_FILE)}`);
    print(`In TrenchBroom's preferences, set the game path of "${name}" to ${project.root}`);
  },
});
