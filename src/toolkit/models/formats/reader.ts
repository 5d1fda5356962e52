import type { GuffError } from "../../../core/errors.js";
import { decodeText } from "../../../core/text.js";
import { badModel } from "./refusals.js";

/** Reads little-endian values from one part of a file, and refuses to leave that part. */
export class Reader {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  readonly #file: string;
  readonly #part: string;
  #at = 0;

  constructor(bytes: Uint8Array, file: string, part: string) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#file = file;
    this.#part = part;
  }

  get remaining(): number {
    return this.#bytes.length - this.#at;
  }

  /** A reader of the bytes at an offset from this part's start: `length` of them, or all the rest. */
  section(part: string, offset: number, length = this.#bytes.length - offset): Reader {
    const fits = offset >= 0 && length >= 0 && offset + length <= this.#bytes.length;
    if (!fits && length !== 0) throw this.refuse(`${this.#part} is too short to hold ${part}`);
    return new Reader(this.#bytes.subarray(offset, offset + length), this.#file, part);
  }

  /** A reader of the next bytes, which this one steps over. */
  take(part: string, length: number): Reader {
    const reader = this.section(part, this.#at, length);
    this.#at += length;
    return reader;
  }

  /** Steps over bytes, and gives the offset of the first. */
  skip(length: number): number {
    if (length > this.remaining) throw this.refuse(`${this.#part} is cut short`);
    this.#at += length;
    return this.#at - length;
  }

  bytes(length: number): Uint8Array {
    return this.#bytes.subarray(this.skip(length), this.#at);
  }

  uint8(): number {
    return this.#view.getUint8(this.skip(1));
  }

  int16(): number {
    return this.#view.getInt16(this.skip(2), true);
  }

  uint16(): number {
    return this.#view.getUint16(this.skip(2), true);
  }

  int32(): number {
    return this.#view.getInt32(this.skip(4), true);
  }

  uint32(): number {
    return this.#view.getUint32(this.skip(4), true);
  }

  /** With no `standIn`, a value that is not finite is refused. */
  floats(count: number, standIn?: number): Float32Array {
    const start = this.skip(count * 4);
    const values = new Float32Array(count);
    for (let index = 0; index < count; index++) {
      const stored = this.#view.getFloat32(start + index * 4, true);
      const value = Number.isFinite(stored) ? stored : standIn;
      if (value === undefined) throw this.refuse(`${this.#part} holds ${stored} where a number belongs`);
      values[index] = value;
    }
    return values;
  }

  /** UTF-8 or Latin-1 text that ends with a zero, in a field of a fixed size if one is given. */
  text(size = this.#bytes.indexOf(0, this.#at) + 1 - this.#at): string {
    if (size <= 0) throw this.refuse(`a name in ${this.#part} has no end`);
    const field = this.bytes(size);
    const end = field.indexOf(0);
    return decodeText(end < 0 ? field : field.subarray(0, end));
  }

  refuse(reason: string): GuffError {
    return badModel(this.#file, reason);
  }
}
