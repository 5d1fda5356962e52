import type { Blueprint } from "../../components/runtime/blueprint.js";
import { holdsRefs, type PropertyType } from "../../components/types/property-type.js";
import type { ByteReader, ByteWriter } from "../../core/bytes.js";
import { badSnapshot } from "../protocol.js";
import { t } from "../../components/types/t.js";
import { CHANNEL_COUNT, type Channels, changesBetween, SCALES } from "./place-channels.js";
import { readTyped, writeTyped } from "./typed-values.js";

/** A component as it is sent. */
export interface Row {
  /** All zero for a plain component. */
  readonly channels: Channels;
  /** It is replaced, never edited, and a value that stays the same stays the same object. */
  readonly fields: readonly unknown[];
}

export interface SentFields {
  readonly config: readonly number[];
  readonly data: readonly number[];
}

/** In a mask of changes, the lowest bit says that fields follow the channels. */
const HAS_FIELDS = 1;

/** Where a row's fields lie. The data follows the config. */
export const Field = { state: 0, timers: 1, firstConfig: 2 } as const;

const TIMERS: PropertyType = t.vector(t.struct("Timer", { name: t.string(), due: t.double() }));

/** The fields of one type of component, in the order sent: its state, timers and config, then its data. */
export class Layout {
  readonly names: readonly string[];
  readonly types: readonly PropertyType[];
  readonly firstData: number;
  readonly holdsRefs: boolean;
  /** The indices of the config and data that every client gets, and of those that a player's own client gets. */
  readonly sentToAll: SentFields;
  readonly sentToOwner: SentFields;
  /** What a component that is sent whole is a change from. */
  readonly blank: Row;

  constructor(blueprint: Blueprint) {
    const states = blueprint.states.size > 0 ? [...blueprint.states.keys()] : [""];
    const state: PropertyType = { kind: "enum", values: states, default: states[0] };
    const config = Object.entries(blueprint.config.fields!);
    const fields = [
      ["state", state] as const,
      ["timers", TIMERS] as const,
      ...config,
      ...Object.entries(blueprint.data.type.fields!),
    ];
    this.names = fields.map(([name]) => name);
    this.types = fields.map(([, type]) => type);
    this.firstData = Field.firstConfig + config.length;
    this.holdsRefs = this.types.some(holdsRefs);
    this.sentToAll = this.#fieldsBut(["server", "owner"]);
    this.sentToOwner = this.#fieldsBut(["server"]);
    this.blank = { channels: new Float64Array(CHANNEL_COUNT), fields: this.types.map((type) => type.default) };
  }

  writeChange(writer: ByteWriter, before: Row, after: Row): void {
    const changed = changesBetween(before.channels, after.channels);
    const hasFields = before.fields !== after.fields;
    writer.count((changed << 1) | (hasFields ? HAS_FIELDS : 0));
    for (let channel = 0; changed >> channel !== 0; channel++) {
      if ((changed >> channel) & 1) writer.number(after.channels[channel], before.channels[channel], SCALES[channel]);
    }
    if (!hasFields) return;
    for (const [index, value] of after.fields.entries()) {
      if (Object.is(value, before.fields[index])) continue;
      writer.count(index + 1);
      writeTyped(writer, this.types[index], value);
    }
    writer.count(0);
  }

  readChange(reader: ByteReader, before: Row): Row {
    const mask = reader.count();
    const channels = before.channels.slice();
    for (let channel = 0; channel < CHANNEL_COUNT; channel++) {
      if ((mask >> (channel + 1)) & 1) channels[channel] = reader.number(channels[channel], SCALES[channel]);
    }
    if (!(mask & HAS_FIELDS)) return { channels, fields: before.fields };
    const fields = [...before.fields];
    for (let number = reader.count(); number !== 0; number = reader.count()) {
      if (number > fields.length) throw badSnapshot("names a field that its type lacks");
      fields[number - 1] = readTyped(reader, this.types[number - 1]);
    }
    return { channels, fields };
  }

  #fieldsBut(hidden: readonly PropertyType["visibility"][]): SentFields {
    const indices = [...this.types.keys()].filter((index) => !hidden.includes(this.types[index].visibility));
    return {
      config: indices.filter((index) => index >= Field.firstConfig && index < this.firstData),
      data: indices.filter((index) => index >= this.firstData),
    };
  }
}

/** Makes each type's layout once. */
export class Layouts {
  readonly #layouts = new WeakMap<Blueprint, Layout>();

  of(blueprint: Blueprint): Layout {
    const layout = this.#layouts.get(blueprint) ?? new Layout(blueprint);
    this.#layouts.set(blueprint, layout);
    return layout;
  }
}
