import { createGame, type Game, StateGroup, type States } from "guff";
import { menus, showFailure } from "guff/menus";
import { currentVisit, followHistory, isNewPage } from "../player/visits.js";
import { Arena } from "./arena.js";
import { fetchAvatar } from "./avatar.js";
import { type Entrance, Lobby } from "./lobby.js";
import { RoomMenu } from "./room-menu.js";

declare global {
  interface Window {
    /** For the console and for tests. */
    game: Game;
  }
}

class Site extends StateGroup {
  override states: States = { lobby: Lobby, arena: Arena, pause: RoomMenu };

  override onEnter(): void {
    followHistory(this.scope, (visit) => this.changeState(visit ? "arena" : "lobby", visit));
  }
}

/** An address with a name in it skips the lobby, and so does a reload in a room. */
function findEntrance(): Entrance | undefined {
  const query = new URLSearchParams(location.search);
  const name = query.get("name");
  return isNewPage() && name ? { name, room: query.get("room") ?? "" } : currentVisit();
}

async function main(): Promise<void> {
  const response = await fetch("session.json");
  const { sources } = (await response.json()) as { sources: string[] };
  const settings = { playerName: { value: "" }, room: { value: "" } };
  const actions = ["moveY", "-moveY", "-moveX", "moveX", "jump", "crouch", "use", "chat"];
  window.game = await createGame({
    canvas: document.querySelector("canvas"),
    files: [...sources, await fetchAvatar()],
    plugins: [menus({ name: "guff-serve", settings, actions })],
    states: { site: Site },
    args: { enter: findEntrance() },
    bindings: { chat: ["Enter", "KeyT"] },
  });
  await window.game.start();
}

main().catch(showFailure);
