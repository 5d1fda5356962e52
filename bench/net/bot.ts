import { t } from "guff/components";
import { Random } from "../../src/core/random.js";
import { InputSender } from "../../src/net/client/input-sender.js";
import { fingerprintMessages } from "../../src/net/messages.js";
import { decodeHostPacket, encodePacket, type LevelPacket, PROTOCOL_VERSION } from "../../src/net/protocol.js";
import { Decoder } from "../../src/net/replication/decoder.js";
import { fingerprint } from "../../src/net/replication/fingerprint.js";
import { joinRoom, type RoomLink } from "../../src/net/room-link.js";
import type { PreparedLevel } from "../../src/world/prepared-level.js";
import { Replica } from "../../src/world/replica.js";

/** What a server speaks unless it is told otherwise. */
const MESSAGES = { chat: t.string() };
const TICKS_A_WHIM = 40;
const TICKS_A_JUMP = 90;
/** Below this speed, in metres a second, it has met something, and turns away. */
const STUCK = 3;

/**
 * A player on a real connection, who runs, turns and looks about on every tick, and now and then jumps. It parses all
 * that it is sent, but predicts nothing, which would only take the processor from the server.
 */
export class Bot {
  /** Summed over its snapshots: how many other players moved in each. */
  othersMoved = 0;
  snapshots = 0;
  readonly #link: RoomLink;
  readonly #decoder: Decoder;
  readonly #random: Random;
  #sender: InputSender | undefined;
  #epoch = 0;
  #player: number | undefined;
  #sequence = 0;
  #turn = 0;
  #strafe = 0;

  static async join(url: string, level: PreparedLevel, room: string, number: number): Promise<Bot> {
    const decoder = new Decoder(new Replica(level));
    return new Bot(await joinRoom(url, { name: `Bot ${number}`, room }), decoder, new Random(number));
  }

  private constructor(link: RoomLink, decoder: Decoder, random: Random) {
    this.#link = link;
    this.#decoder = decoder;
    this.#random = random;
    link.onMessage((bytes) => this.#hear(bytes));
  }

  tick(): void {
    if (this.#player === undefined) return;
    const random = this.#random;
    const sequence = ++this.#sequence;
    if (sequence % TICKS_A_WHIM === 1)
      [this.#turn, this.#strafe] = [random.float(-0.04, 0.04), random.pick([-1, 0, 1])];
    const [x, , z] = this.#decoder.latest(this.#player)?.place?.velocity ?? [0, 0, 0];
    const actions = random.float(0, TICKS_A_JUMP) < 1 ? ["jump"] : [];
    const turnYaw = Math.hypot(x, z) < STUCK ? 0.1 : this.#turn;
    const turnPitch = 0.01 * Math.cos(sequence / 20);
    const input = { moveX: this.#strafe, moveY: 1, turnYaw, turnPitch, down: actions, pressed: actions };
    this.#sender!.add({ kind: "input", epoch: this.#epoch, sequence, viewTick: 0, input });
  }

  leave(): void {
    this.#link.close("left");
  }

  #hear(bytes: Uint8Array): void {
    const packet = decodeHostPacket(bytes);
    if (packet.kind === "level") this.#answer(packet);
    if (packet.kind === "dropped") console.error(`A bot was dropped: ${packet.message}`);
    if (packet.kind !== "snapshot") return;
    this.#player = packet.player;
    this.#sender!.hear(packet.ack);
    this.snapshots++;
    for (const { id, place } of this.#decoder.read(packet.bytes).samples.values()) {
      if (place?.isPlayer && id !== packet.player) this.othersMoved++;
    }
  }

  #answer(level: LevelPacket): void {
    const { epoch } = level;
    this.#sender = new InputSender(level, (bytes) => this.#link.send(bytes));
    const prints = { fingerprint: fingerprint(this.#decoder.replica.world), messages: fingerprintMessages(MESSAGES) };
    this.#epoch = epoch;
    this.#link.send(encodePacket({ kind: "ready", version: PROTOCOL_VERSION, epoch, ...prints }));
  }
}
