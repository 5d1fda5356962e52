import type { Messages, MessageValue } from "../messages.js";
import type { Host } from "./host.js";
import type { Seat } from "./seat.js";

/** A client's message, checked against its type. Its name tells the type of its value. */
export type HostMessage<M extends Messages = Messages> = {
  [Name in keyof M & string]: { name: Name; value: MessageValue<M, Name>; from: Seat };
}[keyof M & string];

export interface HostOptions<M extends Messages = Messages> {
  /** As `defineMessages` gives them. */
  messages?: M;
  /** Ticks from one snapshot to the next. Default: 2. */
  snapshotTicks?: number;
  /** Hears each client's messages. By default they are passed on to all, with their sender. */
  onMessage?: (message: HostMessage<M>, host: Host<M>) => void;
  /** Takes one plain line for each join, leave and drop. */
  log?: (line: string) => void;
}
