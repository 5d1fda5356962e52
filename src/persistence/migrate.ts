import type { Migration } from "../components/definition.js";
import type { Blueprint } from "../components/runtime/blueprint.js";
import type { SavedComponent, SavedEvent, SavedRecord, SavedValue } from "../components/saved-graph.js";
import { GuffError, messageOf } from "../core/errors.js";
import { getOwn, isRecord, setOwn } from "../core/records.js";

type Saved = Pick<SavedComponent, "version" | "state" | "config" | "data" | "outputs">;

/**
 * The key of a saved component's data that holds the versions of its `with`, by name. It stands among the data so that
 * every format keeps it, a game's own too.
 */
const MIXIN_VERSIONS = "@with";

/** What a component's saved data needs beyond its fields. */
export function mixinVersionsOf({ layers }: Blueprint): SavedRecord | undefined {
  if (layers.length <= 1) return undefined;
  const versions = versionedLayers(layers)
    .slice(0, -1)
    .map(({ key, version }) => [key, version]);
  return { [MIXIN_VERSIONS]: Object.fromEntries(versions) as SavedRecord };
}

/** Layers may share a name, as a game's "player" does with the stock one. The second is then noted as "player#2". */
function versionedLayers(layers: Blueprint["layers"]): (Omit<Step, "from"> & { key: string })[] {
  const counts = new Map<string, number>();
  return layers.map(({ name, declared: { version, migrate } }) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return { key: count === 1 ? name : `${name}#${count}`, name, version, migrate };
  });
}

/** Whether a component was saved with a definition that its `with` no longer has. */
export function hasLostMixin({ data }: Pick<Saved, "data">, { layers }: Blueprint): boolean {
  const noted = getOwn(data, MIXIN_VERSIONS);
  if (!isRecord(noted)) return false;
  const present = new Set(versionedLayers(layers).map(({ key }) => key));
  return Object.keys(noted).some((key) => !present.has(key));
}

export function isCurrent(saved: Pick<Saved, "version" | "data">, blueprint: Blueprint): boolean {
  return stepsFor(saved, blueprint).length === 0;
}

/** A saved component as today's version of its definition would have saved it. Its `events` get their new values. */
export function migrate(saved: Saved, blueprint: Blueprint, events: readonly SavedEvent[] = []): Migration {
  const { config, outputs, state = blueprint.states.keys().next().value ?? "" } = saved;
  const { [MIXIN_VERSIONS]: _, ...data } = saved.data;
  const messages = events.map(({ input, value }) => ({ input: input!, value }));
  let current: Migration = { state, config, data, outputs, messages, renamed: {} };
  for (const step of stepsFor(saved, blueprint)) current = runStep(step, current);
  for (const [index, event] of events.entries()) event.value = current.messages[index].value as SavedValue;
  return current;
}

/** One definition's way from the version that was saved to today's. */
interface Step extends Pick<Blueprint, "name" | "version" | "migrate"> {
  readonly from: number;
}

/** Those of its `with` first. One that the save does not name has been added since, and starts from its defaults. */
function stepsFor({ version, data }: Pick<Saved, "version" | "data">, blueprint: Blueprint): Step[] {
  const noted = getOwn(data, MIXIN_VERSIONS);
  const notedVersion = (key = ""): number | undefined => {
    const found = isRecord(noted) ? getOwn(noted, key) : undefined;
    return typeof found === "number" ? found : undefined;
  };
  const mixins = versionedLayers(blueprint.layers);
  const own = mixins.pop();
  // A game's "player" that is with the stock one continues the saves from before the game had its own.
  const isHeir = ({ name, key }: (typeof mixins)[number]) => name === blueprint.name && notedVersion(key) === undefined;
  const heir = blueprint.version === 1 ? mixins.find(isHeir) : undefined;
  const steps = mixins.map((mixin) => ({
    ...mixin,
    from: mixin === heir ? version : (notedVersion(mixin.key) ?? mixin.version),
  }));
  // The other way round: what was saved in the `with` of a namesake now stands alone again.
  const unwrapped = version === 1 ? notedVersion(own?.key) : undefined;
  const ownVersion = unwrapped !== undefined && unwrapped <= blueprint.version ? unwrapped : version;
  return [...steps, { ...blueprint, from: heir ? 1 : ownVersion }].filter((step) => step.from !== step.version);
}

function runStep({ name, from, version, migrate }: Step, before: Migration): Migration {
  if (from > version) {
    throw new GuffError("newer-version", `It was saved by version ${from} of ${name}, but this is version ${version}.`);
  }
  if (!migrate) return before;
  const copy = structuredClone({ ...before, renamed: {} });
  try {
    const result = { ...copy, ...(migrate(copy, from) ?? copy) };
    if (result.messages.length !== before.messages.length) {
      throw new Error("it may change messages, but not add or drop any.");
    }
    return { ...result, config: renameConfig(result), renamed: joinRenamings(before.renamed, result.renamed) };
  } catch (cause) {
    throw new GuffError("migration-failed", `${name} failed to migrate version ${from}: ${messageOf(cause)}`, {
      cause,
    });
  }
}

function joinRenamings(earlier: Migration["renamed"], later: Migration["renamed"]): Migration["renamed"] {
  const joined = { ...later };
  for (const what of Object.keys(earlier) as (keyof typeof earlier)[])
    joined[what] = { ...earlier[what], ...later[what] };
  return joined;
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
