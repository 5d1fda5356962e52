import { Vector3 } from "three";
import { Handle } from "../../components/runtime/handle.js";
import { isPlainObject, mapValues, setOwn } from "../../core/records.js";
import { LIMITS } from "../../core/limits.js";
import type { World } from "../../world/world.js";
import type { ByteReader, ByteWriter } from "../../core/bytes.js";
import { badSnapshot } from "../protocol.js";
import { readVec3, writeVec3 } from "./typed-values.js";

// Announcements and `world.values` have no types, so each value begins with a tag.
const CONSTANTS: readonly unknown[] = [undefined, null, false, true];
const Tag = { number: 4, text: 5, list: 6, record: 7, vector: 8, component: 9 } as const;

/** Stands for a component until the snapshot is applied. */
class SentReference {
  constructor(readonly id: number) {}
}

/** Writes plain data, vectors and components. Anything else goes as undefined, and `refuse` hears of it. */
export function writeLoose(writer: ByteWriter, value: unknown, refuse: () => void, holders: object[] = []): void {
  if (CONSTANTS.includes(value)) {
    writer.count(CONSTANTS.indexOf(value));
  } else if (typeof value === "number") {
    writer.count(Tag.number);
    writer.number(value);
  } else if (typeof value === "string") {
    writer.count(Tag.text);
    writer.text(value);
  } else if (value instanceof Handle) {
    writer.count(Tag.component);
    writer.count(value.id);
  } else if ((value as Vector3).isVector3) {
    writer.count(Tag.vector);
    writeVec3(writer, value as Vector3);
  } else if (isContainer(value) && !holders.includes(value) && holders.length < LIMITS.savedValueDepth) {
    writeContainer(writer, value, refuse, [...holders, value]);
  } else {
    writer.count(CONSTANTS.indexOf(undefined));
    refuse();
  }
}

export function readLoose(reader: ByteReader, depth = 0): unknown {
  if (depth > LIMITS.savedValueDepth) throw badSnapshot("nests too deep");
  const tag = reader.count();
  if (tag < CONSTANTS.length) return CONSTANTS[tag];
  if (tag === Tag.number) return reader.number();
  if (tag === Tag.text) return reader.text();
  if (tag === Tag.component) return new SentReference(reader.count());
  if (tag === Tag.vector) return new Vector3().copy(readVec3(reader));
  if (tag === Tag.list) return reader.list(() => readLoose(reader, depth + 1));
  if (tag !== Tag.record) throw badSnapshot("holds a value of no known kind");
  const record: Record<string, unknown> = {};
  reader.list(() => setOwn(record, reader.text(), readLoose(reader, depth + 1)));
  return record;
}

/** What `readLoose` gave, with a world's own components. One that it lacks is null. */
export function resolveLoose(value: unknown, world: World): unknown {
  if (value instanceof SentReference) return world.manager.get(value.id) ?? null;
  if (Array.isArray(value)) return value.map((item) => resolveLoose(item, world));
  if (!isPlainObject(value)) return value;
  return mapValues(value as Record<string, unknown>, (inner) => resolveLoose(inner, world));
}

function isContainer(value: unknown): value is object {
  return Array.isArray(value) || isPlainObject(value);
}

function writeContainer(writer: ByteWriter, value: object, refuse: () => void, holders: object[]): void {
  if (Array.isArray(value)) {
    writer.count(Tag.list);
    writer.count(value.length);
    for (const item of value) writeLoose(writer, item, refuse, holders);
    return;
  }
  const entries = Object.entries(value);
  writer.count(Tag.record);
  writer.count(entries.length);
  for (const [key, inner] of entries) {
    writer.text(key);
    writeLoose(writer, inner, refuse, holders);
  }
}
