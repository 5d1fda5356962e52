/**
 * Carries a save over to a game that has been updated. It is a three-way merge of:
 *
 * - the save's origins: what the old map made of each entity (`map/origins.ts`);
 * - the saved entities: what the player made of those;
 * - a `FreshLevel`: what the new map makes.
 *
 * `match-entities.ts` tells which old entity is which new one. The save is then restored without those that the map has
 * lost, and `update-entity.ts` gives each of the others whatever the player left alone. Saved entities keep their ids.
 */
import { GRAPH } from "../../components/manager.js";
import type { Cell } from "../../components/runtime/cell.js";
import type { Graph } from "../../components/runtime/graph.js";
import type { SavedComponent, SavedConnection } from "../../components/saved-graph.js";
import { spellWireOptions } from "../../components/wire-options.js";
import { isEntity } from "../entity-handle.js";
import type { LiveWorld } from "../live-world.js";
import { classesOf, type Origin, originsOf, type Start, startOrigins } from "../map/origins.js";
import { type PlaceState, restorePlace } from "../place-state.js";
import type { FreshLevel } from "./fresh-level.js";
import { matchEntities, type Matching } from "./match-entities.js";
import type { SavedWorld } from "./saved-world.js";
import { EntityUpdater } from "./update-entity.js";

interface UpdateOptions {
  readonly drawAfresh: (options?: { seed: string }) => FreshLevel;
  /** Only the level's walls, the wiring file or definitions have changed. */
  readonly isSameMap: boolean;
}

export class WorldUpdate {
  readonly #world: LiveWorld;
  readonly #graph: Graph;
  readonly #saved: SavedWorld;
  readonly #isSameMap: boolean;
  readonly #fresh: FreshLevel;
  readonly #matching: Matching;
  /** The fresh starts again, with other random numbers. Undefined if they drew none. */
  readonly #otherLuck: Map<number, Start> | undefined;
  /** Old entities whose class is still in the map, but has no definition today. They stay, as placeholders. */
  readonly #dormant: Origin[];
  readonly #deleted = new Set<number>();

