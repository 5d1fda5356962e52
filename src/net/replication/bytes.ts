import { GuffError } from "../../core/errors.js";

/** Differences between whole numbers up to this size stay exact when doubled. */
const MOST_STEPS = 2 ** 50;

/** Writes numbers in as few bytes as they need. It keeps its buffer from one `take` to the next. */
export class ByteWriter {
  #bytes = new Uint8Array(256);
  #view = new DataView(this.#bytes.buffer);
  #length = 0;

  /** A whole number from 0 to 2^53, at seven bits a byte. */
  count(value: number): void {
    this.#reserve(8);
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.#bytes[this.#length++] = 128 + (rest % 128);
    this.#bytes[this.#length++] = rest;
  }

  /** Any number, exactly. It is short if it is a multiple of `1 / scale`, a power of two, and near `base`. */
  number(value: number, base = 0, scale = 1): void {
    const steps = value * scale;
    if (Number.isInteger(steps) && Math.abs(steps) < MOST_STEPS && !Object.is(steps, -0)) {
      const difference = steps - stepsOf(base, scale);
      return this.count(difference >= 0 ? 2 * difference + 1 : -2 * difference);
    }
    this.count(0);
    this.#reserve(8);
    this.#view.setFloat64(this.#length, value);
    this.#length += 8;
  }

  float(value: number): void {
    this.#reserve(4);
    this.#view.setFloat32(this.#length, value);
    this.#length += 4;
  }

  /** By code units, since UTF-8 would lose a lone surrogate. */
  text(value: string): void {
    this.count(value.length);
    for (let index = 0; index < value.length; index++) this.count(value.charCodeAt(index));
  }

  bytes(value: Uint8Array): void {
    this.#reserve(value.length);
    this.#bytes.set(value, this.#length);
    this.#length += value.length;
  }

  /** Gives a copy of what has been written, and starts again. */
  take(): Uint8Array {
    const written = this.#bytes.slice(0, this.#length);
    this.#length = 0;
    return written;
  }

  #reserve(size: number): void {
    if (this.#length + size <= this.#bytes.length) return;
    const larger = new Uint8Array(2 * (this.#length + size));
    larger.set(this.#bytes);
    this.#bytes = larger;
    this.#view = new DataView(larger.buffer);
  }
}

/** Reads what a `ByteWriter` wrote, and never past its end. */
export class ByteReader {
  readonly #view: DataView;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get isDone(): boolean {
    return this.#at === this.#view.byteLength;
  }

  count(): number {
    let value = 0;
    for (let weight = 1; weight <= Number.MAX_SAFE_INTEGER; weight *= 128) {
      const byte = this.#view.getUint8(this.#advance(1));
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
    throw badSnapshot("holds too long a number");
  }

  number(base = 0, scale = 1): number {
    const code = this.count();
    if (code === 0) return this.#view.getFloat64(this.#advance(8));
    const difference = code % 2 === 1 ? (code - 1) / 2 : -code / 2;
    return (stepsOf(base, scale) + difference) / scale;
  }

  float(): number {
    return this.#view.getFloat32(this.#advance(4));
  }

  text(): string {
    return this.list(() => String.fromCharCode(this.count())).join("");
  }

  /** A count, then that many items, of at least a byte each. */
  list<Item>(readItem: () => Item): Item[] {
    const length = this.count();
    if (length > this.#view.byteLength - this.#at) throw badSnapshot("ends too soon");
    return Array.from({ length }, readItem);
  }

  #advance(size: number): number {
    if (this.#at + size > this.#view.byteLength) throw badSnapshot("ends too soon");
    this.#at += size;
    return this.#at - size;
  }
}

function stepsOf(base: number, scale: number): number {
  const steps = Math.round(base * scale);
  return Math.abs(steps) < MOST_STEPS ? steps : 0;
}

export function badSnapshot(fault: string): GuffError {
  return new GuffError("bad-packet", `A snapshot ${fault}.`);
}
