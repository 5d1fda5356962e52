// What `serve` and `connect` agree on, so that Colyseus can carry a `Link` between them.

/** The one kind of room that a server defines. Join it with `joinOrCreate(ROOM_NAME, options)`. */
export const ROOM_NAME = "guff";

/** The message type of play, in both directions: `sendBytes(LINK_MESSAGE, bytes)`, where the bytes are a link's. */
export const LINK_MESSAGE = 0;

/** The first thing that a server says: how many seconds a seat waits, and so how long to try to come back. */
export const GRACE_MESSAGE = 1;

/** The HTTP status with which a development server, still compiling the map, tells a page to ask again. */
export const STILL_STARTING = 425;

export const DEFAULT_ROOM = "main";

/** Which room to join, and under what name. */
export interface JoinOptions {
  /** Those who give the same one play together: 1 to 64 letters, digits, `-` and `_`. By default, "main". */
  readonly room?: string;
  /** The player's name, as others see it. */
  readonly name?: string;
}

export function isRoomName(value: unknown): value is string {
  return typeof value === "string" && /^[\w-]{1,64}$/.test(value);
}

/** WebSocket close codes after which there is no seat to come back to. */
export const CLOSE = Object.freeze({
  /** The host closed the link. The close event's reason is the link's, cut to 123 bytes. */
  dropped: 4100,
  /** Colyseus's own code for a server that is stopping. */
  serverStopped: 4001,
});