  /** `world` is empty. */
  constructor(world: LiveWorld, saved: SavedWorld, { drawAfresh, isSameMap }: UpdateOptions) {
    this.#world = world;
    this.#graph = world.manager[GRAPH];
    this.#saved = saved;
    this.#isSameMap = isSameMap;
    const fresh = (this.#fresh = drawAfresh());
    const finishes = saved.graph.ticks > 0;

    // Without origins, what the entities' starts make is needed to tell them apart.
    if (!saved.origins) fresh.start(fresh.origins.entities, finishes);
    const { old, pairs } = (this.#matching = matchEntities(saved, fresh));
    if (saved.origins)
      fresh.start(
        fresh.origins.entities.filter((origin) => pairs.has(origin)),
        finishes,
      );
    this.#otherLuck = fresh.startsWithOtherLuck(drawAfresh, finishes);

    for (const [origin, match] of pairs) {
      const staysOnlyNow = match.leftAtStart && !origin.leftAtStart;
      if (staysOnlyNow && !this.#isLuck(origin)) pairs.delete(origin);
      else if (origin.leftAtStart && !this.#isLuck(origin)) this.#deleted.add(match.id);
    }
    const matched = new Set(pairs.values());
    const classes = classesOf(world, world.prepared.wiring);
    const isDormant = ({ type }: Origin) =>
      classes.has(type.toLowerCase()) && !this.#graph.registry.definitions.has(type);
    this.#dormant = old.filter(isDormant);
    for (const origin of old) {
      if (!matched.has(origin) && !isDormant(origin) && !saved.players.includes(origin.id))
        this.#deleted.add(origin.id);
    }
  }

  /** The save without what the map has lost, and with only the wires that are not the map's. */
  survivors(): SavedWorld {
    const { graph, names } = this.#saved;
    const places = this.#withNewBrushes();
    const types = new Map(graph.components.map(({ id, type }) => [id, type]));
    // A composite comes before its parts.
    for (const component of graph.components) {
      const { id, parent } = component;
      if (parent === undefined) continue;
      if (this.#deleted.has(parent) || this.#isLostPart(component, types.get(parent))) this.#deleted.add(id);
    }
    const stays = (id: number) => !this.#deleted.has(id);
    const newNames = Array.from(this.#matching.pairs, ([{ name }, { id }]): [number, string] => [id, name]);
    const connections = without(graph.connections, this.#oldWires({ dormant: false }));
    return {
      ...this.#saved,
      names: [...new Map([...names, ...newNames])],
      places,
      graph: {
        ...graph,
        components: graph.components.filter(({ id }) => stays(id)),
        connections: connections.filter(({ from, to }) => stays(from) && stays(to)),
        pending: graph.pending.filter(({ component }) => stays(component)),
      },
    };
  }

  /** Completes the world that the survivors were restored into. */
  apply(): void {
    const [world, fresh] = [this.#world, this.#fresh];
    const { pairs } = this.#matching;
    const ids = new Map<number, number>();
    for (const origin of fresh.origins.entities) {
      const id = pairs.get(origin)?.id ?? this.#add(origin).id;
      ids.set(origin.id, id);
      const family = this.#graph.cells.get(id)?.family() ?? [];
      for (const [index, part] of family.entries()) ids.set(fresh.families.get(origin.id)![index].id, part.id);
    }

    const updater = new EntityUpdater({ world, saved: this.#saved, fresh, ids, otherLuck: this.#otherLuck });
    const added: Origin[] = [];
    const entities = fresh.origins.entities.map((origin) => {
      const match = pairs.get(origin);
      const updated = updater.update(origin, match);
      if (!match) added.push(updated);
      return updated;
    });
    const wires = fresh.wiresAmong(ids);
    this.#rewire(wires);
    originsOf.set(world, {
      ...fresh.origins,
      entities: [...entities, ...this.#dormant],
      wires: [...wires, ...this.#oldWires({ dormant: true })],
    });
    startOrigins(world, added);
  }

  /** Whether an entity stays or leaves at its start by chance. */
  #isLuck({ id, leftAtStart = false }: Origin): boolean {
    return this.#otherLuck?.has(id) === leftAtStart;
  }

  /** A compiler numbers brush models afresh. A clone has the brushes of its original, and goes if they do. */
  #withNewBrushes(): [number, PlaceState][] {
    if (this.#isSameMap) return this.#saved.places;
    const brushes = new Map(Array.from(this.#matching.pairs, ([origin, match]) => [match.brush, origin.brush]));
    for (const { brush } of this.#dormant) brushes.set(brush, 0);
    const parents = new Map(this.#saved.graph.components.map(({ id, parent }) => [id, parent]));
    const drawn = new Set(this.#matching.old.map(({ id }) => id));
    return this.#saved.places.map(([id, place]) => {
      if (place.brush === 0) return [id, place];
      const isClone = !drawn.has(id) && parents.get(id) === undefined;
      if (isClone && !brushes.get(place.brush)) this.#deleted.add(id);
      return [id, { ...place, brush: brushes.get(place.brush) ?? 0 }];
    });
  }

  #isLostPart({ type, part }: SavedComponent, compositeType = ""): boolean {
    const { registry } = this.#graph;
    if (registry.missing(compositeType).length > 0) return false;
    return registry.blueprintOf(compositeType).composite?.parts.get(part!)?.blueprint.name !== type;
  }

  /** The old map's wires that have a dormant end, or those that have none. */
  #oldWires({ dormant }: { dormant: boolean }): SavedConnection[] {
    const ids = new Set(this.#dormant.map(({ id }) => id));
    return this.#matching.oldWires.filter(({ from, to }) => (ids.has(from) || ids.has(to)) === dormant);
  }

  /** Places an entity that the map has gained. It is configured and started once all are there. */
  #add(origin: Origin): Cell {
    const blueprint = this.#graph.registry.blueprintOf(origin.type);
    const cell = this.#graph.build(blueprint, blueprint.config.default);
    this.#world.roster.name(cell.self, origin.name);
    const drawn = this.#fresh.families.get(origin.id)!;
    for (const [index, { self }] of cell.family().entries()) {
      if (isEntity(self)) restorePlace(self, this.#fresh.drawnPlaces.get(drawn[index].id)!);
    }
    return cell;
  }

  /** The map's wires deliver first, as in a new game. Those that the player cut stay cut. */
  #rewire(mapWires: SavedConnection[]): void {
    const graph = this.#graph;
    const own = [...graph.wires.values()];
    for (const wire of own) graph.disconnect(wire);
    const cut = without(this.#matching.oldWires, this.#saved.graph.connections);
    for (const wire of without(mapWires, cut)) {
      const [from, to] = [graph.cells.get(wire.from), graph.cells.get(wire.to)];
      if (from && to) graph.connect({ ...wire, from, to });
    }
    for (const { connection, from, to } of own) graph.connect({ ...connection, from, to });
  }
}

/** Each of `taken` takes away one equal wire. */
export function without<Wire extends SavedConnection>(
  wires: readonly Wire[],
  taken: readonly SavedConnection[],
): Wire[] {
  const keyOf = ({ from, output, to, input, ...options }: SavedConnection) =>
    JSON.stringify([from, output, to, input, spellWireOptions(options)]);
  const counts = new Map<string, number>();
  for (const key of taken.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return wires.filter((wire) => {
    const count = counts.get(keyOf(wire)) ?? 0;
    counts.set(keyOf(wire), count - 1);
    return count <= 0;
  });
}
