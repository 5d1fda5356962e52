import type { Definition } from "../components/definition.js";
import { typesIn } from "../components/runtime/registry.js";
import { badDefinition } from "../components/types/options.js";
import { quote } from "../core/checks.js";
import { GuffError } from "../core/errors.js";
import { isRecord } from "../core/records.js";
import type { EntityKeys } from "../level/entity-keys.js";
import type { LevelKind } from "../level/level.js";
import type { LoadTravel } from "./campaign/campaign.js";
import { traitsOfDefinition } from "./entity-traits.js";
import { BUILT_IN_EVENTS, checkEvents, type EventDefinition } from "./events.js";
import { checkSystems, type SystemDefinition } from "./systems/define-system.js";
import { music } from "./systems/music.js";
import type { EntityDefinition, System, WorldEvent, WorldOptions } from "./world.js";

/** What every world has unless its game says otherwise. The kernel knows none of it by name: `game/` hands it in. */
export interface BuiltIns {
  /** One of the game's with the same name, in any letter case, replaces one of these. */
  readonly definitions: readonly Definition[];
  /** Definitions that only a wiring file can ask for, by name. Each downloads when a level first needs it. */
  readonly extras: Readonly<Record<string, () => Promise<Definition>>>;
  /** The last is tried first for a map's name with no extension. */
  readonly levelKinds: readonly LevelKind[];
  /** Whether a world passes over a lower-case classname without a warning. */
  readonly isUnplayed: (classname: string) => boolean;
  /** Downloads the code that changes levels, and runs it. */
  readonly loadTravel: LoadTravel;
  /** Gives a map's entities as they are played. `standIn` names the definition that plays a class which has none. */
  readonly adaptEntities: (
    entities: readonly EntityKeys[],
    readingOf: (classname: string) =>
      | {
          configKeys: ReadonlyMap<string, string>;
          outputs: readonly string[];
          output: string | undefined;
          isBuiltIn: boolean;
        }
      | undefined,
  ) => { keys: EntityKeys; standIn?: string }[];
  /** Those of `definitions` that a replay of version 1 was recorded without. */
  readonly sinceVersion1: readonly Definition[];
  /** Those of `sinceVersion1` that a save of version 1 gains. They have no parts, and no references in their config. */
  readonly joiningVersion1: readonly Definition[];
}

/** All that a game is made of, as gathered from its `entities`. */
export interface GameParts {
  readonly builtIns: BuiltIns;
  /** The built-in ones that are not replaced, then the game's. */
  readonly definitions: readonly Definition[];
  /** Each after those that it needs, with the definitions that name it. */
  readonly systems: ReadonlyMap<SystemDefinition, readonly EntityDefinition[]>;
  /** By name. */
  readonly events: readonly EventDefinition[];
  readonly levelKinds: readonly LevelKind[];
  /** Where a level's wiring file has added to these: the game's own, for the next level. */
  readonly ofGame?: GameParts;
  /** In a replay of version 1, players who find every spawn taken stand inside one another. */
  readonly stacksPlayers?: boolean;
}

export type PartsOptions = Pick<WorldOptions, "entities" | "levelKinds">;

export function gatherParts(builtIns: BuiltIns, { entities = [], levelKinds = [] }: PartsOptions): GameParts {
  if (!Array.isArray(entities)) {
    throw new GuffError("bad-argument", `entities must be a list of definitions, not ${quote(entities)}.`);
  }
  const own = withSpawned(entities);
  const player = own.find((definition) => definition?.name === "player");
  if (player && !traitsOfDefinition(player))
    throw badDefinition('A "player" needs a place: make it with defineEntity.');
  const replaced = new Set(own.map((definition) => definition?.name?.toLowerCase()));
  const definitions = [...builtIns.definitions.filter(({ name }) => !replaced.has(name.toLowerCase())), ...own];

  const gatherer = new Gatherer();
  gatherer.addSystem(music);
  for (const event of BUILT_IN_EVENTS) gatherer.addEvent(event);
  for (const definition of definitions) gatherer.addDefinition(definition);
  const { systems, events } = gatherer;
  return {
    builtIns,
    definitions,
    systems,
    events: [...events.values()].sort((a, b) => (a.name < b.name ? -1 : 1)),
    levelKinds: [...levelKinds, ...[...systems.keys()].flatMap((system) => system.levelKinds), ...builtIns.levelKinds],
  };
}

/** Adds what the definitions spawn, at any depth. One of the same name in `entities` stands in for such a one. */
function withSpawned(entities: readonly Definition[]): readonly Definition[] {
  const listed = new Set(entities.map((definition) => definition?.name));
  const all = [...entities];
  const visit = (definition: Definition): void => {
    if (!isRecord(definition)) return;
    for (const held of typesIn(definition)) if (typeof held !== "string") visit(held);
    for (const spawned of traitsOfDefinition(definition)?.spawns ?? []) {
      if (listed.has(spawned.name) || all.includes(spawned)) continue;
      all.push(spawned);
      visit(spawned);
    }
  };
  entities.forEach(visit);
  return all;
}

class Gatherer {
  readonly systems = new Map<SystemDefinition, EntityDefinition[]>();
  readonly events = new Map<string, EventDefinition>();
  readonly #systemsByName = new Map<string, System>();
  readonly #definitions = new Set<Definition>();

  /** What is no definition is left for the manager to refuse. */
  addDefinition(definition: Definition): void {
    if (!isRecord(definition) || this.#definitions.has(definition)) return;
    this.#definitions.add(definition);
    for (const held of typesIn(definition)) if (typeof held !== "string") this.addDefinition(held);
    const { systems = [], events = [] } = traitsOfDefinition(definition) ?? {};
    for (const event of events) this.addEvent(event);
    for (const system of systems) {
      this.addSystem(system);
      this.systems.get(system as SystemDefinition)!.push(definition as Definition as EntityDefinition);
    }
  }

  addSystem(given: System): void {
    if (!claimName(this.#systemsByName, given, "system")) return;
    const system = given as SystemDefinition;
    for (const need of system.needs) {
      this.addSystem(need);
      if (system.onClients === "none" || (need as SystemDefinition).onClients !== "none") continue;
      throw badDefinition(`${system.name} needs ${need.name}, which is not on clients. Give it onClients: "none" too.`);
    }
    this.systems.set(system, []);
    checkEvents(system.events, `${system.name}.events`);
    for (const event of system.events) this.addEvent(event);
  }

  addEvent(given: WorldEvent): void {
    const event = given as EventDefinition;
    if (!claimName(this.events, event, "event")) return;
    checkSystems(event.systems, `The systems of the event ${event.name}`);
    for (const system of event.systems) this.addSystem(system);
  }
}

/** Tells whether the item is new. Saves and clients go by names, so two items cannot share one. */
function claimName<Item extends { readonly name: string }>(
  known: Map<string, Item>,
  item: Item,
  kind: string,
): boolean {
  const first = known.get(item.name);
  if (first === item) return false;
  if (first) throw new GuffError("duplicate-type", `Two different ${kind}s are named "${item.name}".`);
  known.set(item.name, item);
  return true;
}
