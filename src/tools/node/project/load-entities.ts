import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import type { Plugin } from "vite";
import type { Definition } from "../../../components/definition.js";
import { GuffError, messageOf } from "../../../core/errors.js";
import { importVite } from "./import-vite.js";
import type { ProjectFolder } from "./project-folder.js";

type Exports = Record<string, unknown>;

/** Runs a project's `src/entities.ts`, and gives what it exports. */
export async function loadEntities({ root, entities: file }: ProjectFolder): Promise<readonly Definition[]> {
  if (!file) return [];
  const { entities } = await importModule(file, root).catch((cause: unknown) => {
    if (cause instanceof GuffError && cause.code === "vite-missing") throw cause;
    throw new GuffError("bad-entities", `${file} failed to load: ${messageOf(cause)}`, { cause });
  });
  if (!Array.isArray(entities)) throw new GuffError("bad-entities", `${file} must export an array named "entities".`);
  const stray = entities.findIndex((entity: Partial<Definition> | undefined) => typeof entity?.name !== "string");
  if (stray >= 0) throw new GuffError("bad-entities", `In ${file}, entities[${stray}] is not a definition.`);
  return entities as Definition[];
}

/** Runs one of a project's modules. */
export async function importModule(file: string, root: string): Promise<Exports> {
  // Whatever runs Guff from its TypeScript source can run the project's too, with the same copy of Guff.
  if (import.meta.url.endsWith(".ts")) return (await import(/* @vite-ignore */ file)) as Exports;
  const { runnerImport } = await importVite();
  const options = { root, logLevel: "silent" as const, oxc: { target: "es2022" }, plugins: [thisGuff()] };
  return (await runnerImport<Exports>(file, options)).module;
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
