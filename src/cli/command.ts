import { parseArgs } from "node:util";
import { GuffError } from "../core/errors.js";
import { describeChoices } from "../core/suggest.js";

export interface Option {
  /** What the help calls its value, such as `NAME`. An option without one is a switch. */
  readonly value?: string;
  /** It may be given several times. */
  readonly many?: true;
  readonly help: string;
}

export type Options = Readonly<Record<string, Option>>;

type ValueOf<O extends Option> = O extends { many: true } ? string[] : O extends { value: string } ? string : true;

export interface Arguments<O extends Options = Options> {
  readonly positionals: readonly string[];
  readonly options: { readonly [Name in keyof O]?: ValueOf<O[Name]> };
}

export interface Command<O extends Options = Options> {
  readonly usage: string;
  readonly description: string;
  readonly options: O;
  run(args: Arguments<O>): Promise<void>;
}

/** Types a command's `run` from its options, then forgets them, so that all commands fit one table. */
export function defineCommand<const O extends Options>(command: Command<O>): Command {
  return command as Command;
}

/** A mistake in the command line itself. It exits with status 2. */
export function usageError(message: string): GuffError {
  return new GuffError("usage", message);
}

export function wantsHelp(args: readonly string[]): boolean {
  const decisive = args.find((arg) => arg === "--help" || arg === "-h" || arg === "--");
  return decisive !== undefined && decisive !== "--";
}

export function parseArguments(args: string[], known: Options): Arguments {
  const types = Object.entries(known).map(([name, { value, many }]) => [
    name,
    { type: value ? "string" : "boolean", multiple: many === true },
  ]);
  // Strict parsing refuses `--yaw -90`, and its messages suggest nothing: the tokens are checked here instead.
  const { tokens, positionals, values } = parseArgs({
    args,
    options: Object.fromEntries(types) as Record<string, { type: "string" | "boolean" }>,
    strict: false,
    tokens: true,
  });

  for (const token of tokens) {
    if (token.kind !== "option") continue;
    if (!Object.hasOwn(known, token.name)) {
      // `-map` arrives as `-m`, `-a` and `-p`.
      const [written] = args[token.index].split("=");
      const valid = Object.keys(known).map((name) => `--${name}`);
      throw usageError(`Unknown option ${written}. ${describeChoices(written, valid)}`);
    }
    const { value: placeholder } = known[token.name];
    const tookNextOption = !token.inlineValue && token.value?.startsWith("--");
    if (placeholder && (!token.value || tookNextOption)) {
      throw usageError(`${token.rawName} needs a value: ${token.rawName} ${placeholder}.`);
    }
    if (!placeholder && token.value !== undefined) throw usageError(`${token.rawName} takes no value.`);
  }
  if (positionals.includes("")) throw usageError("An argument is empty.");
  return { positionals, options: values as Arguments["options"] };
}
