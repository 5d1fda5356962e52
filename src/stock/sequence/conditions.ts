// How a step's text finds entities, and how it asks about them or about the world's values.
import { type Component, GuffError, levelHadName, type World } from "../../world/public.js";
import { worldValue } from "../logic.js";
import { COMPARISON, QUOTED, splitPath } from "./condition-text.js";

/** All that have a `targetname`. Unless something is named so, "player" is every player. */
export function findAll(world: World, name: string): readonly Component[] {
  const entities = world.named(name);
  if (entities.length > 0) return entities;
  const wanted = name.toLowerCase();
  if (wanted === "player") return world.players;
  return world.manager.components.filter((each) => world.nameOf(each).toLowerCase() === wanted);
}

/** As `findAll`. One that has left the level is no fault, but a name that the level never had is. */
export function findKnown(world: World, name: string): readonly Component[] {
  const found = findAll(world, name);
  const wanted = name.toLowerCase();
  const isNamed = (text: string | undefined): boolean => text?.trim().toLowerCase() === wanted;
  const wasThere = () => levelHadName(world, name) || world.level.entities.some((keys) => isNamed(keys.spawnname));
  if (found.length > 0 || wanted === "player" || wasThere()) return found;
  throw new GuffError("bad-step", `Nothing has the targetname "${name}".`);
}

/** Of several entities with one name, any will do. */
export function holds(world: World, condition: string): boolean {
  const [, path = condition, operator, literal] = COMPARISON.exec(condition) ?? [];
  const test = (value: unknown): boolean => (operator ? compare(value, operator, literal.trim()) : Boolean(value));
  if (path.startsWith("values.")) return test(valueAt(world, path.slice("values.".length).trim()));

  const [name, word] = splitPath(path);
  return findKnown(world, name).some((each) => {
    if (!operator) return isInState(each, word);
    if (Object.hasOwn(each.data, word) || word in each.data) return test(each.data[word]);
    throw new GuffError("bad-step", `${each.type} "${name}" has no data field "${word}".`);
  });
}

/** A key may hold dots itself. Otherwise a dot leads into an object. */
function valueAt(world: World, path: string): unknown {
  const [outer, key] = splitPath(path);
  if (outer === "" || Object.hasOwn(world.values, path)) return worldValue(world, path);
  const holder = Object(valueAt(world, outer)) as Record<string, unknown>;
  return Object.hasOwn(holder, key) ? holder[key] : undefined;
}

/** A door that is "open" has "opened", and one that is "dead" has "died". */
export function isInState(component: Component, word: string): boolean {
  const { state } = component;
  return state !== "" && ([state, `${state}ed`, `${state}d`].includes(word) || (state === "dead" && word === "died"));
}

function compare(value: unknown, operator: string, literal: string): boolean {
  const wanted = Number(literal);
  if (Number.isNaN(wanted)) {
    if (operator !== "==" && operator !== "!=")
      throw new GuffError("bad-step", `${operator} needs a number, not "${literal}".`);
    // What is not set counts as false or as no text, just as it counts as 0.
    const known = value ?? (literal === "false" ? false : "");
    const text = typeof known === "object" ? undefined : String(known as string | number | boolean);
    return (text === literal.replace(QUOTED, "$1$2")) === (operator === "==");
  }
  const number = Number(value ?? 0);
  // A float of 0.1 is not the double 0.1.
  if (number === wanted || number === Math.fround(wanted)) return ["==", "<=", ">="].includes(operator);
  return operator === "!=" || operator.startsWith(number < wanted ? "<" : ">");
}
