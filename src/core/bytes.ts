// The byte codec. A `ByteReader` reads what a `ByteWriter` wrote, by calling the same methods in the same order.
// `count`, `number` and `text` take as few bytes as the value needs; the others have a fixed size.

/** Differences between whole numbers up to this size stay exact when doubled. */
const MOST_STEPS = 2 ** 50;

/** Builds bytes. It grows as needed, and keeps its buffer from one `take` to the next. */
export class ByteWriter {
  #bytes: Uint8Array;
  #view: DataView;
  #length = 0;

  constructor(expectedBytes = 256) {
    this.#bytes = new Uint8Array(expectedBytes);
    this.#view = new DataView(this.#bytes.buffer);
  }

  uint8(value: number): this {
    const at = this.#claim(1);
    this.#bytes[at] = value;
    return this;
  }

  /** Little-endian. */
  uint32(value: number): this {
    const at = this.#claim(4);
    this.#view.setUint32(at, value, true);
    return this;
  }

  /** 32 bits, big-endian. */
  float(value: number): this {
    const at = this.#claim(4);
    this.#view.setFloat32(at, value);
    return this;
  }

  float64(value: number, littleEndian = true): this {
    const at = this.#claim(8);
    this.#view.setFloat64(at, value, littleEndian);
    return this;
  }

  /** A whole number from 0 to 2^53, at seven bits a byte. */
  count(value: number): this {
    this.#reserve(8);
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.#bytes[this.#length++] = 128 + (rest % 128);
    this.#bytes[this.#length++] = rest;
    return this;
  }

  /** Any number, exactly. It is short if it is a multiple of `1 / scale`, a power of two, and near `base`. */
  number(value: number, base = 0, scale = 1): this {
    const steps = value * scale;
    if (Number.isInteger(steps) && Math.abs(steps) < MOST_STEPS && !Object.is(steps, -0)) {
      const difference = steps - stepsOf(base, scale);
      return this.count(difference >= 0 ? 2 * difference + 1 : -2 * difference);
    }
    return this.count(0).float64(value, false);
  }

  /** Any string, by code units, since UTF-8 would lose a lone surrogate. */
  text(value: string): this {
    this.count(value.length);
    for (let index = 0; index < value.length; index++) this.count(value.charCodeAt(index));
    return this;
  }

  /** A string of at most 255 bytes in UTF-8. */
  shortText(value: string): this {
    const bytes = new TextEncoder().encode(value);
    return this.uint8(bytes.length).bytes(bytes);
  }

  /** The bytes alone, without their length. */
  bytes(value: Uint8Array): this {
    const at = this.#claim(value.length);
    this.#bytes.set(value, at);
    return this;
  }

  /** Gives a copy of what has been written, and starts again. */
  take(): Uint8Array {
    const written = this.#bytes.slice(0, this.#length);
    this.#length = 0;
    return written;
  }

  /** Steps over `size` bytes, and gives the offset of the first. It may replace the buffer. */
  #claim(size: number): number {
    this.#reserve(size);
    this.#length += size;
    return this.#length - size;
  }

  #reserve(size: number): void {
    if (this.#length + size <= this.#bytes.length) return;
    const larger = new Uint8Array(2 * (this.#length + size));
    larger.set(this.#bytes);
    this.#bytes = larger;
    this.#view = new DataView(larger.buffer);
  }
}

const UTF8 = new TextDecoder();

/** Reads bytes in order, and never past their end. */
export class ByteReader {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  readonly #refuse: (fault: string) => Error;
  #at = 0;

  /** `refuse` makes the error for damaged bytes, from the end of a sentence such as "ends too soon". */
  constructor(bytes: Uint8Array, refuse: (fault: string) => Error) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#refuse = refuse;
  }

  get remaining(): number {
    return this.#bytes.length - this.#at;
  }

  get isDone(): boolean {
    return this.remaining === 0;
  }

  /** Steps over bytes, and gives the offset of the first. */
  skip(length: number): number {
    if (length > this.remaining) throw this.#refuse("ends too soon");
    this.#at += length;
    return this.#at - length;
  }

  uint8(): number {
    return this.#bytes[this.skip(1)];
  }

  uint32(): number {
    return this.#view.getUint32(this.skip(4), true);
  }

  float(): number {
    return this.#view.getFloat32(this.skip(4));
  }

  float64(littleEndian = true): number {
    return this.#view.getFloat64(this.skip(8), littleEndian);
  }

  count(): number {
    let value = 0;
    for (let weight = 1; weight <= Number.MAX_SAFE_INTEGER; weight *= 128) {
      const byte = this.uint8();
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
    throw this.#refuse("holds too long a number");
  }

  number(base = 0, scale = 1): number {
    const code = this.count();
    if (code === 0) return this.float64(false);
    const difference = code % 2 === 1 ? (code - 1) / 2 : -code / 2;
    return (stepsOf(base, scale) + difference) / scale;
  }

  text(): string {
    return this.list(() => String.fromCharCode(this.count())).join("");
  }

  shortText(): string {
    return UTF8.decode(this.bytes(this.uint8()));
  }

  /** A view of the next bytes, not a copy. By default, all the rest. */
  bytes(length = this.remaining): Uint8Array {
    return this.#bytes.subarray(this.skip(length), this.#at);
  }

  /** A count, then that many items, of at least a byte each. */
  list<Item>(readItem: () => Item): Item[] {
    const length = this.count();
    if (length > this.remaining) throw this.#refuse("ends too soon");
    return Array.from({ length }, readItem);
  }
}

function stepsOf(base: number, scale: number): number {
  const steps = Math.round(base * scale);
  return Math.abs(steps) < MOST_STEPS ? steps : 0;
}

export function haveSameBytes(one: Uint8Array, other: Uint8Array): boolean {
  if (one === other) return true;
  if (one.length !== other.length) return false;
  for (let index = 0; index < one.length; index++) if (one[index] !== other[index]) return false;
  return true;
}

/** Bytes as text, for a JSON file. */
export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** Throws if the text is not base64. */
export function fromBase64(text: string): Uint8Array {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}
