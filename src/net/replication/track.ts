import type { Cell } from "../../components/runtime/cell.js";
import { getOwn } from "../../core/records.js";
import { type Reading, readValue } from "../../components/types/values.js";
import { messageOf } from "../../core/errors.js";
import { isEntity, placementOf } from "../../world/entity-handle.js";
import type { Placement } from "../../world/placement.js";
import type { ByteWriter } from "../../core/bytes.js";
import { timersOf } from "../../world/replica.js";
import { isMover } from "../movers.js";
import { Entry, headOf } from "./format.js";
import { Field, type Layout, type Layouts, type Row } from "./layout.js";
import { CHANNEL_COUNT, changesBetween, measurePlace, quantize } from "./place-channels.js";
import { idOf, isAsSent } from "./typed-values.js";

const AS_IDS: Reading = { ref: idOf, ignoresRanges: true };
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
  readonly #warn: Tools["warn"];
  readonly #isExact: boolean;
  /** Its place at the last look, before any rounding. */
  readonly #measured = new Float64Array(CHANNEL_COUNT);
  #sent: Row;
  #isSentAsMeasured = false;
  #spare = new Float64Array(CHANNEL_COUNT);
  #configSeen: object | undefined;

  constructor(cell: Cell, { layouts, warn }: Tools, isExact = false) {
    this.cell = cell;
    this.placement = isEntity(cell.self) ? placementOf(cell.self) : undefined;
    this.#layout = layouts.of(cell.blueprint);
    this.#warn = warn;
    this.#isExact = isExact;
    if (this.placement) measurePlace(this.placement, this.#measured);
    this.#sent = { channels: new Float64Array(CHANNEL_COUNT), fields: this.#layout.blank.fields };
  }

  /** Looks at the component again. If it has changed, writes how, and gives true. */
  update(writer: ByteWriter): boolean {
    const before = this.#sent;
    const hasNewPlace = this.#samplePlace();
    const fields = this.#sampleFields();
    if (!hasNewPlace && fields === before.fields) return false;

    this.#sent = { channels: this.#spare, fields };
    this.#spare = before.channels as Float64Array<ArrayBuffer>;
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
    const channels = this.#spare;
    measurePlace(placement, channels);
    const isMoving = changesBetween(this.#measured, channels) !== 0;
    if (isMoving) this.#measured.set(channels);
    // Most entities lie still, and were sent exactly as they lie.
    else if (this.#isSentAsMeasured) return false;
    const isFixed = placement.brush && !placement.shape;
    this.#isSentAsMeasured = this.#isExact || Boolean(isFixed) || !(isMoving || placement.isPlayer);
    if (!this.#isSentAsMeasured) quantize(channels);
    return changesBetween(this.#sent.channels, channels) !== 0;
  }

  #sampleFields(): readonly unknown[] {
    const { names, types, firstData } = this.#layout;
    const { config, data } = this.cell.self;
    const sent = this.#sent.fields;
    let fields = this.cell.state === sent[Field.state] ? sent : sent.with(Field.state, this.cell.state);
    const timers = this.#predictedTimers();
    if (!isAsSent(types[Field.timers], timers, sent[Field.timers])) fields = fields.with(Field.timers, timers);
    // A config is frozen, so the same object holds the same values.
    for (let index = config === this.#configSeen ? firstData : Field.firstConfig; index < names.length; index++) {
      const { visibility } = types[index];
      // Only a player's own client follows it exactly. Any other is left with the default.
      if (visibility === "server" || (visibility === "owner" && !this.#isExact)) continue;
      const live = getOwn<unknown>(index < firstData ? config : data, names[index]);
      if (!isAsSent(types[index], live, sent[index])) fields = this.#copyInto(fields, index, live);
    }
    this.#configSeen = config;
    return fields;
  }

  /** A client is told only of the timers that it runs: its own player's, and the movers'. */
  #predictedTimers(): readonly unknown[] {
    const { cell, placement } = this;
    if (!cell.timers?.size || !placement) return NO_TIMERS;
    return this.#isExact || isMover(placement.entity) ? timersOf(cell) : NO_TIMERS;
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
