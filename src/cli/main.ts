#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { GuffError, messageOf } from "../core/errors.js";
import { describeChoices } from "../core/suggest.js";
import { type Command, parseArguments, usageError, wantsHelp } from "./command.js";
import { commandHelp, overview } from "./help.js";
import { print, printError } from "./output.js";

/** A command's code loads only when it runs, so that none pays for another's libraries. */
const COMMANDS = new Map<string, { summary: string; load(): Promise<{ command: Command }> }>([
  ["play", { summary: "Walk through maps in the browser", load: () => import("./commands/play.js") }],
  ["inspect", { summary: "Report what sources or a map hold", load: () => import("./commands/inspect.js") }],
  ["shot", { summary: "Render one view of a map to a PNG", load: () => import("./commands/shot.js") }],
  [
    "compile",
    { summary: "Turn a .map into a lit .bsp, or light a glTF level", load: () => import("./commands/compile.js") },
  ],
  ["new", { summary: "Start a game", load: () => import("./commands/new.js") }],
  ["fgd", { summary: "Describe a game to TrenchBroom", load: () => import("./commands/fgd.js") }],
  ["edit", { summary: "Author and debug a component graph", load: () => import("./commands/edit.js") }],
  ["check", { summary: "Find what is wrong with a game's maps", load: () => import("./commands/check.js") }],
  ["build", { summary: "Make a game into a static site", load: () => import("./commands/build.js") }],
  ["replay", { summary: "Run a recording, and check every tick", load: () => import("./commands/replay.js") }],
  ["serve", { summary: "Host a game for several players", load: () => import("./commands/serve.js") }],
]);

async function main([name, ...args]: string[]): Promise<void> {
  if (name === undefined) throw usageError(`Give a command: ${[...COMMANDS.keys()].join(", ")}.`);
  if (name === "--version" || name === "-v") return print(version());
  if (name === "help" || name === "--help" || name === "-h") {
    return args.length > 0 && !wantsHelp(args) ? main([args[0], "--help"]) : print(overview(COMMANDS));
  }

  const entry = COMMANDS.get(name);
  if (!entry && name.startsWith("-")) {
    throw usageError(`Unknown option ${name} before the command. ${describeChoices(name, ["--help", "--version"])}`);
  }
  if (!entry) throw usageError(`Unknown command "${name}". ${describeChoices(name, COMMANDS.keys())}`);

  const { command } = await entry.load();
  if (wantsHelp(args)) return print(commandHelp(entry.summary, command));
  await command.run(parseArguments(args, command.options));
}

function version(): string {
  const manifest = readFileSync(new URL("../../package.json", import.meta.url), "utf8");
  return (JSON.parse(manifest) as { version: string }).version;
}

function report(error: unknown): void {
  const wrongUsage = error instanceof GuffError && error.code === "usage";
  const name = process.argv[2];
  const help = COMMANDS.has(name) ? `guff ${name} --help` : "guff --help";
  printError(wrongUsage ? `${messageOf(error)}\nSee "${help}".` : messageOf(error));
  process.exitCode = wrongUsage ? 2 : 1;
}

process.on("uncaughtException", (error) => {
  report(error);
  process.exit();
});
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` has seen enough.
    if (error.code !== "EPIPE") throw error;
  });
}

await main(process.argv.slice(2)).catch(report);
