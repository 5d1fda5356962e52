export { CHAT_MESSAGES } from "../net/chat.js";
export type { SessionStats, ReceivedMessage } from "../net/client/client-types.js";
export { connect, type ConnectOptions } from "../net/connect.js";
export { joinWorld, type JoinWorldOptions } from "../net/join-world.js";
export { defineMessages, type Messages } from "../net/messages.js";
export type { SeatInfo } from "../net/protocol.js";
export type { Session, SessionEvents, SessionStatus } from "../net/session.js";

// The types that the exports above name.
export type { ClientEvents, ClientOptions } from "../net/client/client-types.js";
export type { MessageValue } from "../net/messages.js";
export type { JoinOptions } from "../net/room.js";
