import { checkEmpty, createProject } from "../../node/project/create-project.js";
import { DEFAULT_STARTER, type StarterName } from "../../node/project/starters.js";
import { askForStarter, STARTER_NAMES, starterNamed } from "../choose-starter.js";
import { defineCommand, usageError } from "../command.js";
import { print } from "../output.js";

export const command = defineCommand({
  usage: "guff new DIR [--template NAME]",
  description: "Writes a working game, with a copy of this Guff, into a folder that is new or empty.",
  options: {
    template: {
      value: "NAME",
      help: `One of ${STARTER_NAMES.join(", ")} (default: ask in a terminal, else ${DEFAULT_STARTER})`,
    },
  },
  async run({ positionals, options }) {
    if (positionals.length !== 1) throw usageError("Give one folder for the game.");
    const [folder] = positionals;
    await createProject(folder, options.template ? starterNamed(options.template) : await chooseStarter(folder));
    const quoted = /^[\w./-]+$/.test(folder) ? folder : `"${folder}"`;
    print(`Wrote a game in ${folder}. To play it:\n\n  cd ${quoted}\n  npm install\n  npm start`);
  },
});

async function chooseStarter(folder: string): Promise<StarterName> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) return DEFAULT_STARTER;
  // Nobody should answer a question only to be refused.
  await checkEmpty(folder);
  return askForStarter(process.stdin, process.stdout);
}
