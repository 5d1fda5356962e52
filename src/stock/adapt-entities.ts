import type { EntityKeys } from "../world/public.js";
import { UnknownBrush } from "./brushes.js";
import { Light } from "./light.js";
import { KeyRelay } from "./relays.js";
import { isUnplayed } from "./unplayed.js";

const RELAYED_KEYS = ["delay", "message", "killtarget"];
/** A light's other keys speak to the compiler. */
const LIGHT_KEYS = ["classname", "targetname", "origin", "startoff", "strength", "state"];

/** What a definition does with a map's keys. All names are in lower case. */
interface Reading {
  readonly configKeys: ReadonlyMap<string, string>;
  readonly outputs: readonly string[];
  /** The one that `target` wires. */
  readonly output: string | undefined;
  /** False for one of the game's own. */
  readonly isBuiltIn: boolean;
}

/**
 * A map's entities as they are played, each with the definition that stands in for its class, if one does. Brushes of an
 * unknown class become a wall, and a relay follows each entity with a `delay`, `message` or `killtarget` that it does not read.
 * Of the lights, only those with a name are played.
 */
export function adaptEntities(
  entities: readonly EntityKeys[],
  readingOf: (classname: string) => Reading | undefined,
): { keys: EntityKeys; standIn?: string }[] {
  const uses = new Map<string, number>();
  return entities.flatMap((keys) => {
    const { classname = "", targetname, model, origin } = keys;
    const reading = readingOf(classname);
    if (/^light(_\w+)?$/i.test(classname) && !model?.startsWith("*") && (reading ?? readingOf(Light.name))?.isBuiltIn) {
      return targetname?.trim() ? { keys: pick(keys, LIGHT_KEYS), standIn: Light.name } : [];
    }
    if (!reading) {
      const isWall = model?.startsWith("*") && !/^trigger_/i.test(classname) && !isUnplayed(classname.toLowerCase());
      return isWall
        ? { keys: pick(keys, ["classname", "targetname", "model", "origin"]), standIn: UnknownBrush.name }
        : { keys };
    }

    const { output, outputs, configKeys } = reading;
    const isRead = (key: string) => configKeys.has(key) || outputs.includes(key);
    const relayed = RELAYED_KEYS.filter((key) => keys[key]?.trim() && keys[key] !== "0" && !isRead(key));
    if (output === undefined || relayed.length === 0) return { keys };
    const owner = `after:${targetname || origin || model}`.replace(/[\s,.]+/g, "_").toLowerCase();
    uses.set(owner, (uses.get(owner) ?? 0) + 1);
    const name = `${owner}:${uses.get(owner)}`;
    // Only a delay has to come between an entity and its targets.
    const moved = relayed.includes("delay") && !configKeys.has("target") ? [...relayed, "target"] : relayed;
    const kept = pick(
      keys,
      Object.keys(keys).filter((key) => !moved.includes(key)),
    );
    return [
      { keys: { ...kept, [output]: `${keys[output] ?? ""} ${name}` } },
      { keys: { ...pick(keys, [...moved, "origin"]), classname: KeyRelay.name, targetname: name } },
    ];
  });
}

function pick(keys: EntityKeys, names: readonly string[]): EntityKeys {
  return Object.fromEntries(names.filter((name) => keys[name] !== undefined).map((name) => [name, keys[name]]));
}
