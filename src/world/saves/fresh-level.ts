import { GRAPH } from "../../components/manager.js";
import type { Cell } from "../../components/runtime/cell.js";
import type { SavedConnection, SavedRecord } from "../../components/saved-graph.js";
import type { PropertyType } from "../../components/types/property-type.js";
import { buildWorld } from "../build-world.js";
import { isEntity } from "../entity-handle.js";
import type { LiveWorld, WorldSettings } from "../live-world.js";
import { type Origin, type Origins, type Start, startOrigins } from "../map/origins.js";
import { drawMap } from "../map/populate.js";
import { capturePlace, type PlaceState } from "../place-state.js";
import type { PreparedLevel } from "../prepared-level.js";
import { mapReferences } from "../wiring/references.js";

interface FreshOptions extends WorldSettings {
  readonly players: number;
  /** No handler runs, not even a player's `start`. */
  readonly muted?: boolean;
}

/** The id in the continued world of each component of a fresh level. */
export type Ids = ReadonlyMap<number, number>;

/** Today's map, loaded aside as a new game would have it. Nobody sees or hears it. */
export class FreshLevel {
  readonly world: LiveWorld;
  readonly origins: Origins;
  /** Each entity with its parts, and their places as drawn. A `start` may go on to remove or move them. */
  readonly families = new Map<number, Cell[]>();
  readonly drawnPlaces = new Map<number, PlaceState>();
  /** Of its random numbers, before any entity has started. */
  readonly #luck: number;

  constructor(prepared: PreparedLevel, { players, muted = false, ...settings }: FreshOptions) {
    let drawn!: Origins;
    this.world = buildWorld(prepared, settings, (world) => {
      world.manager[GRAPH].messenger.muted = muted;
      drawn = drawMap(world, { players, wiring: prepared.wiring, attempt });
    });
    const graph = this.world.manager[GRAPH];
    this.#luck = this.world.random.state;
    // Only a player's `start` can have removed anything yet.
    this.origins = { ...drawn, entities: drawn.entities.filter(({ id }) => graph.cells.has(id)) };
    for (const { id } of this.origins.entities) this.families.set(id, graph.cells.get(id)!.family());
    for (const { id, self } of graph.cells.values()) if (isEntity(self)) this.drawnPlaces.set(id, capturePlace(self));
  }

  /** Fills in the `starts` of some of its origins. With `finishes`, the timers of the first tick run too. */
  start(origins: readonly Origin[], finishes: boolean): void {
    const { world } = this;
    const graph = world.manager[GRAPH];
    startOrigins(world, origins, attempt);
    if (!finishes) return;
    attempt(() => graph.tick(new Set(Array.from(graph.cells.values(), ({ self }) => self))));
    world.events.notify("tick", undefined);
  }

  /** The same starts again, by id, in a level with other random numbers. Undefined if they drew none. */
  startsWithOtherLuck(
    drawAfresh: (options: { seed: string }) => FreshLevel,
    finishes: boolean,
  ): Map<number, Start> | undefined {
    if (this.world.random.state === this.#luck) return undefined;
    const other = drawAfresh({ seed: `not ${this.world.seed}` });
    const started = other.origins.entities.filter((_, index) => this.origins.entities[index]?.starts);
    other.start(started, finishes);
    return new Map(started.flatMap(({ starts = [] }) => starts.map((start) => [start.id, start])));
  }

  configOf({ id, config }: Origin, ids: Ids): SavedRecord {
    return renumber(this.families.get(id)![0].blueprint.config, config, ids) as SavedRecord;
  }

  wiresAmong(ids: Ids): SavedConnection[] {
    const joined = this.origins.wires.filter(({ from, to }) => ids.has(from) && ids.has(to));
    return joined.map((wire) => ({ ...wire, from: ids.get(wire.from)!, to: ids.get(wire.to)! }));
  }
}

/** A saved value with other ids in its references. One that has no other id becomes null. */
export function renumber(type: PropertyType, value: unknown, ids: Ids): unknown {
  return mapReferences(type, value, (id) => ids.get(id as number) ?? null);
}

function attempt(work: () => unknown): void {
  try {
    work();
  } catch {
    // A fault in a handler shows in a new game. It must not cost a player their save.
  }
}
