import type { Client, Room } from "@colyseus/core";
import { messageOf } from "../../core/errors.js";
import { isRecord } from "../../core/records.js";
import type { Seat } from "../host/seat.js";
import { CLOSE, DEFAULT_ROOM, GRACE_MESSAGE, isRoomName, type JoinOptions, LINK_MESSAGE } from "../room.js";
import { GameRoom, type RoomSetup } from "./game-room.js";
import type { Core } from "./import-colyseus.js";
import type { SharedRooms } from "./redis.js";
import { type HeldRoom, RoomQuota } from "./room-quota.js";
import { SocketLink } from "./socket-link.js";

const MAX_PLAYERS = 32;
const GRACE_SECONDS = 30;
/** Only against a flood of Colyseus's own pings: the host has stricter limits for all that it hears. */
const MOST_FRAMES_PER_SECOND = 5000;
/** A room has no state for Colyseus to patch, but its clock, which times that flood, runs by the same timer. */
const CLOCK_MS = 1000;

/** The class that Colyseus makes rooms from. `open` is kept up to date with them. */
export function defineColyseusRoom(
  core: Core,
  setup: RoomSetup,
  open: Set<GameRoom>,
  shared?: SharedRooms,
): new () => Room {
  const { maxPlayers = MAX_PLAYERS, graceSeconds = GRACE_SECONDS } = setup;
  const refusal = (message: string): Error => new core.ServerError(core.ErrorCode.MATCHMAKE_INVALID_CRITERIA, message);

  const quota = new RoomQuota(setup);

  function openGame(name: string, address: string): GameRoom {
    const reason = quota.admit(name, address);
    if (reason) {
      setup.log(`[${name}] Not opened for ${address}. ${reason}`);
      throw refusal(reason);
    }
    try {
      const game = new GameRoom(name, setup);
      open.add(game);
      return game;
    } catch (error) {
      // The cause may name the server's paths, so it goes to the log alone.
      setup.log(`[${name}] Cannot open: ${messageOf(error)}`);
      throw refusal("The server cannot start its level.");
    }
  }

  return class ColyseusRoom extends core.Room {
    override maxClients = maxPlayers;
    override maxMessagesPerSecond = MOST_FRAMES_PER_SECOND;
    override patchRate = CLOCK_MS;
    #game: GameRoom | undefined;
    #held: HeldRoom | undefined;
    readonly #players = new Map<string, { seat: Seat; link: SocketLink }>();

    /** Runs before matchmaking, which would take a missing name to match every room. */
    static override async onAuth(_token: string, options: unknown): Promise<boolean> {
      if (shared?.isDown()) throw refusal("The server has lost its Redis, so nobody can join just now.");
      if (isRecord(options) && isRoomName((options.room ??= DEFAULT_ROOM))) return true;
      throw refusal('The name of a room is 1 to 64 letters, digits, "-" and "_".');
    }

    /** The address is the front door's word, not the client's. */
    override onCreate({ room = DEFAULT_ROOM, address }: JoinOptions & { address: string }): void {
      const game = openGame(room, address);
      this.#game = game;
      this.#held = { name: room, address, isPlayed: () => game.isPlayed, close: (reason) => this.#evict(game, reason) };
      quota.rooms.add(this.#held);
      this.onMessageBytes(LINK_MESSAGE, ({ sessionId }: Client, bytes: Uint8Array) => {
        game.guard(() => this.#players.get(sessionId)?.link.receive(bytes));
      });
    }

    override onJoin(client: Client, { name }: JoinOptions): void {
      client.send(GRACE_MESSAGE, graceSeconds);
      const link = this.#linkTo(client);
      this.#players.set(client.sessionId, { link, seat: this.#game!.host.join(link, { name }) });
    }

    /** A client that comes back has given up its old socket. Colyseus would wait for that one to time out first. */
    override hasReservedSeat(sessionId: string, reconnectionToken?: string): boolean {
      const old = this.clients.getById(sessionId);
      if (old && old.reconnectionToken === reconnectionToken) this.#players.get(sessionId)?.link.break();
      return super.hasReservedSeat(sessionId, reconnectionToken);
    }

    override onDrop(client: Client): void {
      const player = this.#players.get(client.sessionId);
      if (!player || player.link.isClosed || core.matchMaker.state !== core.matchMaker.MatchMakerState.READY) return;
      this.#game!.guard(() => this.#game!.host.suspend(player.seat));
      // When the time runs out, Colyseus calls onLeave.
      this.allowReconnection(client, graceSeconds).catch(() => {});
    }

    override onReconnect(client: Client): void {
      // Colyseus reads WebSocket.OPEN next, and Node 20 has no such global.
      globalThis.WebSocket ??= client.ref.constructor as typeof WebSocket;
      const player = this.#players.get(client.sessionId);
      if (!player || !this.#game!.seats.includes(player.seat)) {
        throw new core.ServerError(core.ErrorCode.MATCHMAKE_EXPIRED, "The seat is gone.");
      }
      player.link = this.#linkTo(client);
      this.#game!.host.resume(player.seat, player.link);
    }

    override onLeave({ sessionId }: Client): void {
      const player = this.#players.get(sessionId);
      if (!player) return;
      this.#players.delete(sessionId);
      this.#game!.guard(() => this.#game!.host.leave(player.seat));
    }

    override onDispose(): void {
      if (this.#held) quota.rooms.delete(this.#held);
      if (this.#game && open.delete(this.#game)) this.#game.dispose();
    }

    #evict(game: GameRoom, reason: string): void {
      const message = `The room closed before anyone had loaded its level. ${reason}`;
      for (const seat of game.seats) game.host.drop(seat, { code: "cannot-connect", message });
      game.guard(() => this.disconnect(CLOSE.dropped));
      this.onDispose();
    }

    #linkTo(client: Client): SocketLink {
      const link = new SocketLink(core, client, (fault) => {
        const player = this.#players.get(client.sessionId);
        if (player?.link === link) this.#game!.host.drop(player.seat, fault);
        link.close(fault.code);
      });
      return link;
    }
  };
}
