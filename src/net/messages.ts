import { checkFields } from "../components/types/options.js";
import { type Fields, holdsRefs, type PropertyType, type ValueOf } from "../components/types/property-type.js";
import { quote } from "../core/checks.js";
import { getOwn } from "../core/records.js";
import { readValue } from "../components/types/values.js";
import { GuffError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { describeChoices } from "../core/suggest.js";
import { encodePacket } from "./protocol.js";

/** A game's own messages: the type of each, by its name. */
export type Messages = Fields;

/** The value of one message. */
export type MessageValue<M extends Messages, Name extends keyof M> = ValueOf<M[Name]>;

const READING = { ref: () => undefined };

/** Names a game's own messages and their types, for its pages and its server to share. */
export function defineMessages<M extends Messages>(messages: M): Readonly<M> {
  checkFields(messages, "defineMessages", { allowSignal: true });
  for (const [name, type] of Object.entries(messages)) {
    if (holdsRefs(type)) {
      throw new GuffError("bad-definition", `The message "${name}" holds a t.ref. Send the entity's id instead.`);
    }
  }
  return Object.freeze({ ...messages });
}

/** Checks a value that a client is about to send, so that it is not dropped for it, and gives it as JSON. */
export function packMessage(messages: Messages, name: string, value: unknown): unknown {
  const packed = unpackMessage(messages, name, value);
  const { length } = encodePacket({ kind: "message", name, value: packed });
  if (length <= LIMITS.packetBytes) return packed;
  throw new GuffError("too-large", `The message "${name}" has ${length} bytes; the limit is ${LIMITS.packetBytes}.`);
}

/** Checks a value against its type, and gives a frozen copy. */
export function unpackMessage(messages: Messages, name: string, value: unknown): unknown {
  const type = getOwn(messages, name) as PropertyType | undefined;
  if (!type) {
    const advice = describeChoices(quote(name).replaceAll('"', ""), Object.keys(messages));
    throw new GuffError("unknown-message", `There is no message ${quote(name)}. ${advice}`);
  }
  const read = readValue(type, value, `The message "${name}"`, READING);
  if (isAllFinite(read)) return read;
  throw new GuffError("bad-value", `The message "${name}" holds a number that is not finite.`);
}

/** The same text for the same names and types, whatever their order, help and defaults. */
export function fingerprintMessages(messages: Messages = {}): string {
  let hash = 0x811c9dc5;
  for (const character of shapeOfFields(messages)) hash = Math.imul(hash ^ character.codePointAt(0)!, 0x01000193);
  return (hash >>> 0).toString(16);
}

function shapeOfFields(fields: Fields): string {
  const names = Object.keys(fields).sort();
  return names.map((name) => `${name}:${shapeOf(fields[name])}`).join();
}

function shapeOf({ kind, min, max, values, of, fields }: PropertyType): string {
  return `${kind}(${[min, max, values, of && shapeOf(of), fields && shapeOfFields(fields)].join(";")})`;
}

function isAllFinite(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  return typeof value !== "object" || Object.values(value!).every(isAllFinite);
}
