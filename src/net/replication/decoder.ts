import { GRAPH } from "../../components/manager.js";
import { readConfig } from "../../components/runtime/blueprint.js";
import type { Cell } from "../../components/runtime/cell.js";
import type { Graph } from "../../components/runtime/graph.js";
import { type Reading, readValue } from "../../components/types/values.js";
import { GuffError, messageOf } from "../../core/errors.js";
import { setOwn } from "../../core/records.js";
import { isEntity, placementOf } from "../../world/entity-handle.js";
import { restorePlace } from "../../world/place-state.js";
import type { Replica, RunningTimer } from "../../world/replica.js";
import type { KeptState, SystemDefinition } from "../../world/systems/define-system.js";
import { restoreOne } from "../../world/systems/running-systems.js";
import type { Entity } from "../../world/world.js";
import { mirroredSystems } from "./format.js";
import { Field, Layouts } from "./layout.js";
import { resolveLoose } from "./loose-values.js";
import { SnapshotReader } from "./snapshot-reader.js";
import type { Arrival, Sample, SentEvent, SentPlace, Snapshot } from "./snapshot.js";

export interface ApplyOptions {
  /** Whether to move an entity that is there already to its sent place. Default: yes. One that arrives is always placed. */
  moves?: (entity: Entity) => boolean;
}

/** Brings a replica up to date from an `Encoder`'s bytes. */
export class Decoder {
  readonly replica: Replica;
  readonly #graph: Graph;
  readonly #layouts = new Layouts();
  readonly #reader: SnapshotReader;
  /** The fields that each component was last given. */
  readonly #given = new WeakMap<Cell, Sample["fields"]>();
  /** A reference to what is out of sight reads as null. */
  readonly #fromIds: Reading = { ref: (id) => this.#graph.cells.get(id as number)?.self ?? null, ignoresRanges: true };
  readonly #systems: readonly [SystemDefinition, KeptState][];
  /** What each system was last sent. */
  readonly #systemStates = new Map<number, Uint8Array>();
  #playerId = 0;

  constructor(replica: Replica) {
    this.replica = replica;
    this.#graph = replica.world.manager[GRAPH];
    this.#reader = new SnapshotReader(this.#graph.registry, this.#layouts, replica.world.events.declared);
    this.#systems = mirroredSystems(replica.world);
  }

  /** The client's own player, once a snapshot has been applied. */
  get player(): Entity | undefined {
    return this.#entity(this.#playerId);
  }

  /** Parses the next snapshot, and leaves the world alone. Read each once, in order. */
  read(bytes: Uint8Array): Snapshot {
    return this.#reader.read(bytes);
  }

