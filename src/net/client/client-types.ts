import type { GuffError } from "../../core/errors.js";
import type { Files } from "../../toolkit/files/types.js";
import type { World, WorldOptions } from "../../world/world.js";
import type { Messages, MessageValue } from "../messages.js";
import type { SeatInfo } from "../protocol.js";

/** What every client needs to play on a server. */
export interface ClientOptions<M extends Messages = Messages> extends Pick<WorldOptions, "entities"> {
  /** Where the maps that the host names are read from. */
  files: Files;
  messages?: M;
}

/** One of a game's own messages. It has no `from` if the server itself sent it. */
export type ReceivedMessage<M extends Messages> = {
  [Name in keyof M & string]: { name: Name; value: MessageValue<M, Name>; from: SeatInfo | undefined };
}[keyof M & string];

/** What every client tells its listeners. */
export interface ClientEvents<M extends Messages = Messages> {
  /** The path of a map that has begun to load: on joining, a change of level, or a reconnection. */
  loading: string;
  /** A new world, filled and ready to show. The last one has been disposed. */
  world: World;
  seats: readonly SeatInfo[];
  message: ReceivedMessage<M>;
  /** The end, and why: the host dropped it, the game differs, or a map did not load. `dispose` tells nothing. */
  closed: GuffError;
}

/** How good a session's connection is. */
export interface SessionStats {
  /** Seconds from an input to the snapshot that has played it, smoothed. */
  readonly latency: number;
  /** How often the host has put the player somewhere else than was predicted. */
  readonly corrections: number;
}
