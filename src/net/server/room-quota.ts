import { DEFAULT_ROOM } from "../room.js";
import type { RoomOptions } from "./options.js";

const MAX_ROOMS = 32;
/** By default one address may open this part of all rooms. */
const ADDRESS_SHARE = 1 / 4;

/** An open room, as the quota sees it. */
export interface HeldRoom {
  readonly name: string;
  /** Of the client that opened it. */
  readonly address: string;
  /** Whether anyone in it has loaded the level. */
  isPlayed(): boolean;
  /** Sends its players away with this reason. */
  close(reason: string): void;
}

/** Shares a process's rooms out, so that no one client can hold them all. */
export class RoomQuota {
  /** Oldest first. */
  readonly rooms = new Set<HeldRoom>();
  readonly #maxRooms: number;
  readonly #maxPerAddress: number;

  constructor({ maxRooms = MAX_ROOMS, maxRoomsPerAddress }: Pick<RoomOptions, "maxRooms" | "maxRoomsPerAddress">) {
    this.#maxRooms = maxRooms;
    this.#maxPerAddress = maxRoomsPerAddress ?? Math.ceil(maxRooms * ADDRESS_SHARE);
  }

  /** Gives the reason why a room may not open, if there is one. It may close an unplayed room to make way. */
  admit(name: string, address: string): string | undefined {
    const rooms = [...this.rooms];
    // The first default room is everyone's, and counts against nobody.
    const shared = rooms.find((room) => room.name === DEFAULT_ROOM);
    const own = rooms.filter((room) => room !== shared && room.address === address);
    const isOverShare = own.length >= this.#maxPerAddress && (shared !== undefined || name !== DEFAULT_ROOM);
    const isFull = rooms.length >= this.#maxRooms;
    if (!isFull && !isOverShare) return undefined;

    const reason = isFull
      ? "The server is full: it can open no more rooms."
      : `This address has opened as many rooms as one may: ${this.#maxPerAddress}.`;
    const unplayed = own.find((room) => !room.isPlayed());
    if (!unplayed) return reason;
    this.rooms.delete(unplayed);
    unplayed.close(reason);
    return undefined;
  }
}
