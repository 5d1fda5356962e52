import { GuffError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import { placementOf } from "../../world/entity-handle.js";
import type { Entity } from "../../world/world.js";
import type { Link } from "../link.js";
import { fingerprintMessages, type Messages, unpackMessage } from "../messages.js";
import {
  type ClientPacket,
  decodeClientPackets,
  encodePacket,
  type LevelPacket,
  PROTOCOL_VERSION,
  type ReadyPacket,
  writeSnapshotHead,
} from "../protocol.js";
import { Baseline } from "../replication/encoder.js";
import { differenceBetween } from "../replication/fingerprint.js";
import { Allowance } from "./allowance.js";
import { InputQueue } from "./input-queue.js";
import type { HostedLevel } from "./hosted-level.js";

/** Room for a client whose clock runs fast. More input buys no speed. */
const PACKETS_PER_TICK = 2;

/** What a packet asks of the host, once it has passed every check. */
export type Request = { kind: "ready" } | { kind: "message"; name: string; value: unknown };

/** One link to one client: what it may send, and how far it has come in a level. */
export class Connection {
  readonly link: Link;
  readonly #messages: Messages;
  readonly #packetsAllowed: Allowance;
  readonly #messagesAllowed: Allowance;
  #level: LevelPacket | undefined;
  #ticksLoading = 0;
  /** Messages that may come beyond the allowance. */
  #backlog = 0;
  /** From its `ready` until the next level. */
  #play: { inputs: InputQueue; baseline: Baseline; player: Entity } | undefined;

  constructor(link: Link, messages: Messages, tickRate: number) {
    this.link = link;
    this.#messages = messages;
    const burst = LIMITS.inputBurstSeconds * tickRate;
    const messagesPerTick = LIMITS.messagesPerSecond / tickRate;
    this.#packetsAllowed = new Allowance({ perTick: PACKETS_PER_TICK + messagesPerTick, burst });
    this.#messagesAllowed = new Allowance({ perTick: messagesPerTick, burst: LIMITS.messageBurst });
  }

  /** A client that comes back sends what it has kept, all at once. */
  expectBacklog(): void {
    this.#backlog = LIMITS.messageBurst;
  }

  /** Begins a level, and gives the packet that says so. */
  greet(
    { world, fingerprint }: HostedLevel,
    fields: Pick<LevelPacket, "epoch" | "seat" | "heard" | "snapshotTicks" | "strideTicks">,
  ): Uint8Array {
    this.#play = undefined;
    this.#ticksLoading = 0;
    this.#level = {
      kind: "level",
      version: PROTOCOL_VERSION,
      map: world.level.path,
      tickRate: world.manager.tickRate,
      fingerprint,
      messages: fingerprintMessages(this.#messages),
      ...fields,
    };
    return encodePacket(this.#level);
  }

  play(player: Entity): void {
    this.#play = { inputs: new InputQueue(this.#level!.tickRate), baseline: new Baseline(player), player };
  }

  /** Throws where the client must be dropped. */
  receive(bytes: Uint8Array): Request | undefined {
    // Only inputs come several at a time, and they ask for nothing.
    let request: Request | undefined;
    for (const packet of decodeClientPackets(bytes)) request = this.#hear(packet);
    return request;
  }

  #hear(packet: ClientPacket): Request | undefined {
    if (!this.#packetsAllowed.spend()) throw new GuffError("too-frequent", "Packets came far faster than ticks.");
    if (packet.kind === "message") {
      if (this.#backlog-- > 0 || this.#messagesAllowed.spend()) {
        return { ...packet, value: unpackMessage(this.#messages, packet.name, packet.value) };
      }
      throw new GuffError("too-frequent", `Messages came faster than ${LIMITS.messagesPerSecond} a second.`);
    }

    const { epoch } = this.#level!;
    // It was on its way when the level changed.
    if (packet.epoch < epoch) return undefined;
    if (packet.epoch === epoch && packet.kind === "input" && this.#play) {
      this.#play.inputs.push(packet);
      return undefined;
    }
    if (packet.epoch === epoch && packet.kind === "ready" && !this.#play) {
      checkAgreement(this.#level!, packet);
      return packet;
    }
    throw new GuffError("bad-packet", `A packet of the kind "${packet.kind}" came out of turn.`);
  }

  /** Before each tick. Throws where the client must be dropped. */
  prepare(hosted: HostedLevel): void {
    this.#packetsAllowed.tick();
    this.#messagesAllowed.tick();
    if (this.#play) {
      const { player, inputs } = this.#play;
      hosted.give(player, inputs.next(isAtRest(player)));
    } else if (++this.#ticksLoading > LIMITS.joinSeconds * this.#level!.tickRate) {
      throw new GuffError("join-timeout", `${this.#level!.map} took over ${LIMITS.joinSeconds} seconds to load.`);
    }
  }

  /** Of the encoder's last capture. There is none for a client that loads. */
  snapshot({ world, encoder }: HostedLevel): Uint8Array | undefined {
    if (!this.#play || this.#play.player.removed) return undefined;
    const { inputs, baseline, player } = this.#play;
    const head = { tick: world.ticks, ack: inputs.ack, queued: inputs.length, player: player.id };
    return encoder.encode(baseline, (writer) => writeSnapshotHead(writer, head));
  }
}

/** A rider has no velocity of its own, and moves all the same. */
function isAtRest(player: Entity): boolean {
  const { position, previous, motion } = placementOf(player);
  return motion.onGround && motion.velocity.lengthSq() === 0 && position.equals(previous.position);
}

function checkAgreement(level: LevelPacket, ready: ReadyPacket): void {
  if (ready.version !== level.version) {
    throw new GuffError("version-mismatch", "The server runs another version of Guff.");
  }
  const difference = differenceBetween(level.fingerprint, ready.fingerprint);
  if (difference === "map") throw new GuffError("map-mismatch", `The server's ${level.map} differs from this one.`);
  if (difference || ready.messages !== level.messages) {
    const what = difference ? "entities" : "messages";
    throw new GuffError("definitions-mismatch", `The server defines its ${what} otherwise than this game does.`);
  }
}
