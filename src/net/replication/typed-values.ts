import type { Component } from "../../components/component.js";
import type { PropertyType, Vec3 } from "../../components/types/property-type.js";
import { getOwn, isRecord, mapValues } from "../../core/records.js";
import type { ByteReader, ByteWriter } from "../../core/bytes.js";
import { badSnapshot } from "../protocol.js";

// A value is sent as its type has it, but for a reference, which is an id or null.

export function writeTyped(writer: ByteWriter, type: PropertyType, value: unknown): void {
  switch (type.kind) {
    case "signal":
      return;
    case "boolean":
    case "ref":
      return void writer.count(Number(value));
    case "integer":
    case "double":
      return void writer.number(value as number);
    case "float":
      return void writer.float(value as number);
    case "character":
    case "string":
      return void writer.text(value as string);
    case "enum":
      return void writer.count(type.values!.indexOf(value as string));
    case "vec3":
      return writeVec3(writer, value as Vec3);
    case "vector":
      writer.count((value as unknown[]).length);
      for (const item of value as unknown[]) writeTyped(writer, type.of!, item);
      return;
    default:
      return writeStruct(writer, type, value as Record<string, unknown>);
  }
}

export function readTyped(reader: ByteReader, type: PropertyType): unknown {
  switch (type.kind) {
    case "signal":
      return undefined;
    case "boolean":
      return reader.count() !== 0;
    case "ref":
      return reader.count() || null;
    case "integer":
    case "double":
      return reader.number();
    case "float":
      return reader.float();
    case "character":
    case "string":
      return reader.text();
    case "enum":
      return readChoice(reader, type.values!);
    case "vec3":
      return readVec3(reader);
    case "vector":
      return reader.list(() => readTyped(reader, type.of!));
    default:
      return readStruct(reader, type);
  }
}

/** Whether a component's own value is still what was sent. It allocates next to nothing. */
export function isAsSent(type: PropertyType, live: unknown, sent: unknown): boolean {
  switch (type.kind) {
    case "ref":
      return idOf(live) === sent;
    case "float":
      return typeof live === "number" && Object.is(Math.fround(live), sent);
    case "vec3":
      return isRecord(live) && isSamePoint(live, sent as Vec3);
    case "vector":
      if (!Array.isArray(live) || live.length !== (sent as unknown[]).length) return false;
      return (sent as unknown[]).every((item, index) => isAsSent(type.of!, live[index], item));
    case "struct":
      if (!isRecord(live)) return false;
      return Object.entries(type.fields!).every(([name, field]) =>
        isAsSent(field, getOwn(live, name), getOwn(sent as typeof live, name)),
      );
    default:
      return Object.is(live, sent);
  }
}

export function idOf(reference: unknown): number | null {
  const component = reference as Component | null | undefined;
  return component && !component.removed ? component.id : null;
}

export function writeVec3(writer: ByteWriter, { x, y, z }: Vec3): void {
  writer.number(x);
  writer.number(y);
  writer.number(z);
}

export function readVec3(reader: ByteReader): Vec3 {
  return { x: reader.number(), y: reader.number(), z: reader.number() };
}

function isSamePoint(live: Record<string, unknown>, { x, y, z }: Vec3): boolean {
  return Object.is(live.x, x) && Object.is(live.y, y) && Object.is(live.z, z);
}

function writeStruct(writer: ByteWriter, type: PropertyType, value: Record<string, unknown>): void {
  const fields = Object.entries(type.fields!);
  // Every value takes a byte, which bounds the length of a list.
  if (fields.length === 0) writer.count(0);
  for (const [name, field] of fields) writeTyped(writer, field, getOwn(value, name));
}

function readStruct(reader: ByteReader, type: PropertyType): unknown {
  if (Object.keys(type.fields!).length === 0) reader.count();
  return mapValues(type.fields!, (field) => readTyped(reader, field));
}

function readChoice(reader: ByteReader, choices: readonly string[]): string {
  const index = reader.count();
  if (index < choices.length) return choices[index];
  throw badSnapshot("names a choice that its type lacks");
}
