import { createProject } from "../../node/project/create-project.js";
import { defineCommand, usageError } from "../command.js";
import { print } from "../output.js";

export const command = defineCommand({
  usage: "guff new DIR",
  description: "Writes a small working game, with a copy of this Guff, into a folder that is new or empty.",
  options: {},
  async run({ positionals }) {
    if (positionals.length !== 1) throw usageError("Give one folder for the game.");
    const [folder] = positionals;
    await createProject(folder);
    const quoted = /^[\w./-]+$/.test(folder) ? folder : `"${folder}"`;
    print(`Wrote a game in ${folder}. To play it:\n\n  cd ${quoted}\n  npm install\n  npm start`);
  },
});
