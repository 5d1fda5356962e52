import type { Cell } from "../../components/runtime/cell.js";
import { peekValues } from "../../components/runtime/data-layout.js";
import { getOwn } from "../../core/records.js";
import { type Reading, readValue } from "../../components/types/values.js";
import { messageOf } from "../../core/errors.js";
import { isEntity, placementOf } from "../../world/entity-handle.js";
import type { Placement } from "../../world/placement.js";
import type { ByteWriter } from "../../core/bytes.js";
import { timersOf } from "../../world/replica.js";
import { isMover } from "../movers.js";
import { Entry, headOf } from "./format.js";
import { Field, type Layout, type Layouts, type Row, type SentFields } from "./layout.js";
import { CHANNEL_COUNT, type Channels, changesBetween, measurePlace, quantize } from "./place-channels.js";
import { idOf, isAsSent } from "./typed-values.js";

const AS_IDS: Reading = { ref: idOf, ignoresRanges: true };
/** The place that is being looked at. */
const PRESENT = new Float64Array(CHANNEL_COUNT);
const NO_TIMERS = Object.freeze([]);

/** What all that an encoder follows has in common. */
export interface Tools {
  readonly layouts: Layouts;
  readonly writer: ByteWriter;
  /** Hears of a value that cannot be sent. */
  readonly warn: (subject: string, problem: string) => void;
}

/** Follows one component, and writes what has changed in it. */
export class Track {
  readonly cell: Cell;
  readonly placement: Placement | undefined;
  readonly #layout: Layout;
  /** The other fields are left at their defaults. */
  readonly #followed: SentFields;
  readonly #warn: Tools["warn"];
  readonly #shared: Track | undefined;
  readonly #values: readonly unknown[];
  /** Its place at the last look, before any rounding. */
  readonly #measured = new Float64Array(CHANNEL_COUNT);
  #sent: Row;
  #isSentAsMeasured = false;
  #spare = new Float64Array(CHANNEL_COUNT);
  #configSeen: object | undefined;
  /** The placement's count of edits when `#measured` was taken. */
  #editsSeen = -1;

  /** With the track that all clients share, it is the exact one for a player's own client. */
  constructor(cell: Cell, { layouts, warn }: Tools, shared?: Track) {
    const isExact = shared !== undefined;
    this.cell = cell;
    this.placement = isEntity(cell.self) ? placementOf(cell.self) : undefined;
    this.#layout = layouts.of(cell.blueprint);
    this.#followed = isExact ? this.#layout.sentToOwner : this.#layout.sentToAll;
    this.#warn = warn;
    this.#shared = shared;
    this.#values = peekValues(cell.self.data);
    if (this.placement) measurePlace(this.placement, this.#measured);
    this.#sent = { channels: new Float64Array(CHANNEL_COUNT), fields: this.#layout.blank.fields };
  }

  /** Looks at the component again. If it has changed, writes how, and gives true. */
  update(writer: ByteWriter): boolean {
    const before = this.#sent;
    const hasNewPlace = this.#samplePlace();
    const fields = this.#sampleFields();
    if (!hasNewPlace && fields === before.fields) return false;

    this.#sent = { channels: hasNewPlace ? this.#spare : before.channels, fields };
    if (hasNewPlace) this.#spare = before.channels as Float64Array<ArrayBuffer>;
    writer.count(headOf(Entry.change, this.cell.id));
    this.#layout.writeChange(writer, before, this.#sent);
    return true;
  }

  /** Writes it as the last `update` found it. */
  writeWhole(writer: ByteWriter): void {
    writer.count(headOf(Entry.whole, this.cell.id));
    this.#layout.writeChange(writer, this.#layout.blank, this.#sent);
  }

  /**
   * A client predicts its walk among brushes and what lies still, so those are exact. Other players and whatever is
   * moving are only drawn.
   */
  #samplePlace(): boolean {
    const { placement } = this;
    if (!placement) return false;
    // Most entities lie still, and were sent exactly as they lie.
    if (placement.edits === this.#editsSeen && this.#isSentAsMeasured) return false;
    this.#editsSeen = placement.edits;
    const present = this.#measure(placement);
    const isMoving = changesBetween(this.#measured, present) !== 0;
    if (!isMoving && this.#isSentAsMeasured) return false;
    const channels = this.#spare;
    for (let channel = 0; channel < CHANNEL_COUNT; channel++)
      channels[channel] = this.#measured[channel] = present[channel];
    const isFixed = placement.brush && !placement.shape;
    this.#isSentAsMeasured = Boolean(this.#shared ?? isFixed) || !(isMoving || placement.isPlayer);
    if (!this.#isSentAsMeasured) quantize(channels);
    return changesBetween(this.#sent.channels, channels) !== 0;
  }

  #measure(placement: Placement): Channels {
    const shared = this.#shared;
    if (shared && shared.#editsSeen === placement.edits) return shared.#measured;
    measurePlace(placement, PRESENT);
    return PRESENT;
  }

  #sampleFields(): readonly unknown[] {
    const { names, types, firstData } = this.#layout;
    const { cell } = this;
    const sent = this.#sent.fields;
    let fields = cell.state === sent[Field.state] ? sent : sent.with(Field.state, cell.state);
    const timers = this.#predictedTimers();
    const hasTimers = timers.length + (sent[Field.timers] as unknown[]).length > 0;
    if (hasTimers && !isAsSent(types[Field.timers], timers, sent[Field.timers]))
      fields = fields.with(Field.timers, timers);

    // A config is frozen, so the same object holds the same values.
    const config = this.#layout.holdsRefs ? cell.self.config : cell.config;
    if (config !== this.#configSeen) {
      this.#configSeen = config;
      for (const index of this.#followed.config) {
        const live = getOwn<unknown>(config, names[index]);
        if (!isAsSent(types[index], live, sent[index])) fields = this.#copyInto(fields, index, live);
      }
    }
    for (const index of this.#followed.data) {
      const live = this.#values[index - firstData];
      if (Object.is(live, sent[index]) || isAsSent(types[index], live, sent[index])) continue;
      fields = this.#copyInto(fields, index, live);
    }
    return fields;
  }

  /** A client is told only of the timers that it runs: its own player's, and the movers'. */
  #predictedTimers(): readonly unknown[] {
    const { cell, placement } = this;
    if (!cell.timers?.size || !placement) return NO_TIMERS;
    return this.#shared || isMover(placement.entity) ? timersOf(cell) : NO_TIMERS;
  }

  /** Assigning to `data` is not always checked, and one wrong value must not stop a server. */
  #copyInto(fields: readonly unknown[], index: number, live: unknown): readonly unknown[] {
    const path = `${this.cell.blueprint.name}.data.${this.#layout.names[index]}`;
    try {
      return fields.with(index, readValue(this.#layout.types[index], live, path, AS_IDS));
    } catch (error) {
      this.#warn(path, messageOf(error));
      return fields;
    }
  }
}
