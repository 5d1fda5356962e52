import { createGame, type Game } from "guff";
import { html } from "../player/html.js";
import { Arena } from "./arena.js";
import { fetchAvatar } from "./avatar.js";
import { Lobby } from "./lobby.js";

declare global {
  interface Window {
    /** For the console and for tests. */
    game: Game;
  }
}

async function main(): Promise<void> {
  const response = await fetch("session.json");
  const { sources } = (await response.json()) as { sources: string[] };
  const name = new URLSearchParams(location.search).get("name");
  window.game = await createGame({
    canvas: document.querySelector("canvas"),
    files: [...sources, await fetchAvatar()],
    states: { lobby: Lobby, arena: Arena },
    first: name ? "arena" : "lobby",
    args: name ? { name } : {},
    bindings: { chat: ["Enter", "KeyT"] },
  });
  await window.game.start();
}

main().catch((error: unknown) => {
  const message = error instanceof Error ? error.message : String(error);
  document.body.replaceChildren(html("p", { className: "screen centred", role: "alert" }, message));
});
