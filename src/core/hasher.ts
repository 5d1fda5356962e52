/** Marks where one value ends and another kind begins, so that [1], 1 and "1" differ. */
const TAG = { nothing: 1, no: 2, yes: 3, nan: 4, list: 5, record: 6, text: 7, number: 8 };

/** A 64-bit hash of numbers and text, in integer arithmetic. It tells states apart; it is no guard against forgery. */
export class Hasher {
  #low = 0x243f6a88;
  #high = 0x13198a2e;
  readonly #bits = new DataView(new ArrayBuffer(8));

  /** Takes the low 32 bits. */
  word(value: number): void {
    const low = Math.imul(this.#low ^ value, 0x21f0aaad);
    const high = Math.imul(this.#high + (value | 0), 0x735a2d97);
    this.#low = low ^ (low >>> 15);
    this.#high = high ^ (high >>> 13);
  }

  number(value: number): void {
    // Engines differ in the bits of NaN.
    if (Number.isNaN(value)) return this.word(TAG.nan);
    this.#bits.setFloat64(0, value);
    this.word(this.#bits.getInt32(0));
    this.word(this.#bits.getInt32(4));
  }

  text(value: string): void {
    this.word(value.length);
    for (let index = 0; index < value.length; index++) this.word(value.charCodeAt(index));
  }

  /** With `data` for each item after it, this equals `data` for a list. */
  beginList(length: number): void {
    this.word(TAG.list);
    this.word(length);
  }

  /** Equals `data` for a number, and is quicker. */
  numberData(value: number): void {
    this.word(TAG.number);
    this.number(value);
  }

  /** Plain data. The order of a record's keys does not count. */
  data(value: unknown): void {
    if (typeof value === "number") {
      this.numberData(value);
    } else if (typeof value === "string") {
      this.word(TAG.text);
      this.text(value);
    } else if (typeof value === "boolean") {
      this.word(value ? TAG.yes : TAG.no);
    } else if (Array.isArray(value)) {
      this.beginList(value.length);
      for (const item of value) this.data(item);
    } else if (typeof value === "object" && value !== null) {
      this.#record(value as Record<string, unknown>);
    } else {
      this.word(TAG.nothing);
    }
  }

  /** Sixteen hexadecimal digits. */
  digest(): string {
    return [this.#high, this.#low].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
  }

  #record(record: Record<string, unknown>): void {
    this.word(TAG.record);
    for (const key of Object.keys(record).sort()) {
      if (record[key] === undefined) continue;
      this.text(key);
      this.data(record[key]);
    }
    this.word(TAG.record);
  }
}
