import "../../core/dispose-symbol.js";
import { NamedEmitter, type Subscription } from "../../core/emitter.js";
import { GuffError, messageOf } from "../../core/errors.js";
import { partsOf } from "../../game/worlds.js";
import { prepareLevel } from "../../world/build-world.js";
import { readInput } from "../../world/player-input.js";
import { Replica } from "../../world/replica.js";
import type { Entity, PlayerInput, World } from "../../world/world.js";
import type { Link } from "../link.js";
import { fingerprintMessages, type Messages, type MessageValue, packMessage, unpackMessage } from "../messages.js";
import {
  decodeHostPacket,
  encodePacket,
  type LevelPacket,
  type MessagePacket,
  PROTOCOL_VERSION,
  type SeatInfo,
  type SnapshotPacket,
} from "../protocol.js";
import { fingerprint } from "../replication/fingerprint.js";
import type { ClientEvents, ClientOptions, SessionStats } from "./client-types.js";
import { Outbox } from "./outbox.js";
import { JoinedLevel } from "./joined-level.js";

const EVENTS: readonly (keyof ClientEvents)[] = ["loading", "world", "seats", "message", "closed"];
const NO_STATS: SessionStats = Object.freeze({ latency: 0, corrections: 0 });

/** Plays in a host's world over a link: it sends input, predicts its own player, and shows the others. */
export class Client<M extends Messages = Messages> {
  readonly #options: ClientOptions<M>;
  readonly #messages: Messages;
  readonly #events = new NamedEmitter<ClientEvents>("A client", EVENTS);
  readonly #outbox = new Outbox();
  #link!: Link;
  /** From a break in the link until the host speaks again. */
  #isSuspended = false;
  /** The host's last word on where we are. */
  #level: LevelPacket | undefined;
  /** Where snapshots go. Undefined while loading or suspended. */
  #joined: JoinedLevel | undefined;
  /** What the game has been handed. It stays readable until the next is filled. */
  #shown: JoinedLevel | undefined;
  #seats: readonly SeatInfo[] = [];
  /** Rises whenever a load that is under way is no longer wanted. */
  #loads = 0;
  #closed = false;

  constructor(link: Link, options: ClientOptions<M>) {
    this.#options = options;
    this.#messages = options.messages ?? {};
    this.resume(link);
  }

  /** Undefined until the first "world" event. */
  get world(): World | undefined {
    return this.#shown?.replica.world;
  }

  get player(): Entity | undefined {
    return this.#shown?.player;
  }

  get seat(): SeatInfo | undefined {
    return this.#seats.find(({ id }) => id === this.#level?.seat);
  }

  get seats(): readonly SeatInfo[] {
    return this.#seats;
  }

  /** Call `tick` this often a second. */
  get tickRate(): number {
    return this.#level?.tickRate ?? 60;
  }

  get closed(): boolean {
    return this.#closed;
  }

  /** Of the present level. */
  get stats(): SessionStats {
    return this.#shown?.stats ?? NO_STATS;
  }

