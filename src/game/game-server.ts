// A page cannot ask a static host for rooms without an error, so a server that has them marks the pages that it sends.

/** The name of that `<meta>` element. */
export const GAME_SERVER_MARK = "guff-game-server";

/** Whether this page came from a server that hosts rooms: `npm start` or `guff serve`. False on a static host. */
export function hasGameServer(): boolean {
  return Boolean(globalThis.document?.querySelector(`meta[name="${GAME_SERVER_MARK}"]`));
}
