import { Box3, Vector3 } from "three";
import { Scope } from "../../core/scope.js";
import { liveWorld } from "../../world/live-world.js";
import type { Entity, World, WorldEvents } from "../../world/world.js";
import type { ByteWriter } from "../../core/bytes.js";
import { Entry, headOf, Other } from "./format.js";
import { writeLoose } from "./loose-values.js";
import { HEARING } from "./sight.js";
import type { Tools } from "./track.js";
import { writeVec3 } from "./typed-values.js";

/** What no capture has taken after this many seconds is dropped, so an empty room holds nothing. */
const KEPT_SECONDS = 2;
const SENDABLE = "holds something other than plain data, vectors and components.";

interface Item {
  readonly bytes: Uint8Array;
  readonly time: number;
  /** Where it is heard from. */
  readonly point?: Vector3;
  readonly to?: Entity;
}

/** A world's sounds, prints, announcements and `values`, each encoded once. */
export class News {
  readonly #world: World;
  readonly #tools: Tools;
  readonly #scope = new Scope();
  #waiting: Item[] = [];
  #captured: readonly Item[] = [];
  /** An entry that has not changed stays the same object. */
  #values = new Map<string, Uint8Array>();

  constructor(world: World, tools: Tools) {
    this.#world = world;
    this.#tools = tools;
    this.#scope.own(world.on("sound", (sound) => this.#sound(sound)));
    this.#scope.own(world.on("print", (print) => this.#print(print)));
    this.#scope.own(world.on("announce", ({ name, value }) => this.#keep(this.#encodeAnnouncement(name, value))));
  }

  capture(): void {
    this.#captured = this.#waiting;
    this.#waiting = [];
    const before = this.#values;
    this.#values = new Map();
    for (const [key, value] of Object.entries(this.#world.values)) {
      const [bytes, old] = [this.#encodeValue(key, value), before.get(key)];
      this.#values.set(key, old && isSame(old, bytes) ? old : bytes);
    }
  }

  /** Brings a client's values up to date. `sent` is what it has. */
  writeValues(writer: ByteWriter, sent: Map<string, Uint8Array>): void {
    for (const [key, bytes] of this.#values) {
      if (sent.get(key) === bytes) continue;
      writer.bytes(bytes);
      sent.set(key, bytes);
    }
    if (sent.size === this.#values.size) return;
    for (const key of sent.keys()) {
      if (this.#values.has(key)) continue;
      writer.bytes(this.#encodeValue(key, undefined));
      sent.delete(key);
    }
  }

  /** For one who joins after it was announced. */
  writeMusic(writer: ByteWriter): void {
    const { music } = liveWorld(this.#world);
    if (music !== undefined) writer.bytes(this.#encodeAnnouncement("music", music));
  }

  writeEvents(writer: ByteWriter, player: Entity, ear: Vector3): void {
    for (const { bytes, point, to } of this.#captured) {
      if ((!to || to === player) && (!point || point.distanceTo(ear) < HEARING)) writer.bytes(bytes);
    }
  }

  dispose(): void {
    this.#scope.dispose();
  }

  /** It goes with a point, for a client that cannot see the entity. */
  #sound({ path, at, volume }: WorldEvents["sound"]): void {
    const entity = at && "bounds" in at ? at : undefined;
    const point = entity ? entity.bounds(new Box3()).getCenter(new Vector3()) : at && new Vector3().copy(at as Vector3);
    const writer = this.#begin(Other.sound);
    writer.text(String(path));
    writer.number(Number(volume));
    writer.count(entity?.id ?? 0);
    writer.count(point ? 1 : 0);
    if (point) writeVec3(writer, point);
    this.#keep(writer.take(), { point });
  }

  #print({ text, to }: WorldEvents["print"]): void {
    const writer = this.#begin(Other.print);
    writer.text(String(text));
    writer.count(to ? 1 : 0);
    this.#keep(writer.take(), { to });
  }

  #encodeAnnouncement(name: string, value: unknown): Uint8Array {
    return this.#encodeNamed(Other.announce, String(name), value, `The announcement "${name}"`);
  }

  #encodeValue(key: string, value: unknown): Uint8Array {
    return this.#encodeNamed(Other.value, key, value, `world.values.${key}`);
  }

  #encodeNamed(kind: number, name: string, value: unknown, subject: string): Uint8Array {
    const writer = this.#begin(kind);
    writer.text(name);
    writeLoose(writer, value, () => this.#tools.warn(subject, `${subject} ${SENDABLE}`));
    return writer.take();
  }

  #begin(kind: number): ByteWriter {
    this.#tools.writer.count(headOf(Entry.other, kind));
    return this.#tools.writer;
  }

  #keep(bytes: Uint8Array, audience: Pick<Item, "point" | "to"> = {}): void {
    const { time } = this.#world;
    while (this.#waiting[0]?.time < time - KEPT_SECONDS) this.#waiting.shift();
    this.#waiting.push({ bytes, time, ...audience });
  }
}

function isSame(one: Uint8Array, other: Uint8Array): boolean {
  return one.length === other.length && one.every((byte, index) => byte === other[index]);
}
