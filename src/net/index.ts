export { CHAT_MESSAGES } from "./chat.js";
export type { SessionStats, ReceivedMessage } from "./client/client-types.js";
export { connect, type ConnectOptions } from "./connect.js";
export { joinWorld, type JoinWorldOptions } from "./join-world.js";
export { defineMessages, type Messages } from "./messages.js";
export type { SeatInfo } from "./protocol.js";
export type { Session, SessionEvents, SessionStatus } from "./session.js";
