import { GuffError, messageOf } from "../core/errors.js";
import type { Migration } from "../components/definition.js";
import type { Blueprint } from "../components/runtime/blueprint.js";
import { getOwn, setOwn } from "../core/records.js";
import type { SavedComponent, SavedEvent, SavedValue } from "../components/saved-graph.js";

type Saved = Pick<SavedComponent, "version" | "state" | "config" | "data" | "outputs">;

/** A saved component as today's version of its definition would have saved it. Its `events` get their new values. */
export function migrate(saved: Saved, blueprint: Blueprint, events: readonly SavedEvent[] = []): Migration {
  const { version, name } = blueprint;
  if (saved.version > version) {
    throw new GuffError(
      "newer-version",
      `It was saved by version ${saved.version} of ${name}, but this is version ${version}.`,
    );
  }
  const { config, data, outputs, state = blueprint.states.keys().next().value ?? "" } = saved;
  const messages = events.map(({ input, value }) => ({ input: input!, value }));
  const current: Migration = { state, config, data, outputs, messages, renamed: {} };
  if (saved.version === version || !blueprint.migrate) return current;

  const copy = structuredClone(current);
  try {
    const result = { ...copy, ...(blueprint.migrate(copy, saved.version) ?? copy) };
    if (result.messages.length !== events.length) throw new Error("it may change messages, but not add or drop any.");
    for (const [index, event] of events.entries()) event.value = result.messages[index].value as SavedValue;
    return { ...result, config: renameConfig(result) };
  } catch (cause) {
    throw new GuffError("migration-failed", `${name} failed to migrate version ${saved.version}: ${messageOf(cause)}`, {
      cause,
    });
  }
}

/** A value that the migration has itself put under the new name wins. */
function renameConfig({ config, renamed }: Migration): Migration["config"] {
  const result: Migration["config"] = {};
  for (const [key, value] of Object.entries(config)) {
    const name = newName(renamed, "config", key);
    const isTaken = Object.hasOwn(config, name) && newName(renamed, "config", name) === name;
    if (name === key || !isTaken) setOwn(result, name, value);
  }
  return result;
}

export function newName(
  renamed: Migration["renamed"] | undefined,
  what: keyof Migration["renamed"],
  name: string,
): string {
  return getOwn(renamed?.[what], name) ?? name;
}