  /** Sends and predicts one input, and moves the others. All stands still while loading, suspended or closed. */
  tick(input: Partial<PlayerInput> = {}): void {
    const checked = readInput(input);
    if (this.#joined !== this.#shown) this.#shown?.replica.beginTick();
    else this.#closeOnBadPacket(() => this.#joined?.tick(checked));
  }

  send<Name extends keyof M & string>(name: Name, value: MessageValue<M, Name>): void {
    const packet = encodePacket({ kind: "message", name, value: packMessage(this.#messages, name, value) });
    this.#outbox.add(packet);
    if (!this.#closed && !this.#isSuspended) this.#link.send(packet.slice());
  }

  on<Name extends keyof ClientEvents>(name: Name, listener: (event: ClientEvents<M>[Name]) => void): Subscription {
    return this.#events.on(name, listener as (event: unknown) => void);
  }

  /** Its link broke. It plays again after the host's next `level`, on the same link or that of `resume`. */
  suspend(): void {
    this.#isSuspended = true;
    this.#endVisit();
  }

  resume(link: Link): void {
    this.#link = link;
    link.onMessage((bytes) => {
      if (link === this.#link && !this.#closed) this.#closeOnBadPacket(() => this.#receive(bytes));
    });
  }

  /** Ends it with a "closed" event, unless it has ended already. */
  close(error: GuffError): void {
    if (this.#end(error.code)) this.#events.emit("closed", error);
  }

  dispose(): void {
    this.#end("left");
    this.#events.clear();
    this.world?.dispose();
  }

  #endVisit(): void {
    this.#loads++;
    if (this.#joined !== this.#shown) this.#joined?.replica.world.dispose();
    this.#joined = undefined;
  }

  #end(reason: string): boolean {
    if (this.#closed) return false;
    this.#closed = true;
    this.#endVisit();
    this.#link.close(reason);
    return true;
  }

  /** A snapshot may prove bad only when it is played. What the game's own code throws goes on to the caller. */
  #closeOnBadPacket(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof GuffError) || error.code !== "bad-packet") throw error;
      this.close(error);
    }
  }

  #receive(bytes: Uint8Array): void {
    const packet = decodeHostPacket(bytes);
    if (packet.kind === "snapshot") this.#hearSnapshot(packet);
    else if (packet.kind === "level") this.#hearLevel(packet);
    else if (packet.kind === "message") this.#hearMessage(packet);
    else if (packet.kind === "seats") this.#events.emit("seats", (this.#seats = packet.seats));
    else this.close(new GuffError(packet.code, packet.message));
  }

  #hearLevel(level: LevelPacket): void {
    this.#joined?.finish();
    this.#endVisit();
    this.#level = level;
    if (this.#isSuspended) {
      this.#isSuspended = false;
      for (const packet of this.#outbox.unheard(level.heard)) this.#link.send(packet.slice());
    }
    const load = this.#loads;
    this.#load(level, load).catch((error: unknown) => {
      if (load === this.#loads) this.close(asGuffError(error, "bad-map"));
    });
    this.#events.emit("loading", level.map);
  }

  /** The host compares the fingerprints, and says what differs. */
  async #load(packet: LevelPacket, load: number): Promise<void> {
    const { map, tickRate, epoch } = packet;
    const { files } = this.#options;
    const last = this.#shown?.replica.world.prepared;
    const prepared = await (last?.level.path === map
      ? last
      : prepareLevel(files, map, partsOf(this.#options), { isClient: true }));
    if (load !== this.#loads) return;
    const replica = new Replica(prepared, { tickRate });
    this.#joined = new JoinedLevel(replica, packet, (bytes) => this.#send(bytes));
    const prints = { fingerprint: fingerprint(replica.world), messages: fingerprintMessages(this.#messages) };
    this.#send(encodePacket({ kind: "ready", version: PROTOCOL_VERSION, epoch, ...prints }));
  }

  #hearSnapshot(packet: SnapshotPacket): void {
    const joined = this.#joined;
    if (!joined) return;
    try {
      joined.hear(packet);
    } catch (error) {
      return this.close(asGuffError(error, "bad-packet"));
    }
    joined.keepUp();
    if (joined === this.#shown) return;
    this.world?.dispose();
    this.#shown = joined;
    this.#events.emit("world", joined.replica.world);
  }

  #hearMessage({ name, value, from }: MessagePacket): void {
    // Until the host has refused a game with other messages, it may send some that we cannot read.
    if (this.#level?.messages !== fingerprintMessages(this.#messages)) return;
    const sender = this.#seats.find(({ id }) => id === from);
    let checked: unknown;
    try {
      checked = unpackMessage(this.#messages, name, value);
    } catch (error) {
      return this.close(asGuffError(error, "bad-packet"));
    }
    this.#events.emit("message", { name, value: checked, from: sender });
  }

  #send(bytes: Uint8Array): void {
    if (!this.#closed) this.#link.send(bytes);
  }
}

function asGuffError(error: unknown, code: string): GuffError {
  return error instanceof GuffError ? error : new GuffError(code, messageOf(error), { cause: error });
}
