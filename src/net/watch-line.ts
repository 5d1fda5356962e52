import type { Room } from "@colyseus/sdk";

/** What is used of a browser's WebSocket, Node's, or the `ws` package's. */
interface Socket {
  onmessage: unknown;
  onerror: unknown;
  terminate?(): void;
}

const BEAT_MS = 1000;
/** Silence is counted in beats and not by the clock, so that a page that was busy or asleep does not blame the line. */
const MOST_SILENT_BEATS = 4;
/** Colyseus's close code that makes it try again at once, without waiting for the socket to close. */
const MAY_TRY_RECONNECT = 4010;

/**
 * Colyseus reconnects only once a socket has closed. A socket whose line has gone silent takes minutes to, and in
 * Node 22 one that fails to connect never does. This gives up on both. Call the result for each message that arrives.
 */
export function watchLine(room: Room): () => void {
  const { connection, reconnection } = room;
  let silentBeats = 0;
  const noteSign = (): void => void (silentBeats = 0);

  function abandonSocket(): void {
    const { ws } = connection.transport as unknown as { ws: Socket };
    ws.onmessage = ws.onerror = () => {};
    connection.close(MAY_TRY_RECONNECT);
    ws.terminate?.();
  }

  const timer = setInterval(() => {
    if (++silentBeats <= MOST_SILENT_BEATS) {
      // No snapshots come while a level loads.
      if (silentBeats > 1 && !reconnection.isReconnecting) room.ping(noteSign);
      return;
    }
    // Tries are counted as one a second, so that they end with the grace time.
    if (reconnection.isReconnecting) reconnection.retryCount += MOST_SILENT_BEATS;
    abandonSocket();
  }, BEAT_MS);

  room.onError(() => reconnection.isReconnecting && !connection.isOpen && abandonSocket());
  room.onDrop(noteSign);
  room.onReconnect(noteSign);
  room.onLeave(() => clearInterval(timer));
  return noteSign;
}
