import { ByteWriter } from "../../core/bytes.js";
import { LIMITS } from "../../core/limits.js";
import { encodePacket, type InputPacket, type LevelPacket } from "../protocol.js";

/** Two may arrive together. With more and no new input, the client has stopped ticking, as in a hidden page. */
const MOST_SNAPSHOTS_HELD = 2;

/**
 * Sends a client's inputs, one packet for each of the host's strides. A host plays all the ticks of a stride when the
 * last is due, so the inputs for the earlier ones lose no time by travelling with the last. A packet costs a server
 * more than the input in it does.
 */
export class InputSender {
  readonly #strideTicks: number;
  readonly #send: (bytes: Uint8Array) => void;
  #held: Uint8Array | undefined;
  #snapshotsSinceInput = 0;
  /** The last input of some stride. Zero until the host has played one. */
  #ack = 0;

  constructor({ strideTicks }: Pick<LevelPacket, "strideTicks">, send: (bytes: Uint8Array) => void) {
    this.#strideTicks = strideTicks;
    this.#send = send;
  }

  add(packet: InputPacket): void {
    const bytes = encodePacket(packet);
    if (this.#held && this.#held.length + bytes.length > LIMITS.packetBytes) this.#flush();
    this.#held = this.#held ? new ByteWriter().bytes(this.#held).bytes(bytes).take() : bytes;
    this.#snapshotsSinceInput = 0;
    if (this.#ack === 0 || (packet.sequence - this.#ack) % this.#strideTicks === 0) this.#flush();
  }

  /** Takes each snapshot's `ack`. */
  hear(ack: number): void {
    this.#ack = ack;
    if (++this.#snapshotsSinceInput > MOST_SNAPSHOTS_HELD) this.#flush();
  }

  #flush(): void {
    const held = this.#held;
    this.#held = undefined;
    if (held) this.#send(held);
  }
}
