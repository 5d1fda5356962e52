import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import type { Plugin } from "vite";
import { GuffError, messageOf } from "../../core/errors.js";
import { importVite } from "./import-vite.js";

type Exports = Record<string, unknown>;
type Outcome = PromiseSettledResult<Exports>;

/** Gives what one of the files exports, or throws an error of that code if it failed to load. */
export type ExportsOf = (file: string, code: string) => Exports;

const ENTRY = "virtual:guff-modules";

/** Runs a project's modules together, so that what two of them import, such as a definition, exists once. */
export async function importModules(files: readonly string[], root: string): Promise<ExportsOf> {
  // Whatever runs Guff from its TypeScript source can run the project's too, with the same copy of Guff.
  const isSource = import.meta.url.endsWith(".ts");
  const outcomes = await (isSource || files.length === 0 ? importDirectly(files) : importWithVite(files, root));
  return (file, code) => {
    const outcome = outcomes[files.indexOf(file)];
    if (outcome.status === "fulfilled") return outcome.value;
    throw new GuffError(code, `${file} failed to load: ${messageOf(outcome.reason)}`, { cause: outcome.reason });
  };
}

function importDirectly(files: readonly string[]): Promise<Outcome[]> {
  return Promise.allSettled(files.map((file) => import(/* @vite-ignore */ file) as Promise<Exports>));
}

async function importWithVite(files: readonly string[], root: string): Promise<Outcome[]> {
  const { runnerImport } = await importVite();
  const plugins = [thisGuff(), entryOf(files)];
  const options = { root, logLevel: "silent" as const, oxc: { target: "es2022" }, plugins };
  return (await runnerImport<{ outcomes: Outcome[] }>(ENTRY, options)).module.outcomes;
}

/** A module that imports each of the files in turn. */
function entryOf(files: readonly string[]): Plugin {
  const imports = files.map((file) => `...await Promise.allSettled([import(${JSON.stringify(file)})])`);
  return {
    name: "guff:modules",
    resolveId: (id) => (id === ENTRY ? `\0${ENTRY}` : undefined),
    load: (id) => (id === `\0${ENTRY}` ? `export const outcomes = [${imports.join()}];` : undefined),
  };
}

/** The definitions must come from the copy of Guff that will run them. */
function thisGuff(): Plugin {
  const { resolve } = createRequire(import.meta.url);
  return {
    name: "guff:this-copy",
    enforce: "pre",
    resolveId(id) {
      return /^guff($|\/)/.test(id) ? { id: pathToFileURL(resolve(id)).href, external: true } : undefined;
    },
  };
}
