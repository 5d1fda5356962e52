/**
 * Gives a running level another wiring, as if it had been loaded with that and then played.
 *
 * It is the merge that carries a save over to an updated game (`world/saves/update-world.ts`), made in place. The level is
 * loaded aside with the new wiring, and started. Each running entity then takes whatever play has left alone, so a door
 * takes the places that its `start` works out from a new `lip`. The world's origins follow, which keeps its saves right.
 */
import type { Definition } from "../../components/definition.js";
import { GRAPH } from "../../components/manager.js";
import type { Cell } from "../../components/runtime/cell.js";
import type { Graph } from "../../components/runtime/graph.js";
import type { SavedConnection } from "../../components/saved-graph.js";
import type { Scope } from "../../core/scope.js";
import { captureConnection, captureIdleGraph } from "../../persistence/capture.js";
import { isEntity } from "../../world/entity-handle.js";
import type { LiveWorld } from "../../world/live-world.js";
import { finishStartsInNextTick, type Origin, type Origins, originsOf, startOrigins } from "../../world/map/origins.js";
import { capturePlace, restorePlace } from "../../world/place-state.js";
import type { PreparedLevel } from "../../world/prepared-level.js";
import { FreshLevel } from "../../world/saves/fresh-level.js";
import { EntityUpdater } from "../../world/saves/update-entity.js";
import { without } from "../../world/saves/update-world.js";
import type { SystemDefinition } from "../../world/systems/define-system.js";
import type { WorldView } from "../../world/view/world-view.js";
import { labelsOf } from "../../world/wiring/apply-wiring.js";
import { arrangeEntities } from "../../world/wiring/entity-changes.js";
import { partsWith } from "../../world/wiring/level-parts.js";
import { NO_WIRING, type Wiring } from "../../world/wiring/wiring.js";
import type { Entity } from "../../world/world.js";
import { sameData } from "../model/draft.js";
import { entriesOf, valueIn } from "./wiring-edits.js";

/** What a view must catch up with, and what the game's own code threw. */
export interface Updated {
  readonly reconfigured: readonly Entity[];
  /** Those that are new, or have new events to show. */
  readonly systems: readonly SystemDefinition[];
  readonly errors: readonly unknown[];
}

export function showUpdate(
  { reconfigured, systems, errors }: Updated,
  view: WorldView | undefined,
  report: (error: unknown) => void,
): void {
  for (const entity of reconfigured) view?.redraw(entity);
  view?.showSystems(systems).catch(report);
  for (const error of errors) report(error);
}

/** A level with another wiring. The systems of the `extras` have nothing to prepare. */
export function withWiring(prepared: PreparedLevel, wiring: Wiring, extras: readonly Definition[]): PreparedLevel {
  const parts = partsWith(prepared.parts.ofGame ?? prepared.parts, wiring, extras, () => {});
  const systems = [...parts.systems.keys()].filter(({ onClients }) => !prepared.isClient || onClients !== "none");
  const shared = new Map(systems.map((system) => [system, prepared.shared.get(system)]));
  return { ...prepared, wiring, parts, shared, arrange: arrangeEntities };
}

/** A world's level, loaded aside as that world was. `scope` owns it. */
export function drawAside(
  world: LiveWorld,
  prepared: PreparedLevel,
  scope: Scope,
  options: { seed?: string; muted?: boolean } = {},
): FreshLevel {
  // A client's world has no origins, and its players are the server's.
  const { players, values } = originsOf.get(world) ?? { players: 0, values: world.values };
  const settings = { seed: world.seed, tickRate: world.manager.tickRate, players, values, ...options };
  const fresh = new FreshLevel(prepared, settings);
  scope.own(fresh.world);
  return fresh;
}

export function labelIn({ world, families }: FreshLevel, { id }: Origin): string {
  return labelsOf.get(world.manager)!.get(families.get(id)![0].self)!;
}

export class LevelUpdate {
  readonly #world: LiveWorld;
  readonly #graph: Graph;
  readonly #before: Origins;
  readonly #oldWiring: Wiring;
  readonly #fresh: FreshLevel;
  readonly #aside: Scope;
  readonly #prepared: PreparedLevel;
  /** The id in the running world of each of the fresh level's components. */
  readonly #ids: Map<number, number>;