  /** Spawns, changes and removes entities, then plays the events. Apply each once, in order, however long after reading. */
  apply(snapshot: Snapshot, { moves = () => true }: ApplyOptions = {}): void {
    const { world } = this.replica;
    const { dispatcher } = this.#graph.messenger;
    // A listener's error waits for the release, so that it leaves no snapshot half applied.
    const isOutermost = dispatcher.hold();
    try {
      this.replica.ticks = snapshot.ticks;
      this.#playerId = snapshot.player;
      const newcomers = new Set(snapshot.arrivals.flatMap((arrival) => this.#build(arrival).family()));
      for (const sample of snapshot.samples.values()) {
        const cell = this.#graph.cells.get(sample.id)!;
        if (this.#given.get(cell) !== sample.fields) this.#giveFields(cell, sample.fields);
        if (!sample.place || !isEntity(cell.self)) continue;
        if (newcomers.has(cell) || moves(cell.self)) this.#givePlace(cell.self, sample.place);
        else Object.assign(placementOf(cell.self), { solid: sample.place.solid, visible: sample.place.visible });
      }
      if (newcomers.size > 0) this.#welcome(newcomers);
      for (const [key, value] of snapshot.values) {
        if (value === undefined) delete world.values[key];
        else setOwn(world.values, key, resolveLoose(value, world));
      }
      for (const [index, bytes] of snapshot.systems) this.#giveSystem(index, bytes);
      // An entity's last event still names it.
      for (const event of snapshot.events) this.#play(event);
      for (const id of snapshot.departures) this.#graph.discard(this.#graph.cells.get(id)!);
    } catch (cause) {
      throw new GuffError("bad-packet", `A snapshot does not fit the world. ${messageOf(cause)}`, { cause });
    } finally {
      if (isOutermost) dispatcher.release();
    }
  }

  /** The newest that has been read of a component, applied or not. */
  latest(id: number): Sample | undefined {
    return this.#reader.latest(id);
  }

  /** Gives a component a sample's state, timers, config, data and place: where a prediction starts from. */
  restore({ id, fields, place }: Sample): void {
    const cell = this.#graph.cells.get(id);
    if (!cell) return;
    this.#giveFields(cell, fields);
    this.replica.setTimers(cell, fields[Field.timers] as RunningTimer[]);
    if (place && isEntity(cell.self)) this.#givePlace(cell.self, place);
  }

  /** Runs a prediction, then puts back the state of each mirrored system that it may have changed. */
  guardSystems(predict: () => void): void {
    const { systems } = this.replica.world;
    const reached = (systems.reached = new Set());
    try {
      predict();
    } finally {
      systems.reached = undefined;
      for (const [index, bytes] of this.#systemStates) {
        const [system] = this.#systems[index];
        if (system.onClients === "mirror" && reached.has(system)) this.#giveSystem(index, bytes);
      }
    }
  }

  #giveSystem(index: number, bytes: Uint8Array): void {
    const [{ name }, kept] = this.#systems[index];
    restoreOne(kept, { name, version: kept.version, bytes });
    this.#systemStates.set(index, bytes);
  }

  #build({ type, name, ids }: Arrival): Cell {
    const blueprint = this.#graph.registry.blueprintOf(type);
    const partIds = ids.slice(1);
    const cell = this.#graph.build(blueprint, blueprint.config.default, ids[0], () => partIds.shift());
    this.replica.world.roster.name(cell.self, name);
    return cell;
  }

  #welcome(newcomers: ReadonlySet<Cell>): void {
    const { roster } = this.replica.world;
    for (const cell of this.#graph.cells.values()) {
      const fields = this.#given.get(cell);
      if (fields && this.#layouts.of(cell.blueprint).holdsRefs) this.#giveFields(cell, fields);
    }
    roster.players.putFirst(this.player);
    for (const cell of newcomers) roster.starting(cell);
  }

  #giveFields(cell: Cell, fields: Sample["fields"]): void {
    const { names, types, firstData, holdsRefs } = this.#layouts.of(cell.blueprint);
    cell.state = fields[Field.state] as string;
    const config: Record<string, unknown> = {};
    for (let index = Field.firstConfig; index < firstData; index++) setOwn(config, names[index], fields[index]);
    cell.config = readConfig(cell.blueprint, config, this.#fromIds);
    for (let index = firstData; index < fields.length; index++) {
      const sent = fields[index];
      cell.self.data[names[index]] = holdsRefs ? readValue(types[index], sent, names[index], this.#fromIds) : sent;
    }
    this.#given.set(cell, fields);
  }

  #givePlace(entity: Entity, place: SentPlace): void {
    const placement = placementOf(entity);
    restorePlace(entity, place);
    placement.teleports = place.teleports;
    if (place.isPlayer && !placement.isPlayer) this.replica.world.roster.makePlayer(entity);
  }

  #play({ event, value: sent, entity, point, personal }: SentEvent): void {
    const { world } = this.replica;
    const value = event.type ? readValue(event.type, sent, event.name, this.#fromIds) : resolveLoose(sent, world);
    world.emit(event, value, { at: this.#entity(entity) ?? point, to: personal ? this.player : undefined });
  }

  #entity(id: number): Entity | undefined {
    const component = this.#graph.cells.get(id)?.self;
    return isEntity(component) ? component : undefined;
  }
}
