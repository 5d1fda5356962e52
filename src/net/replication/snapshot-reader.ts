import type { Blueprint } from "../../components/runtime/blueprint.js";
import type { Registry } from "../../components/runtime/registry.js";
import { ByteReader } from "../../core/bytes.js";
import type { EventDefinition } from "../../world/events.js";
import { badSnapshot } from "../protocol.js";
import { Entry, ENTRY_KINDS, EventFlag, Other } from "./format.js";
import type { Layouts, Row } from "./layout.js";
import { readLoose } from "./loose-values.js";
import { placeFrom } from "./place-channels.js";
import type { Arrival, Sample, SentEvent, Snapshot } from "./snapshot.js";
import { readTyped, readVec3 } from "./typed-values.js";

interface Known {
  readonly blueprint: Blueprint;
  /** Of its whole family. */
  readonly ids: readonly number[];
  row: Row;
  sample?: Sample;
}

interface Draft extends Snapshot {
  arrivals: Arrival[];
  departures: number[];
  samples: Map<number, Sample>;
  values: Map<string, unknown>;
  systems: Map<number, Uint8Array>;
  events: SentEvent[];
}

/** Turns bytes into snapshots. It remembers what each is a change from, and touches no world. */
export class SnapshotReader {
  readonly #registry: Registry;
  readonly #layouts: Layouts;
  readonly #events: readonly EventDefinition[];
  readonly #known = new Map<number, Known>();

  constructor(registry: Registry, layouts: Layouts, events: readonly EventDefinition[]) {
    this.#events = events;
    this.#registry = registry;
    this.#layouts = layouts;
  }

  latest(id: number): Sample | undefined {
    return this.#known.get(id)?.sample;
  }

  read(bytes: Uint8Array): Snapshot {
    const reader = new ByteReader(bytes, badSnapshot);
    const [ticks, player] = [reader.count(), reader.count()];
    const draft: Draft = {
      ticks,
      player,
      arrivals: [],
      departures: [],
      samples: new Map(),
      values: new Map(),
      systems: new Map(),
      events: [],
    };
    while (!reader.isDone) {
      const head = reader.count();
      const [entry, id] = [head % ENTRY_KINDS, Math.floor(head / ENTRY_KINDS)];
      if (entry === Entry.other) this.#readOther(reader, id, draft);
      else if (entry === Entry.arrival) draft.arrivals.push(this.#readArrival(reader, id));
      else draft.samples.set(id, this.#readSample(reader, id, entry === Entry.whole));
    }
    return draft;
  }

  #readArrival(reader: ByteReader, id: number): Arrival {
    const [type, name] = [reader.text(), reader.text()];
    const family = familyOf(this.#registry.blueprintOf(type));
    const ids = family.map((_, index) => (index === 0 ? id : reader.count()));
    for (const [index, blueprint] of family.entries()) {
      if (this.#known.has(ids[index])) throw badSnapshot(`brings #${ids[index]} a second time`);
      this.#known.set(ids[index], { blueprint, ids, row: this.#layouts.of(blueprint).blank });
    }
    return { type, name, ids };
  }

  #readSample(reader: ByteReader, id: number, isWhole: boolean): Sample {
    const known = this.#lookUp(id);
    const layout = this.#layouts.of(known.blueprint);
    const { channels, fields } = (known.row = layout.readChange(reader, isWhole ? layout.blank : known.row));
    return (known.sample = { id, place: known.blueprint.traits ? placeFrom(channels) : undefined, fields });
  }

  #readOther(reader: ByteReader, kind: number, { departures, values, systems, events }: Draft): void {
    if (kind === Other.departure) {
      const id = reader.count();
      for (const member of this.#lookUp(id).ids) this.#known.delete(member);
      departures.push(id);
    } else if (kind === Other.value) {
      values.set(reader.text(), readLoose(reader));
    } else if (kind === Other.event) {
      events.push(this.#readEvent(reader));
    } else if (kind === Other.system) {
      systems.set(reader.count(), reader.bytes(reader.count()).slice());
    } else {
      throw badSnapshot("holds an entry of no known kind");
    }
  }

  #readEvent(reader: ByteReader): SentEvent {
    const event = this.#events.at(reader.count());
    if (!event) throw badSnapshot("holds an event that the game lacks");
    const flags = reader.count();
    const [entity, point] = flags & EventFlag.placed ? [reader.count(), readVec3(reader)] : [0, undefined];
    const value = event.type ? readTyped(reader, event.type) : readLoose(reader);
    if (!event.type && !Array.isArray(value)) throw badSnapshot("holds an announcement with no name");
    return { event, value, entity, point, personal: (flags & EventFlag.personal) !== 0 };
  }

  #lookUp(id: number): Known {
    const known = this.#known.get(id);
    if (known) return known;
    throw badSnapshot(`speaks of #${id}, which was never sent`);
  }
}

/** In the order of a cell's `family`. */
function familyOf(blueprint: Blueprint): Blueprint[] {
  const parts = [...(blueprint.composite?.parts.values() ?? [])];
  return [blueprint, ...parts.flatMap((part) => familyOf(part.blueprint))];
}
