import { quote } from "../../core/checks.js";
import { GuffError, messageOf, throwCollected } from "../../core/errors.js";
import type { Kit } from "../../world/campaign/campaign.js";
import { giveKit } from "../../world/campaign/kit.js";
import { liveWorld } from "../../world/live-world.js";
import type { Entity, World } from "../../world/world.js";
import type { Link } from "../link.js";
import { type Messages, type MessageValue, unpackMessage } from "../messages.js";
import { encodePacket } from "../protocol.js";
import { Connection, type Request } from "./connection.js";
import { cleanName, distinctName, HeldSeat, type Seat } from "./seat.js";
import { HostedLevel } from "./hosted-level.js";

/** A client's message, checked against its type. Its name tells the type of its value. */
export type HostMessage<M extends Messages = Messages> = {
  [Name in keyof M & string]: { name: Name; value: MessageValue<M, Name>; from: Seat };
}[keyof M & string];

export interface HostOptions<M extends Messages = Messages> {
  /** As `defineMessages` gives them. */
  messages?: M;
  /** Ticks from one snapshot to the next. Default: 2. */
  snapshotTicks?: number;
  /** Whether its owner runs the `ticksToSnapshot` in one go, when the last is due. Clients then send their inputs likewise. */
  strides?: boolean;
  /** Hears each client's messages. By default they are passed on to all, with their sender. */
  onMessage?: (message: HostMessage<M>, host: Host<M>) => void;
  /** Takes one plain line for each join, leave and drop. */
  log?: (line: string) => void;
}

/** The authority over one world and its players. It has no clock and no socket, and no client can make it throw. */
export class Host<M extends Messages = Messages> {
  readonly #options: HostOptions<M>;
  readonly #messages: Messages;
  readonly #snapshotTicks: number;
  readonly #seats = new Map<Seat, HeldSeat>();
  /** What the game's own code has thrown since the last tick. */
  readonly #errors: unknown[] = [];
  #hosted: HostedLevel;
  #nextLevel: HostedLevel | undefined;
  #nextSeat = 1;
  #seatsChanged = false;
  #isTicking = false;
  #disposed = false;

  /** The world starts with `players: 0`, and is the host's to dispose. */
  constructor(world: World, options: HostOptions<M> = {}) {
    const { messages = {}, snapshotTicks = 2 } = options;
    if (!Number.isInteger(snapshotTicks) || snapshotTicks < 1) {
      throw new GuffError("bad-argument", `snapshotTicks must be a whole number from 1, not ${quote(snapshotTicks)}.`);
    }
    this.#options = options;
    this.#messages = messages;
    this.#snapshotTicks = snapshotTicks;
    this.#hosted = this.#host(world);
  }

  get world(): World {
    return this.#hosted.world;
  }

