import type { Component } from "../../components/component.js";
import { GRAPH } from "../../components/manager.js";
import { type Blueprint, readConfig } from "../../components/runtime/blueprint.js";
import type { Cell } from "../../components/runtime/cell.js";
import type { Graph } from "../../components/runtime/graph.js";
import { messageOf } from "../../core/errors.js";
import { closestName } from "../../core/suggest.js";
import type { EntityKeys } from "../../level/entity-keys.js";
import { captureConnection } from "../../persistence/capture.js";
import { defineEntity } from "../define-entity.js";
import { isEntity } from "../entity-handle.js";
import type { BuiltIns } from "../game-parts.js";
import type { LiveWorld } from "../live-world.js";
import { applyWiring } from "../wiring/apply-wiring.js";
import type { Wiring } from "../wiring/wiring.js";
import { configKeysOf, mapTraitsOf, readMapConfig } from "./map-config.js";
import { placeFromKeys } from "./map-place.js";
import { mainOutputOf, wireFromKeys } from "./map-wires.js";
import { captureOrigin, hashSources, type Origins, originsOf, placeOfOrigin, startOrigins } from "./origins.js";

/** Stands in for an entity that is not played, where another refers to it: a teleporter may aim at a spawn. */
export const Marker = defineEntity({ name: "marker", doc: "A place that another entity refers to." });

/** What a glTF level reads for itself, on any object. */
const SCENE_KEYS = /^(solid|visible|convex|contents|surface|depth|animation|lightmap\w*)$/;

/** One of the map's entities, and what it has become. */
interface Entry {
  readonly keys: EntityKeys;
  /** Undefined if it is not played. */
  readonly blueprint: Blueprint | undefined;
  /** The definition that plays it, if its class has none. */
  readonly standIn: string | undefined;
  cell?: Cell;
}

/** Makes a map's entities into components, and its targets into wires. They start once all that, and the players, are there. */
export function populate(world: LiveWorld, players: number, wiring?: Wiring): void {
  const origins = drawMap(world, { players, wiring });
  originsOf.set(world, origins);
  startOrigins(world, origins.entities);
}

interface DrawOptions {
  readonly players: number;
  readonly wiring: Wiring | undefined;
  /** Runs the adding of each player, whose `start` may throw. */
  readonly attempt?: (work: () => void) => void;
}

/** Places a map's entities and its players, and applies its wiring file. Only the players start. */
export function drawMap(world: LiveWorld, { players, wiring, attempt = (work) => work() }: DrawOptions): Origins {
  const values = structuredClone(world.values);
  const drawn: Map<Cell, EntityKeys | undefined> = placeEntities(world);
  const arranged = wiring && world.prepared.arrange?.(world, wiring, drawn);
  world.systems.start();
  if (players > 0 && world.level.spawns.length === 0) {
    const message = `${world.level.path} has no info_player_start, so players start near its middle.`;
    world.warnings.push({ code: "no-spawn", message });
  }
  for (let count = 0; count < players; count++) attempt(() => world.addPlayer());
  for (const player of world.players) drawn.set(world.manager[GRAPH].cellOf(player), undefined);
  if (wiring) applyWiring(world, wiring, arranged?.labels);

  const entities = Array.from(drawn, ([cell, keys]) =>
    captureOrigin(world, cell, arranged?.places.get(cell) ?? placeOfOrigin(cell, keys)),
  );
  const ids = new Set(entities.map(({ id }) => id));
  const wires = world.manager.connections.map(captureConnection).filter(({ from, to }) => ids.has(from) && ids.has(to));
  return { hash: hashSources(world, wiring), players, values, entities, wires };
}

/** Places, configures and wires a map's entities, and starts none. Gives each with its keys, in the map's order. */
export function placeEntities(world: LiveWorld): Map<Cell, EntityKeys> {
  return new Population(world).build();
}

