import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { describeChoices } from "../core/suggest.js";
import { DEFAULT_STARTER, type StarterName, STARTERS } from "../node/project/starters.js";
import { usageError } from "./command.js";

export const STARTER_NAMES = Object.keys(STARTERS) as StarterName[];

/** The starter that `--template` names. */
export function starterNamed(name: string): StarterName {
  const starter = findStarter(name);
  if (starter) return starter;
  throw usageError(`There is no template "${name}". ${describeChoices(name, STARTER_NAMES)}`);
}

/** Asks until the answer is a starter's name or number, or is empty. */
export async function askForStarter(input: Readable, output: Writable): Promise<StarterName> {
  const rows = STARTER_NAMES.map((name, index) => `  ${index + 1}  ${name.padEnd(8)} ${STARTERS[name].description}`);
  output.write(`Which game do you want to start from?\n\n${rows.join("\n")}\n\n`);
  const lines = createInterface({ input, output, prompt: `Name or number (${DEFAULT_STARTER}): ` });
  try {
    lines.prompt();
    for await (const line of lines) {
      const answer = line.trim() || DEFAULT_STARTER;
      const starter = findStarter(answer) ?? STARTER_NAMES[Number(answer) - 1];
      if (starter) return starter;
      output.write(`${describeChoices(answer, STARTER_NAMES)}\n`);
      lines.prompt();
    }
  } finally {
    lines.close();
  }
  output.write("\n");
  throw usageError("No template was chosen, so nothing was written.");
}

function findStarter(name: string): StarterName | undefined {
  return STARTER_NAMES.find((each) => each === name.toLowerCase());
}
