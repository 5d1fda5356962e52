import { readFileSync } from "node:fs";
import { GuffError } from "../../src/core/errors.js";
import { Random } from "../../src/core/random.js";
import type { Mutation } from "./mutations.js";

/** A parser, with good input for it and a way to spoil that. */
export interface Target {
  samples: (Uint8Array | string)[];
  mutate: Mutation;
  /** Reads the bytes, and uses what they give as a game would. `sample` tells which one they came from. */
  read(bytes: Uint8Array, sample: number): unknown;
}

export const ownFile = (path: string) => new Uint8Array(readFileSync(new URL(`../../${path}`, import.meta.url)));

export const bytesOf = (sample: Uint8Array | string) =>
  typeof sample === "string" ? new TextEncoder().encode(sample) : new Uint8Array(sample);

/** The same input for a seed, on every run. */
export function inputFor({ samples, mutate }: Target, seed: number) {
  const random = new Random(seed);
  const sample = random.integer(0, samples.length - 1);
  let bytes: Uint8Array = bytesOf(samples[sample]);
  for (let left = random.pick([1, 1, 1, 2, 2, 3, 6]); left > 0; left--) bytes = mutate(bytes, random);
  return { bytes, sample };
}

/** Throws whatever is neither a result nor a `GuffError`. */
export async function attempt(target: Target, seed: number): Promise<"read" | "refused"> {
  const { bytes, sample } = inputFor(target, seed);
  try {
    await target.read(bytes, sample);
    return "read";
  } catch (error) {
    if (isRefusal(error)) return "refused";
    throw error;
  }
}

/** Several handlers may fail in one tick. */
function isRefusal(error: unknown): boolean {
  return error instanceof AggregateError ? error.errors.every(isRefusal) : error instanceof GuffError;
}

/** A link that keeps what is sent, and on which `hear` plays the other end. */
export function tappedLink() {
  const link = {
    sent: [] as Uint8Array[],
    hear(_bytes: Uint8Array) {},
    send: (bytes: Uint8Array) => void link.sent.push(bytes),
    onMessage: (listener) => void (link.hear = listener),
    close() {},
  };
  return link;
}
