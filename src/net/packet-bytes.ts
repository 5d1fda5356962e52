import { GuffError } from "../core/errors.js";

/** Builds one packet. It grows past the size that it expects. */
export class PacketWriter {
  #bytes: Uint8Array;
  #length = 0;

  constructor(expected: number) {
    this.#bytes = new Uint8Array(expected);
  }

  byte(value: number): this {
    const at = this.#claim(1);
    this.#bytes[at] = value;
    return this;
  }

  /** A whole number of 32 bits. */
  count(value: number): this {
    for (let shift = 0; shift < 32; shift += 8) this.byte(value >>> shift);
    return this;
  }

  number(value: number): this {
    const at = this.#claim(8);
    new DataView(this.#bytes.buffer).setFloat64(at, value, true);
    return this;
  }

  /** At most 255 bytes of it. */
  text(value: string): this {
    const bytes = new TextEncoder().encode(value);
    return this.byte(bytes.length).bytes(bytes);
  }

  bytes(value: Uint8Array): this {
    const at = this.#claim(value.length);
    this.#bytes.set(value, at);
    return this;
  }

  finish(): Uint8Array {
    return this.#length === this.#bytes.length ? this.#bytes : this.#bytes.slice(0, this.#length);
  }

  #claim(size: number): number {
    const at = this.#length;
    this.#length += size;
    if (this.#length > this.#bytes.length) {
      const larger = new Uint8Array(2 * this.#length);
      larger.set(this.#bytes);
      this.#bytes = larger;
    }
    return at;
  }
}

const UTF8 = new TextDecoder();

/** Reads what a `PacketWriter` wrote, and never past its end. */
export class PacketReader {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get isDone(): boolean {
    return this.#at === this.#bytes.length;
  }

  byte(): number {
    return this.#bytes[this.#take(1)];
  }

  count(): number {
    return this.#view.getUint32(this.#take(4), true);
  }

  number(): number {
    const value = this.#view.getFloat64(this.#take(8), true);
    if (Number.isFinite(value)) return value;
    throw new GuffError("bad-packet", `A packet holds ${value} in place of a finite number.`);
  }

  text(): string {
    const start = this.#take(this.byte());
    return UTF8.decode(this.#bytes.subarray(start, this.#at));
  }

  rest(): Uint8Array {
    return this.#bytes.subarray(this.#take(this.#bytes.length - this.#at));
  }

  #take(size: number): number {
    if (this.#at + size > this.#bytes.length) throw new GuffError("bad-packet", "A packet ends too soon.");
    this.#at += size;
    return this.#at - size;
  }
}
