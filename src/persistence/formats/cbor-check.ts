import { LIMITS } from "../../core/limits.js";
import { damaged, MOST_LEVELS, tooDeep, tooLarge } from "../refusals.js";

const MAJOR = { bytes: 2, text: 3, list: 4, map: 5, tag: 6 };
/** The low five bits of an item's first byte are its argument, or from 24 to 27 say how many bytes hold that. */
const FIRST_LONG_ARGUMENT = 24;
const LAST_LONG_ARGUMENT = 27;
const INDEFINITE = 31;
const BREAK = 0xff;
const TAG_FLOAT64_ARRAY = 86;
/** A text of ten bytes. */
const COMPONENTS_KEY = Uint8Array.of(0x6a, ...new TextEncoder().encode("components"));

/**
 * Walks the items without building them. cbor-x has no limit on depth, names no place in its errors, and follows
 * tags that share values, by which a few bytes can stand for any number.
 */
export function checkCbor(bytes: Uint8Array, start: number): void {
  let at = start;
  let [count, components] = [0, 0];
  let inComponents = false;

  function skip(length: number): number {
    if (length > bytes.length - at) throw damaged(`Byte ${at}`, "the CBOR ends too soon.");
    at += length;
    return at - length;
  }

  function argument(low: number): number {
    if (low < FIRST_LONG_ARGUMENT) return low;
    if (low > LAST_LONG_ARGUMENT) throw damaged(`Byte ${at - 1}`, "no CBOR item starts this way.");
    let value = 0;
    for (let index = skip(1 << (low - FIRST_LONG_ARGUMENT)); index < at; index++) value = value * 256 + bytes[index];
    return value;
  }

  function entry(major: number, depth: number): void {
    if (++count > LIMITS.savedValues) throw tooLarge(`Byte ${at}`, LIMITS.savedValues, "values");
    if (depth === 2 && inComponents && ++components > LIMITS.savedComponents) {
      throw tooLarge(`Byte ${at}`, LIMITS.savedComponents, "components");
    }
    const keyStart = at;
    if (major === MAJOR.map) item(depth);
    if (depth === 1) inComponents = COMPONENTS_KEY.every((byte, index) => bytes[keyStart + index] === byte);
    item(depth);
  }

  function item(depth: number): void {
    if (depth > MOST_LEVELS) throw tooDeep(`Byte ${at}`);
    const first = skip(1);
    const major = bytes[first] >> 5;
    const low = bytes[first] & 31;
    const isCollection = major === MAJOR.list || major === MAJOR.map;
    if (isCollection && low === INDEFINITE) {
      while (bytes[at] !== BREAK) entry(major, depth + 1);
      skip(1);
      return;
    }
    const size = argument(low);
    if (isCollection) {
      for (let index = 0; index < size; index++) entry(major, depth + 1);
    } else if (major === MAJOR.bytes || major === MAJOR.text) {
      skip(size);
    } else if (major === MAJOR.tag) {
      const holdsFloats = size === TAG_FLOAT64_ARRAY && bytes[at] >> 5 === MAJOR.bytes;
      if (!holdsFloats) throw damaged(`Byte ${first}`, `a saved graph has no use for CBOR tag ${size}.`);
      item(depth);
    }
  }

  item(0);
  if (at < bytes.length) throw damaged(`Byte ${at}`, "more follows the end of the graph.");
}
