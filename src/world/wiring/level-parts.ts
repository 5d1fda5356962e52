// The definitions that a wiring file brings to its level: its own composites, and those of Guff's that load on first use.
import type { Definition } from "../../components/definition.js";
import { ComponentManager, GRAPH } from "../../components/manager.js";
import type { SavedComposite } from "../../components/saved-graph.js";
import { messageOf } from "../../core/errors.js";
import { checkGraph } from "../../persistence/check-graph.js";
import { CompositeMigrator } from "../../persistence/migrate-composites.js";
import { type GameParts, gatherParts } from "../game-parts.js";
import type { EntityChanges } from "./wiring.js";

export function typesNamedIn({ add = {}, composites = [] }: EntityChanges): Set<string> {
  const entries = [...Object.values(add), ...composites.flatMap(({ parts }) => Object.values(parts))];
  return new Set(entries.map(({ type }) => type));
}

/** Downloads those of the built-in extras that are wanted, unless the game has its own of that name. */
export function loadExtras({ builtIns, definitions }: GameParts, wanted: ReadonlySet<string>): Promise<Definition[]> {
  const own = new Set(definitions.map(({ name }) => name.toLowerCase()));
  const missing = Object.entries(builtIns.extras).filter(([name]) => wanted.has(name) && !own.has(name));
  return Promise.all(missing.map(([, load]) => load()));
}

/** A game's parts, with a wiring file's composites and those of the `extras` that it names. */
export function partsWith(
  game: GameParts,
  changes: EntityChanges,
  extras: readonly Definition[],
  warn: (problem: string) => void,
): GameParts {
  const named = typesNamedIn(changes);
  const known = [...game.definitions, ...extras.filter(({ name }) => named.has(name))];
  const entities = [...known, ...defineComposites(known, changes.composites ?? [], warn)];
  return { ...gatherParts(game.builtIns, { entities }), levelKinds: game.levelKinds, ofGame: game };
}

/** Brings the composites up to today's versions of their parts, and leaves out those that no longer fit them. */
export function defineComposites(
  known: readonly Definition[],
  composites: readonly SavedComposite[],
  warn: (problem: string) => void,
): Definition[] {
  if (composites.length === 0) return [];
  const { registry } = new ComponentManager()[GRAPH];
  registry.atomically(() => known.forEach((definition) => registry.add(definition)));
  // Classnames match in any letter case, so a near namesake would take over the map's entities.
  const taken = new Map(Array.from(registry.definitions.keys(), (name) => [name.toLowerCase(), name]));
  const graph = checkGraph({ version: 1, composites });
  const migrator = new CompositeMigrator(registry, graph);
  const fits = (name: string, work: () => void): boolean => {
    try {
      work();
      return true;
    } catch (error) {
      registry.redefine(new Map([[name, undefined]]));
      warn(`the composite "${name}" is ignored. ${messageOf(error)}`);
      return false;
    }
  };

  const registered = graph.composites.filter((saved) => {
    const namesake = taken.get(saved.name.toLowerCase());
    if (namesake === undefined) return fits(saved.name, () => migrator.register(saved));
    warn(`the composite "${saved.name}" is ignored. The game defines "${namesake}".`);
    return false;
  });
  // One may hold another that comes after it, so each is compiled only now.
  const whole = registered.filter(({ name }) => fits(name, () => registry.blueprintOf(name)));
  return whole.map(({ name }) => registry.definitions.get(name)!);
}