  /** `ids` has the running id of each of the fresh origins, or the one that it is to get. */
  constructor(world: LiveWorld, fresh: FreshLevel, ids: ReadonlyMap<number, number>, aside: Scope) {
    this.#world = world;
    this.#graph = world.manager[GRAPH];
    this.#before = originsOf.get(world)!;
    this.#oldWiring = world.prepared.wiring ?? NO_WIRING;
    this.#fresh = fresh;
    this.#aside = aside;
    this.#prepared = fresh.world.prepared;
    this.#ids = new Map(ids);
  }

  run(): Updated {
    const [world, fresh, ids] = [this.#world, this.#fresh, this.#ids];
    const finishes = world.ticks > 0;
    fresh.start(fresh.origins.entities, finishes);
    const otherLuck = fresh.startsWithOtherLuck(
      (seed) => drawAside(world, this.#prepared, this.#aside, seed),
      finishes,
    );
    const saved = { graph: captureIdleGraph(world.manager) };

    const stale = this.#redefine();
    const systems = this.#takeParts();
    const pairs = this.#pair(stale);
    const staying = new Set(pairs.values());
    const dormant = this.#before.entities.filter((old) => !staying.has(old) && this.#graph.cells.get(old.id)?.saved);
    for (const old of this.#before.entities) {
      const cell = this.#graph.cells.get(old.id);
      if (cell && !staying.has(old) && !cell.saved) this.#graph.discard(cell);
    }
    const cut = this.#cutInPlay();
    for (const origin of fresh.origins.entities) this.#place(origin, pairs.has(origin));

    const updater = new EntityUpdater({ world, saved, fresh, ids, otherLuck });
    const entities = fresh.origins.entities.map((origin) => updater.update(origin, pairs.get(origin)));
    for (const origin of pairs.keys()) if (this.#hasMoved(origin)) this.#putBack(origin);
    const wires = fresh.wiresAmong(ids);
    this.#rewire(wires, cut);
    const dormantIds = new Set(dormant.map(({ id }) => id));
    const dormantWires = this.#before.wires.filter(({ from, to }) => dormantIds.has(from) || dormantIds.has(to));
    originsOf.set(world, { ...fresh.origins, entities: [...entities, ...dormant], wires: [...wires, ...dormantWires] });

    const olds = fresh.origins.entities.map((origin) => pairs.get(origin));
    if (!finishes) finishStartsInNextTick(world, entities);
    const errors = this.#start(entities.filter((_, index) => !olds[index]));
    const changed = entities.filter(({ config }, index) => olds[index] && !sameData(config, olds[index].config));
    const members = changed.flatMap(({ id }) => this.#graph.cells.get(id)?.family() ?? []);
    return { reconfigured: members.flatMap(({ self }) => (isEntity(self) ? self : [])), systems, errors };
  }

  /** Gives the types whose components must be made anew. */
  #redefine(): Set<string> {
    const { registry } = this.#graph;
    const [old, now] = [this.#oldWiring, this.#prepared.wiring!].map((wiring) => entriesOf(wiring, "composites"));
    const definitions = new Map(this.#prepared.parts.definitions.map((definition) => [definition.name, definition]));
    const differs = (name: string): boolean =>
      !sameData(old[name], now[name]) || registry.definitions.has(name) !== definitions.has(name);
    const names = Object.keys({ ...old, ...now }).filter(differs);
    const stale = registry.redefine(new Map(names.map((name) => [name, definitions.get(name)])));
    for (const [name, definition] of definitions) if (!registry.definitions.has(name)) registry.register(definition);
    return stale;
  }

  #takeParts(): SystemDefinition[] {
    const world = this.#world;
    const { parts, shared } = this.#prepared;
    const { declared } = world.events;
    const newEvents = parts.events.filter((event) => !declared.includes(event));
    const newSystems = [...shared.keys()].filter((system) => !world.prepared.shared.has(system));
    world.prepared = this.#prepared;
    if (newEvents.length > 0) world.events.declare([...declared, ...newEvents]);
    world.systems.start(shared);
    return [...new Set([...newSystems, ...newEvents.flatMap(({ systems }) => systems as SystemDefinition[])])];
  }

  /** The old origin of each fresh one whose entity runs on. */
  #pair(stale: ReadonlySet<string>): Map<Origin, Origin> {
    const olds = new Map(this.#before.entities.map((old) => [old.id, old]));
    const pairs = new Map<Origin, Origin>();
    for (const origin of this.#fresh.origins.entities) {
      const old = olds.get(this.#ids.get(origin.id)!);
      if (old?.type !== origin.type || old.name !== origin.name || stale.has(origin.type)) continue;
      // Whoever places a pickup that has been taken wants to see it.
      if (this.#graph.cells.has(old.id) || !this.#hasMoved(origin)) pairs.set(origin, old);
    }
    return pairs;
  }

  #hasMoved(origin: Origin): boolean {
    const entity = labelIn(this.#fresh, origin);
    const entriesIn = (wiring: Wiring) =>
      (["add", "move"] as const).map((section) => valueIn(wiring, { entity, section }));
    return !sameData(entriesIn(this.#oldWiring), entriesIn(this.#prepared.wiring!));
  }

  /** Makes an entity unless it runs on, and notes its parts' ids. */
  #place(origin: Origin, runsOn: boolean): void {
    const id = this.#ids.get(origin.id)!;
    const drawn = this.#fresh.families.get(origin.id)!;
    const cell = runsOn ? this.#graph.cells.get(id) : this.#build(origin, id);
    for (const [index, { id: own, self }] of cell?.family().entries() ?? []) {
      this.#ids.set(drawn[index].id, own);
      if (!runsOn && isEntity(self)) restorePlace(self, this.#fresh.drawnPlaces.get(drawn[index].id)!);
    }
  }

  #build({ type, name }: Origin, id: number): Cell {
    const blueprint = this.#graph.registry.blueprintOf(type);
    const cell = this.#graph.build(blueprint, blueprint.config.default, id);
    this.#world.roster.name(cell.self, name);
    return cell;
  }

  /** An entity goes where it is put, also if play has taken it elsewhere. */
  #putBack({ id }: Origin): void {
    for (const { id: member, self } of this.#fresh.families.get(id)!) {
      const running = this.#graph.cells.get(this.#ids.get(member)!)?.self;
      if (!isEntity(self) || !isEntity(running)) continue;
      const { position, angles, velocity } = capturePlace(self);
      restorePlace(running, { ...capturePlace(running), position, angles, velocity });
    }
  }

  /** The level's wires that the game has cut, or that have fired once, between entities that run on. */
  #cutInPlay(): SavedConnection[] {
    const { cells } = this.#graph;
    const possible = this.#before.wires.filter(({ from, to }) => cells.has(from) && cells.has(to));
    return without(possible, this.#world.manager.connections.map(captureConnection));
  }

  /** A source with any change gets all its wires anew, so that they deliver in the order of a new game. */
  #rewire(wires: readonly SavedConnection[], cut: readonly SavedConnection[]): void {
    const graph = this.#graph;
    const running = Array.from(graph.wires.values(), (wire) => ({ ...captureConnection(wire.connection), wire }));
    const gamesOwn = new Set(without(running, this.#before.wires));
    const present = bySource(running.filter((each) => !gamesOwn.has(each)));
    const possible = wires.filter(({ from, to }) => graph.cells.has(from) && graph.cells.has(to));
    const wanted = bySource(without(possible, cut));
    for (const source of new Set([...present.keys(), ...wanted.keys()])) {
      const [has, needs] = [present.get(source) ?? [], wanted.get(source) ?? []];
      if (
        sameData(
          has.map(({ wire }) => captureConnection(wire.connection)),
          needs,
        )
      )
        continue;
      for (const { wire } of has) graph.disconnect(wire);
      for (const wire of needs)
        graph.connect({ ...wire, from: graph.cells.get(source)!, to: graph.cells.get(wire.to)! });
    }
  }

  #start(origins: readonly Origin[]): unknown[] {
    const errors: unknown[] = [];
    startOrigins(this.#world, origins, (work) => {
      try {
        work();
      } catch (error) {
        errors.push(error);
      }
    });
    return errors;
  }
}

function bySource<Wire extends SavedConnection>(wires: readonly Wire[]): Map<number, Wire[]> {
  const lists = new Map<number, Wire[]>();
  for (const wire of wires) {
    if (!lists.has(wire.from)) lists.set(wire.from, []);
    lists.get(wire.from)!.push(wire);
  }
  return lists;
}
