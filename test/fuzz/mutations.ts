import type { Random } from "../../src/core/random.js";

export type Mutation = (bytes: Uint8Array, random: Random) => Uint8Array;

const INTEGERS = [0, 1, 2, 3, -1, -2, 64, 127, 128, 255, 256, 1000, 32_767, 32_768, 65_535, 1e6, 2 ** 31 - 1, 2 ** 31];
const FLOATS = [NaN, Infinity, -Infinity, -0, 1e-40, 1e-7, 0.5, -1, 1e5, 1.6e7, -1.6e7, 3e38];
const NUMERALS =
  "0 -0 1 -1 2 3 0.5 1e-9 1e-320 255 4096 65536 -131000 1e7 4294967296 9007199254740991 1e38 1e308 1e999";
const NAMES = ["", "__proto__", "constructor", "toString", "length", "NaN", "*0", "*99", "../a", "\0", "\ud800", "é😀"];
const MARKS = ["{", "}", "(", ")", "[", "]", "<", ">", '"', "'", "\\", "/*", "//", "\n", "\r", ",", "&#0;", "\ufeff"];
const VALUES = [null, true, [], {}, [[]], [null], { toString: 1 }, { $number: "NaN" }, { $number: "Infinity" }];
const TOKENS = /"[^"\n]*"|[\w.+/$*-]+|\s+|[^]/g;

const encode = (text: string) => new TextEncoder().encode(text);
const decode = (bytes: Uint8Array) => new TextDecoder().decode(bytes);
const numeral = (random: Random) => random.pick(NUMERALS.split(" "));

/** Damages a binary file: mostly its fields, in place, so that what follows them is still read. */
export const mutateBytes: Mutation = (sample, random) => {
  if (sample.length < 8) return Uint8Array.from({ length: random.integer(0, 12) }, () => random.integer(0, 255));
  const bytes = new Uint8Array(sample);
  const view = new DataView(bytes.buffer);
  // Headers lie at either end.
  const reach = random.integer(0, Math.min(bytes.length - 4, random.pick([200, Infinity, Infinity])));
  const at = random.chance(0.8) ? reach : bytes.length - 4 - reach;
  const word = random.chance(0.7) ? at & ~3 : at;
  const littleEndian = random.chance(0.8);
  const piece = () => sample.subarray(random.integer(0, sample.length)).subarray(0, random.integer(1, 64));

  if (random.chance(0.04)) return bytes.slice(0, at);
  if (random.chance(0.06)) return join(bytes.subarray(0, at), piece(), bytes.subarray(at + random.integer(0, 64)));
  random.pick([
    () => (bytes[at + random.integer(0, 3)] ^= 1 << random.integer(0, 7)),
    () => (bytes[at + random.integer(0, 3)] = random.integer(0, 255)),
    () => view.setInt16(at, random.pick(INTEGERS), littleEndian),
    () => view.setInt32(word, random.pick(INTEGERS), littleEndian),
    () => view.setInt32(word, view.getInt32(word, littleEndian) + random.integer(-4, 4), littleEndian),
    () => view.setFloat32(word, random.pick(FLOATS), littleEndian),
    () => bytes.set(piece().subarray(0, bytes.length - word), word),
  ])();
  return bytes;
};

/** Drops, repeats and swaps the words and lines of a text. */
export const mutateText: Mutation = (sample, random) => {
  if (sample.length < 4 || random.chance(0.03)) return mutateBytes(sample, random);
  const byLine = random.chance(0.2);
  const parts = (byLine ? decode(sample).split(/^/m) : decode(sample).match(TOKENS)) ?? [""];
  const at = random.integer(0, parts.length - 1);
  const isNumber = (part: string) => /^-?[\d.]+$/.test(part);
  const replace = (matches: (part: string) => boolean, change: (part: string) => string) => {
    const places = [...parts.keys()].filter((index) => matches(parts[index]));
    const place = places.length > 0 ? random.pick(places) : at;
    parts[place] = change(parts[place]);
  };
  const isWord = (part: string) => /^[a-z]/i.test(part);
  const isString = (part: string) => part.startsWith('"');
  const strange = () =>
    random.pick([random.pick(NAMES), numeral(random), [0, 1, 2].map(() => numeral(random)).join(" ")]);

  random.pick([
    () => parts.splice(at, random.pick([1, 1, 3, 20])),
    () => parts.splice(at, 0, random.pick(parts)),
    () => parts.splice(at, 0, random.pick(MARKS).repeat(random.pick([1, 1, 1, 20_000]))),
    () => (parts[at] = parts[at].repeat(parts[at].length < 200 ? random.pick([2, 2, 10, 300]) : 2)),
    () => replace(isNumber, () => numeral(random)),
    () => replace(isNumber, (part) => String(Number(part) + random.pick([-64, -1, 0.001, 1, 64]))),
    () =>
      replace(isWord, (part) =>
        random.pick([part.toUpperCase(), random.pick(NAMES), ...parts.filter(isWord).slice(-1)]),
      ),
    () => replace(isWord, (part) => random.pick([part, ...parts.filter(isWord)])),
    () => replace(isString, (part) => random.pick([part, ...parts.filter(isString)])),
    () => replace(isString, () => `"${strange()}"`),
  ])();
  return encode(parts.join(""));
};

/** Changes one value or key and leaves valid JSON, which reaches the checks behind the parser. */
export const mutateJson: Mutation = (sample, random) => {
  const root = random.chance(0.9) && parse(sample);
  if (!root) return mutateText(sample, random);
  const places = placesIn(root);
  const [holder, key] = random.pick(places);
  const alike = places.filter(([other, name]) => typeof other[name] === typeof holder[key]);
  const copyOf = ([other, name]) => structuredClone(other[name]);

  random.pick([
    () => (Array.isArray(holder) ? holder.splice(Number(key), 1) : delete holder[key]),
    () => (Array.isArray(holder) ? holder.push(holder[key]) : define(holder, random.pick(NAMES), holder[key])),
    () => define(holder, random.pick(places)[1], copyOf(random.pick(places))),
    () => define(holder, key, random.pick(VALUES)),
    () => define(holder, key, copyOf(random.pick(alike))),
    () => define(holder, key, typeof holder[key] === "string" ? random.pick(NAMES) : Number(numeral(random))),
  ])();
  return encode(JSON.stringify(root.value) ?? "");
};

export function join(...parts: Uint8Array[]): Uint8Array {
  return new Uint8Array(Buffer.concat(parts));
}

function parse(bytes: Uint8Array) {
  try {
    return { value: JSON.parse(decode(bytes)) };
  } catch {
    return undefined;
  }
}

function define(holder, key: string, value: unknown) {
  if (Array.isArray(holder) && key === "length") return;
  Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
}

function placesIn(holder): [any, string][] {
  if (typeof holder !== "object" || holder === null) return [];
  return Object.keys(holder).flatMap((key) => [[holder, key], ...placesIn(holder[key])]);
}
