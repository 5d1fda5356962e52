import { isRecord, setOwn } from "../../core/records.js";
import { damaged } from "../refusals.js";
import type { Format, SavedValue } from "../../components/saved-graph.js";
import { checkCbor } from "./cbor-check.js";
import { compactGraph } from "./compact.js";
import { library } from "./library.js";

/** Tag 55799, by which RFC 8949 lets a file say that it is CBOR. */
const SIGNATURE = [0xd9, 0xd9, 0xf7];
const MAJOR_TYPE_MAP = 5;

/** UTF-8 has no lone surrogates, and its decoders drop a leading byte order mark. */
const UNFIT_FOR_UTF8 = /\p{Cs}|^\ufeff/u;

// As objects, maps would have their key `__proto__` renamed.
const OPTIONS = { useRecords: false, mapsAsObjects: false, tagUint8Array: false };

/** CBOR (RFC 8949): the smallest of the built-in formats. */
export const cbor: Format = {
  name: "cbor",
  // Other programs leave the signature out.
  detect: (bytes) => hasSignature(bytes) || bytes[0] >> 5 === MAJOR_TYPE_MAP,
  async write(graph) {
    const { Encoder } = await loadLibrary();
    const body = new Encoder({ ...OPTIONS }).encode(toCbor(compactGraph(graph)));
    const bytes = new Uint8Array(SIGNATURE.length + body.length);
    bytes.set(SIGNATURE);
    bytes.set(body, SIGNATURE.length);
    return bytes;
  },
  async read(bytes) {
    const start = hasSignature(bytes) ? SIGNATURE.length : 0;
    checkCbor(bytes, start);
    const { Decoder } = await loadLibrary();
    return fromCbor(new Decoder({ ...OPTIONS }).decode(bytes.subarray(start)));
  },
};

function loadLibrary() {
  return library("cbor-x", import("cbor-x/index-no-eval"));
}

function hasSignature(bytes: Uint8Array): boolean {
  return SIGNATURE.every((byte, index) => bytes[index] === byte);
}

function toCbor(value: SavedValue): unknown {
  if (typeof value === "string") return UNFIT_FOR_UTF8.test(value) ? toUtf16(value) : value;
  // cbor-x would write it as the integer 0.
  if (Object.is(value, -0)) return Float64Array.of(-0);
  if (Array.isArray(value)) return value.map(toCbor);
  if (!isRecord(value)) return value;
  const map = new Map<unknown, unknown>();
  for (const key of Object.keys(value)) map.set(toCbor(key), toCbor(value[key]));
  return map;
}

function fromCbor(value: unknown): unknown {
  if (typeof value === "bigint") return Number(value);
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(fromCbor);
  if (value instanceof Uint8Array && value.length % 2 === 0) return fromUtf16(value);
  if (value instanceof Float64Array && value.length === 1) return value[0];
  if (!(value instanceof Map)) return value;
  const record: Record<string, unknown> = {};
  for (const [rawKey, member] of value) {
    const key = fromCbor(rawKey);
    if (typeof key !== "string") throw damaged("A CBOR map", "it has a key that is not a string.");
    setOwn(record, key, fromCbor(member));
  }
  return record;
}

function toUtf16(text: string): Uint8Array {
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let index = 0; index < text.length; index++) view.setUint16(index * 2, text.charCodeAt(index), true);
  return new Uint8Array(view.buffer);
}

function fromUtf16(bytes: Uint8Array): string {
  let text = "";
  for (let index = 0; index < bytes.length; index += 2) {
    text += String.fromCharCode(bytes[index] | (bytes[index + 1] << 8));
  }
  return text;
}
