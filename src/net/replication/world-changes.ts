import { Box3, Vector3 } from "three";
import { type Reading, readValue } from "../../components/types/values.js";
import { type ByteWriter, haveSameBytes } from "../../core/bytes.js";
import { Scope } from "../../core/scope.js";
import type { EventDefinition } from "../../world/events.js";
import { type LiveWorld, liveWorld } from "../../world/live-world.js";
import type { KeptState, SystemDefinition } from "../../world/systems/define-system.js";
import { bytesOf } from "../../world/systems/running-systems.js";
import type { Emitted, Entity, World } from "../../world/world.js";
import { Entry, EventFlag, headOf, mirroredSystems, Other } from "./format.js";
import { writeLoose } from "./loose-values.js";
import { type Clusters, clustersIn, HEARING, type Sight } from "./sight.js";
import type { Tools } from "./track.js";
import { idOf, writeTyped, writeVec3 } from "./typed-values.js";

/** What no capture has taken after this many seconds is dropped, so an empty room holds nothing. */
const KEPT_SECONDS = 2;
/** A system's state is sent less often the larger it is, so that it costs a client at most this much. */
const STATE_BYTES_PER_SECOND = 8000;
/** In metres. What happens on a wall is seen from the room before it. */
const SIGHT_MARGIN = 1;
const SENDABLE = "holds something other than plain data, vectors and components.";
const AS_IDS: Reading = { ref: idOf, ignoresRanges: true };

interface Item {
  readonly bytes: Uint8Array;
  readonly time: number;
  /** Where it is heard from. */
  readonly point: Vector3 | undefined;
  /** Where it is seen from. Undefined if it is only heard. */
  readonly clusters: Clusters | undefined;
  readonly to: Entity | undefined;
}

interface SystemState {
  readonly system: SystemDefinition;
  readonly kept: KeptState;
  /** As it is sent. It stays the same object until the state changes. */
  entry?: Uint8Array;
  /** The world's time before which it is not looked at again. */
  dueAt: number;
}

/** What one client has of them, and what chooses its events. */
export interface Audience {
  readonly player: Entity;
  readonly ear: Vector3;
  readonly sight: Sight;
  readonly values: Map<string, Uint8Array>;
  /** By the system's place among those that are mirrored. */
  readonly systems: (Uint8Array | undefined)[];
}

/** All of a world that is no entity: its events, its `values` and its systems' states. Each is encoded once for all clients. */
export class WorldChanges {
  readonly #world: LiveWorld;
  readonly #tools: Tools;
  readonly #scope = new Scope();
  readonly #systems: readonly SystemState[];
  #waiting: Item[] = [];
  #captured: readonly Item[] = [];
  /** An entry that has not changed stays the same object. */
  #values = new Map<string, Uint8Array>();

  constructor(world: World, tools: Tools) {
    this.#world = liveWorld(world);
    this.#tools = tools;
    this.#systems = mirroredSystems(this.#world).map(([system, kept]) => ({ system, kept, dueAt: 0 }));
    for (const [index, event] of this.#world.events.declared.entries()) {
      this.#scope.own(world.on(event, (emitted) => this.#noteEvent(index, event, emitted)));
    }
  }

  capture(): void {
    this.#captured = this.#waiting;
    this.#waiting = [];
    const before = this.#values;
    this.#values = new Map();
    for (const [key, value] of Object.entries(this.#world.values)) {
      const [bytes, old] = [this.#encodeValue(key, value), before.get(key)];
      this.#values.set(key, old && haveSameBytes(old, bytes) ? old : bytes);
    }
    for (const [index, state] of this.#systems.entries()) this.#captureSystem(index, state);
  }

  /** Brings a client's values and systems up to date. */
  writeState(writer: ByteWriter, { values: sent, systems }: Audience): void {
    for (let index = 0; index < this.#systems.length; index++) {
      const { entry } = this.#systems[index];
      if (entry && entry !== systems[index]) writer.bytes((systems[index] = entry));
    }
    for (const [key, bytes] of this.#values) {
      if (sent.get(key) === bytes) continue;
      writer.bytes(bytes);
      sent.set(key, bytes);
    }
    if (sent.size === this.#values.size) return;
    for (const key of sent.keys()) {
      if (this.#values.has(key)) continue;
      writer.bytes(this.#encodeValue(key, undefined));
      sent.delete(key);
    }
  }

  writeEvents(writer: ByteWriter, { player, ear, sight }: Audience): void {
    for (const { bytes, point, clusters, to } of this.#captured) {
      if (to && to !== player) continue;
      if (!point || point.distanceTo(ear) < HEARING || (clusters && sight.seesAny(clusters))) writer.bytes(bytes);
    }
  }

  dispose(): void {
    this.#scope.dispose();
  }

  #captureSystem(index: number, state: SystemState): void {
    const { time } = this.#world;
    if (time < state.dueAt) return;
    const bytes = bytesOf(state.system.name, state.kept);
    const entry = this.#begin(Other.system).count(index).count(bytes.length).bytes(bytes).take();
    if (state.entry && haveSameBytes(state.entry, entry)) return;
    state.entry = entry;
    state.dueAt = time + bytes.length / STATE_BYTES_PER_SECOND;
  }

  /** An event at an entity goes with a point too, for a client that cannot see the entity. */
  #noteEvent(index: number, { name, type, reach }: EventDefinition, { value, at, to }: Emitted<unknown>): void {
    const { level, time } = this.#world;
    const entity = at && "bounds" in at ? at : undefined;
    const room = entity ? entity.bounds() : at && new Box3().expandByPoint(at as Vector3);
    const point = room?.getCenter(new Vector3());
    const sendable = type && readValue(type, value, name, AS_IDS);

    const writer = this.#begin(Other.event).count(index);
    writer.count((point ? EventFlag.placed : 0) | (to ? EventFlag.personal : 0));
    if (point) writeVec3(writer.count(entity?.id ?? 0), point);
    if (type) writeTyped(writer, type, sendable);
    else this.#writeLoose(writer, value, `The announcement "${(value as unknown[])[0] as string}"`);

    // Events for one player reach that player wherever they happen, unless they are only sounds.
    const isForAnyPlace = to && reach === "senses";
    const clusters = room && reach === "senses" ? clustersIn(level, room.expandByScalar(SIGHT_MARGIN)) : undefined;
    while (this.#waiting[0]?.time < time - KEPT_SECONDS) this.#waiting.shift();
    this.#waiting.push({ bytes: writer.take(), time, point: isForAnyPlace ? undefined : point, clusters, to });
  }

  #encodeValue(key: string, value: unknown): Uint8Array {
    const writer = this.#begin(Other.value).text(key);
    this.#writeLoose(writer, value, `world.values.${key}`);
    return writer.take();
  }

  #writeLoose(writer: ByteWriter, value: unknown, subject: string): void {
    writeLoose(writer, value, () => this.#tools.warn(subject, `${subject} ${SENDABLE}`));
  }

  #begin(kind: number): ByteWriter {
    return this.#tools.writer.count(headOf(Entry.other, kind));
  }
}