class Population {
  readonly #world: LiveWorld;
  readonly #graph: Graph;
  readonly #entries: Entry[];
  /** By lower-case `targetname`. */
  readonly #named = new Map<string, Entry[]>();
  /** The definitions' names, by their lower case. */
  readonly #types: ReadonlyMap<string, string>;
  readonly #warned = new Set<string>();
  readonly #builtIns: BuiltIns;

  constructor(world: LiveWorld) {
    this.#world = world;
    this.#builtIns = world.prepared.parts.builtIns;
    this.#graph = world.manager[GRAPH];
    const { registry } = this.#graph;
    this.#types = new Map(Array.from(registry.definitions.keys(), (name) => [name.toLowerCase(), name]));
    const blueprintOf = (classname = ""): Blueprint | undefined => {
      const type = this.#types.get(classname.toLowerCase());
      return type === undefined ? undefined : registry.blueprintOf(type);
    };
    const adapted = this.#builtIns.adaptEntities(world.level.entities, (classname) => {
      const blueprint = blueprintOf(classname);
      if (!blueprint) return undefined;
      const isBuiltIn = this.#builtIns.definitions.includes(registry.definitions.get(blueprint.name)!);
      const outputs = Array.from(blueprint.outputs.keys(), (name) => name.toLowerCase());
      return {
        configKeys: configKeysOf(blueprint),
        outputs,
        output: mainOutputOf(blueprint)?.toLowerCase(),
        isBuiltIn,
      };
    });
    this.#entries = adapted.map(({ keys, standIn }) => ({
      keys,
      standIn,
      blueprint: blueprintOf(standIn ?? keys.classname),
    }));
    for (const entry of this.#entries) {
      const name = entry.keys.targetname?.trim().toLowerCase();
      if (!name) continue;
      if (!this.#named.has(name)) this.#named.set(name, []);
      this.#named.get(name)!.push(entry);
    }
  }

  build(): Map<Cell, EntityKeys> {
    this.#warnOfUnknownClasses();
    const played = this.#entries.filter((entry) => entry.blueprint);
    // References may point forwards, so keys are read once every component exists.
    for (const entry of played) this.#create(entry, entry.blueprint!);
    for (const entry of played) this.#configure(entry);
    for (const entry of played) this.#wire(entry);
    return new Map(this.#entries.flatMap(({ cell, keys }) => (cell ? [[cell, keys]] : [])));
  }

  #create(entry: Entry, blueprint: Blueprint): Cell {
    const cell = (entry.cell = this.#graph.build(blueprint, blueprint.config.default));
    this.#world.roster.name(cell.self, entry.keys.targetname?.trim() ?? "");
    for (const { self } of cell.family()) {
      if (isEntity(self)) placeFromKeys(self, entry.keys, (code, problem) => this.#warn(entry, code, problem));
    }
    return cell;
  }

  #configure(entry: Entry): void {
    const graph = this.#graph;
    const cell = entry.cell!;
    const config = readMapConfig(cell.blueprint, entry.keys, {
      reading: graph.reading,
      unit: this.#world.level.unit,
      refer: (name, key) => this.#lookUp(entry, name, key).map((target) => this.#componentOf(target)),
      warn: (code, problem) => this.#warn(entry, code, problem),
    });
    const { required = [], classnames = [] } = mapTraitsOf(cell.blueprint);
    for (const key of required)
      if ((config[key] ?? "") === "") this.#warn(entry, "bad-map-key", `needs the key "${key}".`);
    for (const key of classnames) if (config[key]) config[key] = this.#typeNamed(entry, config[key] as string);
    try {
      graph.prepareConfig(cell.blueprint, readConfig(cell.blueprint, config, graph.reading))(cell);
    } catch (error) {
      // A composite hands one key to several parts, whose ranges may differ.
      this.#warn(entry, "bad-map-key", `keeps its defaults. ${messageOf(error)}`);
    }
  }

  #typeNamed(entry: Entry, classname: string): string {
    const type = this.#types.get(classname.trim().toLowerCase());
    if (type) return type;
    const problem = `names "${classname}", which has no definition among the entities.`;
    this.#warn(entry, "unknown-classname", problem + this.#hint(classname, this.#types.values()));
    return classname;
  }

  #componentOf(entry: Entry): Component {
    return (entry.cell ?? this.#create(entry, this.#graph.registry.blueprintOf(Marker.name))).self;
  }

  #wire(entry: Entry): void {
    wireFromKeys(entry.cell!, entry.keys, {
      graph: this.#graph,
      unit: this.#world.level.unit,
      hasName: (name) => this.#named.has(name.toLowerCase()),
      targets: (name, key) => this.#lookUp(entry, name, key).flatMap(({ blueprint, cell }) => (blueprint ? cell! : [])),
      warn: (code, problem) => this.#warn(entry, code, problem),
      passOver: (key) => this.#warnIfMisspelt(entry, key),
    });
  }

  /** A key that nothing reads is likely a slip if it is close to a config key that the entity leaves out. */
  #warnIfMisspelt(entry: Entry, key: string): void {
    const { keys, blueprint } = entry;
    const isStock = this.#builtIns.definitions.includes(this.#graph.registry.definitions.get(blueprint!.name)!);
    // A modelling program offers no list of keys, so each is typed by hand.
    const isTyped = this.#world.level.unit === 1;
    // Quake's maps hold many keys that the stock entities do without. Editors begin theirs with an underscore.
    if ((isStock && !isTyped) || key.startsWith("_") || (isTyped && SCENE_KEYS.test(key))) return;
    const known = [...configKeysOf(blueprint!).keys(), ...(isTyped ? ["target", "targetname"] : [])];
    const leftOut = known.filter((each) => keys[each] === undefined);
    const hint = this.#hint(key, leftOut);
    if (hint) this.#warn(entry, "bad-map-key", `has "${key}" "${keys[key]}", which is ignored.${hint}`);
  }

  #lookUp(from: Entry, name: string, key: string): readonly Entry[] {
    const found = this.#named.get(name.toLowerCase());
    if (found) return found;
    const problem = `names "${name}" in "${key}", but nothing has that targetname.`;
    this.#warn(from, "dangling-target", problem + this.#hint(name, this.#named.keys()));
    return [];
  }

  #warnOfUnknownClasses(): void {
    const unknown = new Map<string, { first: Entry; count: number }>();
    for (const entry of this.#entries) {
      const classname = entry.keys.classname?.toLowerCase() ?? "";
      if ((entry.blueprint && !entry.standIn) || this.#builtIns.isUnplayed(classname)) continue;
      const { first, count } = unknown.get(classname) ?? { first: entry, count: 0 };
      unknown.set(classname, { first, count: count + 1 });
    }
    for (const [classname, { first, count }] of unknown) {
      const rest = count > 1 ? `, as are ${count - 1} more of its kind` : "";
      const hint = this.#hint(classname, this.#graph.registry.definitions.keys());
      const fate = first.standIn ? "a plain wall" : "left out";
      this.#warn(first, "unknown-classname", `has no definition among the entities, and is ${fate}${rest}.${hint}`);
    }
  }

  /** A search for each of very many faults would take long, and nobody reads that far. */
  #hint(wrong: string, valid: Iterable<string>): string {
    const nearest = this.#warned.size < 50 ? closestName(wrong, valid) : undefined;
    return nearest === undefined ? "" : ` Did you mean "${nearest}"?`;
  }

  #warn({ keys }: Entry, code: string, problem: string): void {
    const { classname = "An entity with no classname", targetname, origin, model } = keys;
    const where = origin === undefined ? model && `(${model})` : `at (${origin})`;
    const who = [classname, targetname && `"${targetname}"`, where].filter(Boolean).join(" ");
    const message = `${this.#world.level.path}: ${who} ${problem}`;
    if (!this.#warned.has(message)) this.#world.warnings.push({ code, message });
    this.#warned.add(message);
  }
}
