import { GuffError, messageOf } from "../../core/errors.js";
import type { Migration } from "../definition.js";
import type { Blueprint } from "../runtime/blueprint.js";
import { getOwn } from "../types/records.js";
import type { SavedComponent } from "./saved-graph.js";

/** A saved component as today's version of its definition would have saved it. */
export function migrate(saved: SavedComponent, blueprint: Blueprint): Migration {
  const { version, name } = blueprint;
  if (saved.version > version) {
    throw new GuffError(
      "newer-version",
      `It was saved by version ${saved.version} of ${name}, but this is version ${version}.`,
    );
  }
  const state = saved.state ?? blueprint.states.keys().next().value ?? "";
  const current: Migration = { state, config: saved.config, data: saved.data, renamed: {} };
  if (saved.version === version || !blueprint.migrate) return current;

  const copy = structuredClone(current);
  try {
    return { ...copy, ...(blueprint.migrate(copy, saved.version) ?? copy) };
  } catch (cause) {
    throw new GuffError("migration-failed", `${name} failed to migrate version ${saved.version}: ${messageOf(cause)}`, {
      cause,
    });
  }
}

export function newName(
  renamed: Migration["renamed"] | undefined,
  what: keyof Migration["renamed"],
  name: string,
): string {
  return getOwn(renamed?.[what], name) ?? name;
}