  get seats(): readonly Seat[] {
    return [...this.#seats.keys()];
  }

  /** How many more ticks until the next snapshot. Nothing that happens in a world leaves it sooner. */
  get ticksToSnapshot(): number {
    return this.#snapshotTicks - (this.world.ticks % this.#snapshotTicks);
  }

  /** Its player enters once the client has loaded the level. */
  join(link: Link, { name }: { name?: unknown } = {}): Seat {
    this.#checkLive();
    const id = this.#nextSeat++;
    const seat = new HeldSeat(id, distinctName(cleanName(name, `Player ${id}`), this.seats));
    this.#seats.set(seat, seat);
    this.#note(seat, "joined");
    this.#connect(seat, link);
    return seat;
  }

  /** Its link broke: the player stands idle until `resume` or `leave`. */
  suspend(seat: Seat): void {
    const held = this.#seats.get(seat);
    if (!held?.connection) return;
    held.connection = undefined;
    this.#note(seat, "lost its connection");
  }

  /** The link may be the old one. It is closed if the seat has been given up. */
  resume(seat: Seat, link: Link): void {
    const held = this.#seats.get(seat);
    if (!held) return link.close("seat-gone");
    this.#note(seat, "came back");
    this.#connect(held, link);
  }

  /** Safe to call twice, and after a drop. It does not close the link. */
  leave(seat: Seat): void {
    this.#vacate(seat, "left");
  }

  /** Tells a client why, closes its link and gives up its seat. */
  drop(seat: Seat, { code, message }: { code: string; message: string }): void {
    const link = this.#seats.get(seat)?.connection?.link;
    // The message may quote what the client sent, and a log's line must stay one line.
    this.#vacate(seat, `was dropped: ${message.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, " ")}`);
    this.#attempt(() => link?.send(encodePacket({ kind: "dropped", code, message })));
    this.#attempt(() => link?.close(code));
  }

  /** Plays inputs, ticks the world and sends snapshots. What the game's own code threw is thrown at the end. */
  tick(): void {
    this.#checkLive();
    const hosted = this.#hosted;
    for (const seat of this.#seats.values()) {
      // A game may remove a player. Its client begins anew.
      if (seat.player?.removed) this.#restart(seat);
      this.#blame(seat, () => seat.connection?.prepare(hosted));
    }
    const rests = hosted.world.nextLevel !== undefined;
    this.#isTicking = true;
    this.#attempt(() => hosted.tick());
    this.#isTicking = false;

    if (this.#seatsChanged) this.#sendSeats();
    const isDue = hosted.world.nextLevel !== undefined || hosted.world.ticks % this.#snapshotTicks === 0;
    if (this.#nextLevel) this.#enterNextLevel();
    else if (!rests && isDue) this.#attempt(() => this.#sendSnapshots());
    throwCollected(this.#errors.splice(0));
  }

  /** Moves all seats to another world, and disposes this one. Inside a tick, it waits for the end of that. */
  changeLevel(world: World): void {
    this.#checkLive();
    const { tickRate } = this.world.manager;
    if (world === this.world || world.manager.tickRate !== tickRate) {
      throw new GuffError("bad-argument", `changeLevel needs a new world that also ticks ${tickRate} times a second.`);
    }
    const hosted = this.#host(world);
    this.#nextLevel?.dispose();
    this.#nextLevel = hosted;
    if (!this.#isTicking) this.#enterNextLevel();
  }

  /** To all, or to one. A seat without a connection misses it. */
  send<Name extends keyof M & string>(
    name: Name,
    value: MessageValue<M, Name>,
    { to, from }: { to?: Seat; from?: Seat } = {},
  ): void {
    const checked = unpackMessage(this.#messages, name, value);
    const bytes = encodePacket({ kind: "message", name, value: checked, from: from?.id });
    for (const seat of this.#seats.values()) if (!to || seat === to) this.#post(seat, bytes.slice());
  }

  /** Forgets every seat. The links are their owners' to close. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    for (const seat of this.#seats.values()) seat.connection = undefined;
    this.#seats.clear();
    this.#nextLevel?.dispose();
    this.#nextLevel = undefined;
    this.#hosted.dispose();
  }

  #host(world: World): HostedLevel {
    const hosted = new HostedLevel(world, this.#snapshotTicks);
    liveWorld(world).campaign.onArrival = (kits) => this.#arrive(world, kits);
    return hosted;
  }

  /** The world itself has changed level. A seat that was still loading the last one keeps the kit that it had. */
  #arrive(world: World, kits: ReadonlyMap<Entity, Kit>): void {
    this.#hosted.encoder.dispose();
    this.#hosted = new HostedLevel(world, this.#snapshotTicks);
    for (const seat of this.#seats.values()) {
      if (seat.player) seat.kit = kits.get(seat.player);
      this.#restart(seat);
    }
  }

  #connect(seat: HeldSeat, link: Link): void {
    const connection = (seat.connection = new Connection(link, this.#messages, this.world.manager.tickRate));
    if (seat.epoch > 0) connection.expectBacklog();
    // A link may deliver at once, so it listens after the greeting is noted and before that is sent.
    const greeting = this.#greeting(seat);
    link.onMessage((bytes) => {
      if (seat.connection !== connection) return;
      const request = this.#blame(seat, () => connection.receive(bytes));
      if (request) this.#attempt(() => this.#grant(seat, request));
    });
    this.#post(seat, greeting);
  }

  #greeting(seat: HeldSeat): Uint8Array | undefined {
    const snapshotTicks = this.#snapshotTicks;
    const strideTicks = this.#options.strides ? snapshotTicks : 1;
    const fields = { epoch: ++seat.epoch, seat: seat.id, heard: seat.heard, snapshotTicks, strideTicks };
    return seat.connection?.greet(this.#hosted, fields);
  }

  #restart(seat: HeldSeat): void {
    seat.player = null;
    this.#seatsChanged = true;
    this.#post(seat, this.#greeting(seat));
  }

  #grant(seat: HeldSeat, request: Request): void {
    if (request.kind === "ready") return this.#admit(seat);
    seat.heard++;
    const message = { name: request.name, value: request.value, from: seat } as HostMessage<M>;
    if (this.#options.onMessage) this.#options.onMessage(message, this);
    else this.send(message.name, message.value, { from: seat });
  }

  #admit(seat: HeldSeat): void {
    const { world } = this;
    if (!seat.player || seat.player.removed) {
      const before = world.players.length;
      // A `start` that throws has still added the player.
      this.#attempt(() => world.addPlayer());
      seat.player = world.players[before] ?? null;
      if (seat.player) giveKit(seat.player, seat.kit);
      seat.kit = undefined;
    }
    if (seat.player) seat.connection?.play(seat.player);
    this.#seatsChanged = true;
  }

  #vacate(seat: Seat, event: string): void {
    const held = this.#seats.get(seat);
    if (!held) return;
    const { player } = held;
    this.#seats.delete(seat);
    held.connection = undefined;
    held.player = null;
    this.#note(seat, event);
    if (player) this.#attempt(() => this.world.remove(player));
  }

  #enterNextLevel(): void {
    if (!this.#nextLevel) return;
    // The level's last events, such as who has won, may still wait for a snapshot.
    this.#attempt(() => this.#sendSnapshots());
    this.#hosted.dispose();
    this.#hosted = this.#nextLevel;
    this.#nextLevel = undefined;
    for (const seat of this.#seats.values()) {
      seat.kit = undefined;
      this.#restart(seat);
    }
  }

  #sendSeats(): void {
    this.#seatsChanged = false;
    const seats = this.seats.map(({ id, name, player, connected }) => ({
      id,
      name,
      player: player?.id ?? null,
      connected,
    }));
    const bytes = encodePacket({ kind: "seats", seats });
    for (const seat of this.#seats.values()) this.#post(seat, bytes.slice());
  }

  #sendSnapshots(): void {
    const hosted = this.#hosted;
    hosted.encoder.capture();
    // All are made before any is sent, since each write to a socket cools the processor's caches.
    const seats = [...this.#seats.values()];
    const snapshots: (Uint8Array | undefined)[] = [];
    try {
      for (const seat of seats) snapshots.push(seat.connection?.snapshot(hosted));
    } finally {
      snapshots.forEach((bytes, index) => this.#post(seats[index], bytes));
    }
  }

  #post(seat: HeldSeat, bytes: Uint8Array | undefined): void {
    if (bytes) this.#blame(seat, () => seat.connection?.link.send(bytes));
  }

  /** Where the work fails, that client alone pays. */
  #blame<Result>(seat: HeldSeat, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      this.drop(seat, error instanceof GuffError ? error : new GuffError("bad-packet", messageOf(error)));
      return undefined;
    }
  }

  #attempt(work: () => unknown): void {
    try {
      work();
    } catch (error) {
      this.#errors.push(error);
    }
  }

  #note({ id, name }: Seat, event: string): void {
    this.#seatsChanged = true;
    this.#options.log?.(`${JSON.stringify(name)} (seat ${id}) ${event}`);
  }

  #checkLive(): void {
    if (this.#disposed) throw new GuffError("disposed", "The host has been disposed.");
  }
}
