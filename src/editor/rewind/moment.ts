import { GRAPH } from "../../components/manager.js";
import type { Cell, Wire } from "../../components/runtime/cell.js";
import type { Graph } from "../../components/runtime/graph.js";
import { plugIn } from "../../components/runtime/wiring.js";
import type { SavedComponent, SavedConnection } from "../../components/saved-graph.js";
import { spellWireOptions } from "../../components/wire-options.js";
import { Random } from "../../core/random.js";
import { captureConnection } from "../../persistence/capture.js";
import { restoreComponents } from "../../persistence/restore.js";
import type { Progress } from "../../world/campaign/campaign.js";
import { isEntity, placementOf } from "../../world/entity-handle.js";
import type { LiveWorld } from "../../world/live-world.js";
import { type Origins, originsOf } from "../../world/map/origins.js";
import { IDLE } from "../../world/player-input.js";
import type { PreparedLevel } from "../../world/prepared-level.js";
import { restoreValues } from "../../world/saves/plain-values.js";
import { decodeSystem } from "../../world/saves/saved-systems.js";
import { captureWithoutOrigins, type SavedWorld } from "../../world/saves/saved-world.js";
import { restoreWorldState } from "../../world/world-state.js";

/** A world between two ticks: as a save holds it, and with the very components and wires that it had. */
export interface Moment {
  readonly saved: SavedWorld;
  readonly progress: Progress;
  /** The level with the wiring that it then had, and what that made of its entities. An edit replaces both. */
  readonly prepared: PreparedLevel;
  readonly origins: Origins | undefined;
  readonly cells: readonly Cell[];
  /** Those inside composites, the innermost first. */
  readonly innerWires: readonly Wire[];
  readonly wires: readonly Wire[];
}

export function captureMoment(world: LiveWorld): Moment {
  const { campaign, prepared } = world;
  const origins = originsOf.get(world);
  return { saved: captureWithoutOrigins(world), progress: campaign.progress, prepared, origins, ...partsOf(world) };
}

/** Another world's state, to be restored with as many of this world's own components and wires as fit it. */
export function adoptMoment(world: LiveWorld, other: LiveWorld): Moment {
  return { ...captureMoment(other), ...partsOf(world) };
}

function partsOf({ manager }: LiveWorld): Pick<Moment, "cells" | "innerWires" | "wires"> {
  const graph = manager[GRAPH];
  const cells = [...graph.cells.values()];
  const parts = cells.filter(({ parent }) => parent).reverse();
  const innerWires = parts.flatMap((part) => [...(part.wires ?? [])].filter(({ from }) => from === part));
  return { cells, innerWires, wires: [...graph.wires.values()] };
}

/**
 * Puts a world back as continuing a save would, but in the same objects, so that the entities which a game or the editor
 * holds stay good. It leaves the world deaf: the game's listeners and the view hear nothing until `campaign.listenAgain`.
 */
export function restoreMoment(world: LiveWorld, moment: Moment): void {
  const saved = structuredClone(moment.saved);
  const graph = world.manager[GRAPH];
  empty(world);
  graph.nextId = saved.graph.nextId;
  graph.messenger.schedule.now = saved.graph.ticks;
  world.campaign.progress = moment.progress;
  world.prepared = moment.prepared;
  if (moment.origins) originsOf.set(world, moment.origins);

  world.campaign.setUp(() => {
    const { components, connections, pending } = saved.graph;
    for (const cell of cellsThatFit(moment.cells, components)) revive(world, cell);
    for (const wire of moment.innerWires) if (!wire.from.removed) plugIn(wire);
    restoreComponents(graph, components, pending);
    // A hash follows the order of the cells, and those that were built anew have come last.
    for (const cell of components.map(({ id }) => graph.cells.get(id)!)) {
      graph.cells.delete(cell.id);
      graph.cells.set(cell.id, cell);
    }
    reconnect(graph, connections, moment.wires);

    // Systems start with the seed's first random numbers, as in any other world.
    world.random.state = new Random(world.seed).state;
    restoreWorldState(world, { ...saved, values: restoreValues(saved) });
    // An edit may have brought more.
    world.systems.start(moment.prepared.shared);
    world.systems.restore(saved.systems.map(decodeSystem));
    world.random.state = saved.random;
  });
}

function empty(world: LiveWorld): void {
  const graph = world.manager[GRAPH];
  world.events.clear();
  world.systems.reset();
  for (const list of [world.space.colliders, world.viewpoints, world.ticker.inputFilters, graph.parked])
    list.length = 0;
  world.ticker.inputs.clear();
  for (const cell of graph.cells.values()) if (!cell.parent) graph.discard(cell);
  // The guard lets go of removed components' data when it next looks.
  graph.guard?.check();
}

/** The whole components whose ids, types and parts are the saved ones. */
function cellsThatFit(cells: readonly Cell[], components: readonly SavedComponent[]): Cell[] {
  const byId = new Map(components.map((component) => [component.id, component]));
  const fits = ({ id, blueprint, parent, parts }: Cell): boolean => {
    const saved = byId.get(id);
    return saved?.type === blueprint.name && saved.parent === parent?.id && [...(parts?.values() ?? [])].every(fits);
  };
  return cells.filter((cell) => !cell.parent && fits(cell));
}

function revive(world: LiveWorld, whole: Cell): void {
  for (const cell of whole.family()) {
    cell.removed = false;
    // A save names only the out-slots that have left their defaults.
    for (const outlet of cell.outlets.values()) if (outlet !== cell.stateOutlet) outlet.last = outlet.slot.type.default;
    if (isEntity(cell.self)) placementOf(cell.self).input = IDLE;
    world.manager[GRAPH].enlist(cell);
    world.roster.enlist(cell, cell.self);
  }
}

function reconnect(graph: Graph, connections: readonly SavedConnection[], known: readonly Wire[]): void {
  const keyOf = (wire: SavedConnection): string =>
    JSON.stringify([wire.from, wire.output, wire.to, wire.input, spellWireOptions(wire)]);
  const unused = new Map<string, Wire[]>();
  for (const wire of known) {
    if (wire.from.removed || wire.to.removed) continue;
    const key = keyOf(captureConnection(wire.connection));
    unused.set(key, [...(unused.get(key) ?? []), wire]);
  }
  for (const saved of connections) {
    const wire = unused.get(keyOf(saved))?.shift();
    if (wire) graph.wires.set(wire.connection, plugIn(wire));
    else graph.connect({ ...saved, from: graph.cells.get(saved.from)!, to: graph.cells.get(saved.to)! });
  }
}
