import { html, Menu, optionsButton, type Page } from "guff/menus";
import { noteMenu } from "../player/visits.js";

/** Who joins, and where. Either may be empty, and the server then chooses. */
export interface Entrance {
  name: string;
  room: string;
}

export interface LobbyArgs {
  /** Joins at once. */
  enter?: Entrance;
  /** Why the last try to join failed, or the last game ended. */
  problem?: unknown;
}

const ROOM_NAME = /^[\w-]*$/;

/** Asks for a name and a room, and remembers both. */
export class Lobby extends Menu {
  readonly #name = html("input", { maxLength: 24, autocomplete: "off", placeholder: "Player" });
  readonly #room = html("input", { maxLength: 64, autocomplete: "off", autocapitalize: "none", placeholder: "main" });

  override page(): Page {
    const form = html(
      "form",
      {},
      html("label", {}, "Your name", this.#name),
      html("label", {}, "Room", this.#room),
      html("button", {}, "Join"),
      optionsButton(this),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#submit();
    };
    return { className: "guff-title lobby", title: "Guff", items: [form] };
  }

  override onEnter({ enter, problem }: LobbyArgs = {}): void {
    const { settings } = this.menus;
    const query = new URLSearchParams(location.search);
    this.#name.value = query.get("name") ?? String(settings.get("playerName"));
    this.#room.value = query.get("room") ?? String(settings.get("room"));
    if (enter) return this.parent.changeState("arena", enter);
    noteMenu();
    if (problem !== undefined) this.say(this.menus.explain(problem), true);
  }

  #submit(): void {
    const entrance: Entrance = { name: this.#name.value.trim(), room: this.#room.value.trim() };
    if (!ROOM_NAME.test(entrance.room)) {
      this.say("A room's name has only the letters a to z, digits, - and _.", true);
      return this.#room.focus();
    }
    this.menus.settings.set("playerName", entrance.name);
    this.menus.settings.set("room", entrance.room);
    // From now on, the lobby shows what was typed rather than what the address said.
    history.replaceState(history.state, "", location.pathname);
    this.parent.changeState("arena", entrance);
  }
}
