import type { Definition } from "../../components/definition.js";
import { isRecord } from "../../core/records.js";
import { GuffError, messageOf } from "../../core/errors.js";

export interface DefinitionsModule {
  readonly name: string;
  readonly load: () => Promise<Record<string, unknown>>;
}

/** Every definition that the modules export, alone or in an array. */
export async function definitionsIn(modules: readonly DefinitionsModule[]): Promise<Definition[]> {
  const found = new Set<Definition>();
  for (const { name, load } of modules) {
    const exported = await load().catch((cause: unknown) => {
      throw new GuffError("bad-definitions", `${name} failed to load: ${messageOf(cause)}`, { cause });
    });
    for (const definition of Object.values(exported).flat().filter(isDefinition)) found.add(definition);
  }
  return [...found];
}

function isDefinition(value: unknown): value is Definition {
  if (!isRecord(value) || typeof value.name !== "string") return false;
  return ("inputs" in value && "outputs" in value) || isDefinition(value.base);
}
