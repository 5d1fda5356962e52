import { GuffError } from "./errors.js";

const GOLDEN_RATIO = 0x9e3779b9;

/** Seeded random numbers in integer arithmetic, so that every JavaScript engine gives the same sequence. */
export class Random {
  /** All that the generator remembers. Store it and set it back to continue the sequence. */
  state: number;

  constructor(seed: number | string = 0) {
    // Hashing the seed's text keeps near seeds, fractions and seeds past 32 bits apart.
    let hash = 0;
    for (const character of String(seed)) hash = scramble(hash + GOLDEN_RATIO + character.codePointAt(0)!);
    this.state = hash;
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    this.state = (this.state + GOLDEN_RATIO) >>> 0;
    return scramble(this.state) / 2 ** 32;
  }

  /** From `min` up to, but not including, `max`. */
  float(min: number, max: number): number {
    return min + this.next() * (max - min);
  }

  /** From `min` to `max`, both included. */
  integer(min: number, max: number): number {
    if (!Number.isInteger(min) || !Number.isInteger(max) || min > max) {
      throw new GuffError("bad-argument", `Random.integer needs whole numbers with min <= max, not ${min} and ${max}.`);
    }
    return min + Math.floor(this.next() * (max - min + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    if (items.length === 0) throw new GuffError("bad-argument", "Random.pick needs at least one item.");
    return items[this.integer(0, items.length - 1)];
  }
}

/** A one-to-one mix in which every input bit affects every output bit. */
function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return (bits ^ (bits >>> 15)) >>> 0;
}
