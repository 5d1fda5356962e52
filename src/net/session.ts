import "../core/dispose-symbol.js";
import type { GuffError } from "../core/errors.js";
import type { Entity, PlayerInput, World } from "../world/world.js";
import type { ClientEvents, ClientOptions, ReceivedMessage, SessionStats } from "./client/client-types.js";
import { Client } from "./client/client.js";
import type { Messages, MessageValue } from "./messages.js";
import type { SeatInfo } from "./protocol.js";
import type { RoomLink } from "./room-link.js";

/** Where a session stands with its server. */
export type SessionStatus = "loading" | "playing" | "reconnecting" | "closed";
/** What `session.on` can listen for, by name. */
export type SessionEvents<M extends Messages = Messages> = ClientEvents<M>;

const MOST_EARLY_MESSAGES = 256;

/** One player's place in a server's world. */
export class Session<M extends Messages = Messages> {
  readonly #client: Client<M>;
  readonly #link: RoomLink;
  #status: SessionStatus = "loading";
  #error: GuffError | undefined;
  #world!: World;
  /** What came before the game could listen, such as a greeting. Undefined once it listens. */
  #early: ReceivedMessage<M>[] | undefined = [];

  /** @internal */
  constructor(link: RoomLink, options: ClientOptions<M>) {
    const client = new Client(link, options);
    this.#client = client;
    this.#link = link;
    client.on("loading", () => (this.#status = "loading"));
    client.on("world", (world) => {
      this.#world = world;
      this.#status = "playing";
    });
    client.on("message", (message) => {
      if (this.#early && this.#early.length < MOST_EARLY_MESSAGES) this.#early.push(message);
    });
    client.on("closed", (error) => {
      this.#status = "closed";
      this.#error = error;
      link.close(error.code);
    });
    link.onEnd((error) => client.close(error));
    link.onBreak(() => {
      if (this.#status === "closed") return;
      this.#status = "reconnecting";
      client.suspend();
    });
  }

  get status(): SessionStatus {
    return this.#status;
  }

  /** Why it closed, unless it was disposed. */
  get error(): GuffError | undefined {
    return this.#error;
  }

  /** A copy of the server's world, to read. A change of level or a reconnection brings a new one. */
  get world(): World {
    return this.#world;
  }

  /** One's own entity. */
  get player(): Entity | undefined {
    return this.#client.player;
  }

  /** One's own among the `seats`. */
  get seat(): SeatInfo | undefined {
    return this.#client.seat;
  }

  /** All who are in the room, in sight or not. */
  get seats(): readonly SeatInfo[] {
    return this.#client.seats;
  }

  /** The server's ticks a second. */
  get tickRate(): number {
    return this.#client.tickRate;
  }

  get stats(): SessionStats {
    return this.#client.stats;
  }

  /** Whose an entity is, if it is a player. */
  seatOf(entity: Entity): SeatInfo | undefined {
    return this.seats.find(({ player }) => player === entity.id);
  }

  /** Sends one tick's input, and moves the world on. After `joinWorld`, the state does this. */
  tick(input?: Partial<PlayerInput>): void {
    this.#client.tick(input);
  }

  /** Sends one of the game's own messages to the server. */
  send<Name extends keyof M & string>(name: Name, value: MessageValue<M, Name>): void {
    this.#client.send(name, value);
  }

  /** Listens until the result, or the session, is disposed. */
  on<Name extends keyof SessionEvents>(
    name: Name,
    listener: (event: SessionEvents<M>[Name]) => void,
  ): Disposable & { dispose(): void } {
    const subscription = this.#client.on(name, listener);
    if (name !== "message") return subscription;
    const early = this.#early ?? [];
    this.#early = undefined;
    for (const message of early) listener(message as SessionEvents<M>[Name]);
    return subscription;
  }

  /** Leaves the room, and frees the world. */
  dispose(): void {
    this.#status = "closed";
    this.#client.dispose();
    this.#link.close("left");
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
