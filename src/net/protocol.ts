import { ByteReader, ByteWriter } from "../core/bytes.js";
import { isRecord } from "../core/records.js";
import { GuffError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import type { PlayerInput } from "../world/world.js";

/**
 * The host opens with `level`. The client makes an empty replica of that map and answers `ready`. From then on it sends
 * one `input` a tick, and hears `snapshot`s. Several inputs may travel as one, end to end. A change of level and a
 * reconnection both begin again with `level`.
 */
export const PROTOCOL_VERSION = 2;

export interface LevelPacket {
  kind: "level";
  version: number;
  /** Counts this seat's `level` packets. The client repeats it, so that what was sent before is told apart. */
  epoch: number;
  /** The client's own seat. */
  seat: number;
  /** How many messages the host has had from this seat. A client that comes back sends the rest again. */
  heard: number;
  /** The level's path. */
  map: string;
  tickRate: number;
  /** Ticks from one snapshot to the next. */
  snapshotTicks: number;
  /** How many ticks the host plays in one go, the last of which ends in a snapshot: `snapshotTicks`, or 1. */
  strideTicks: number;
  /** Of the map and the definitions. */
  fingerprint: string;
  /** As `fingerprintMessages` gives it. */
  messages: string;
}

export interface SnapshotPacket {
  kind: "snapshot";
  /** The world's `ticks`. */
  tick: number;
  /** The last input that has been played; 0 for none. */
  ack: number;
  /** How many more wait at the host. The next is played in `tick + 1`, if this is above 0. */
  queued: number;
  /** The id of the client's own entity. */
  player: number;
  /** For the `Decoder`. */
  bytes: Uint8Array;
}

/** One of the people in a room, as a client sees them. */
export interface SeatInfo {
  id: number;
  name: string;
  /** The id of its entity; null while it loads. */
  player: number | null;
  connected: boolean;
}

/** All who are in the room, on each change. */
export interface SeatsPacket {
  kind: "seats";
  seats: SeatInfo[];
}

/** One of a game's own messages. `value` is JSON. */
export interface MessagePacket {
  kind: "message";
  name: string;
  value: unknown;
  /** The seat that it came from. Only the host sets it. */
  from?: number;
}

/** Why the host is about to close the link. */
export interface DroppedPacket {
  kind: "dropped";
  code: string;
  message: string;
}

export interface ReadyPacket {
  kind: "ready";
  version: number;
  epoch: number;
  fingerprint: string;
  messages: string;
}

export interface InputPacket {
  kind: "input";
  epoch: number;
  /** From 1 in each epoch, and rising. */
  sequence: number;
  /** The host's tick at which the client shows others, with a fraction; 0 for the present. */
  viewTick: number;
  /** It arrives exactly as sent. */
  input: PlayerInput;
}

export type HostPacket = LevelPacket | SnapshotPacket | SeatsPacket | MessagePacket | DroppedPacket;
export type ClientPacket = ReadyPacket | InputPacket | MessagePacket;

// A packet's first byte. What is sent on every tick is binary; the rest is JSON.
const JSON_PACKET = 0;
const INPUT = 1;
const SNAPSHOT = 2;

export function encodePacket(packet: HostPacket | ClientPacket): Uint8Array {
  if (packet.kind === "snapshot") return encodeSnapshot(packet);
  if (packet.kind === "input") return encodeInput(packet);
  const text = new TextEncoder().encode(JSON.stringify(packet));
  return new ByteWriter().uint8(JSON_PACKET).bytes(text).take();
}

/** Reads what a host sent. */
export function decodeHostPacket(bytes: Uint8Array): HostPacket {
  const reader = new ByteReader(bytes, badPacket);
  const form = reader.uint8();
  if (form === SNAPSHOT) {
    const [tick, ack, queued, player] = [reader.uint32(), reader.uint32(), reader.uint8(), reader.uint32()];
    return { kind: "snapshot", tick, ack, queued, player, bytes: reader.bytes() };
  }
  const packet = readRecord(form, reader);
  if (isFromHost(packet)) return packet as unknown as HostPacket;
  throw badPacket("is of no kind that a host sends");
}

function isFromHost(packet: Record<string, unknown>): boolean {
  const hasTexts = (...keys: string[]): boolean => keys.every((key) => typeof packet[key] === "string");
  const hasNumbers = (...keys: string[]): boolean => keys.every((key) => Number.isFinite(packet[key]));
  switch (packet.kind) {
    case "level":
      return hasTexts("map", "fingerprint", "messages") && hasNumbers("epoch", "seat", "tickRate", "snapshotTicks");
    case "seats":
      return Array.isArray(packet.seats) && packet.seats.every(isSeat);
    case "message":
      return hasTexts("name");
    case "dropped":
      return hasTexts("code", "message");
    default:
      return false;
  }
}

function isSeat(seat: unknown): boolean {
  return isRecord(seat) && typeof seat.id === "number" && typeof seat.name === "string";
}

/** Reads what a client sent, and trusts none of it. */
export function decodeClientPackets(bytes: Uint8Array): ClientPacket[] {
  if (bytes.length > LIMITS.packetBytes) {
    throw new GuffError("too-large", `A packet has ${bytes.length} bytes; the limit is ${LIMITS.packetBytes}.`);
  }
  const reader = new ByteReader(bytes, badPacket);
  const form = reader.uint8();
  if (form !== INPUT) return [decodeClientRecord(form, reader)];
  const inputs = [decodeInput(reader)];
  while (!reader.isDone) {
    if (reader.uint8() !== INPUT) throw badPacket("goes on after its end");
    inputs.push(decodeInput(reader));
  }
  return inputs;
}

function decodeClientRecord(form: number, reader: ByteReader): ClientPacket {
  const { kind, name, value, version, epoch, fingerprint, messages } = readRecord(form, reader);
  if (kind === "message" && typeof name === "string") return { kind, name, value };
  const hasFingerprints = typeof fingerprint === "string" && typeof messages === "string";
  if (kind === "ready" && typeof version === "number" && typeof epoch === "number" && hasFingerprints) {
    return { kind, version, epoch, fingerprint, messages };
  }
  throw badPacket("is of no kind that a client sends");
}

function encodeSnapshot(packet: SnapshotPacket): Uint8Array {
  return writeSnapshotHead(new ByteWriter(), packet).bytes(packet.bytes).take();
}

/** Writes all of a snapshot packet that comes before its `bytes`. */
export function writeSnapshotHead(writer: ByteWriter, head: Omit<SnapshotPacket, "kind" | "bytes">): ByteWriter {
  const { tick, ack, queued, player } = head;
  return writer.uint8(SNAPSHOT).uint32(tick).uint32(ack).uint8(Math.min(queued, 255)).uint32(player);
}

function encodeInput({ epoch, sequence, viewTick, input }: InputPacket): Uint8Array {
  const writer = new ByteWriter(64).uint8(INPUT).uint32(epoch).uint32(sequence).float64(viewTick);
  writer.float64(input.moveX).float64(input.moveY).float64(input.turnYaw).float64(input.turnPitch);
  for (const actions of [input.down, input.pressed]) {
    const fit = actions.filter(isActionName).slice(0, LIMITS.inputActions);
    writer.uint8(fit.length);
    for (const action of fit) writer.shortText(action);
  }
  return writer.take();
}

function decodeInput(reader: ByteReader): InputPacket {
  const epoch = reader.uint32();
  const sequence = reader.uint32();
  const viewTick = readFinite(reader);
  const moveX = readFinite(reader);
  const moveY = readFinite(reader);
  const turnYaw = readFinite(reader);
  const turnPitch = readFinite(reader);
  if (Math.max(Math.abs(turnYaw), Math.abs(turnPitch)) > LIMITS.inputTurn) throw badPacket("turns too far");
  const down = readActions(reader);
  const pressed = readActions(reader);
  return { kind: "input", epoch, sequence, viewTick, input: { moveX, moveY, turnYaw, turnPitch, down, pressed } };
}

function readFinite(reader: ByteReader): number {
  const value = reader.float64();
  if (Number.isFinite(value)) return value;
  throw badPacket(`holds ${value} in place of a finite number`);
}

function isActionName(name: string): boolean {
  return name.length <= LIMITS.actionLength;
}

function readActions(reader: ByteReader): string[] {
  const count = reader.uint8();
  if (count > LIMITS.inputActions) throw badPacket("holds too many actions");
  const actions: string[] = [];
  while (actions.length < count) actions.push(reader.shortText());
  if (!actions.every(isActionName)) throw badPacket("holds an action with too long a name");
  return actions;
}

function readRecord(form: number, reader: ByteReader): Record<string, unknown> {
  if (form !== JSON_PACKET) throw badPacket(`begins with the unknown byte ${form}`);
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder().decode(reader.bytes()));
  } catch {
    throw badPacket("is not JSON");
  }
  if (isRecord(value)) return value;
  throw badPacket("is no object");
}

function badPacket(fault: string): GuffError {
  return new GuffError("bad-packet", `A packet ${fault}.`);
}

export function badSnapshot(fault: string): GuffError {
  return new GuffError("bad-packet", `A snapshot ${fault}.`);
}
