import { html, optionsButton, type Page, PauseMenu } from "guff/menus";
import type { Session } from "guff/net";
import { listPlayers } from "./player-list.js";

export interface RoomMenuArgs {
  session: Pick<Session, "seats" | "seat" | "on">;
  room: string;
}

/** Lies over a room, which plays on. */
export class RoomMenu extends PauseMenu {
  #args!: RoomMenuArgs;
  readonly #names = html("ul", { className: "everyone", tabIndex: 0, ariaLabel: "Players" });

  override onLoad(args: object): void {
    this.#args = args as RoomMenuArgs;
  }

  override onEnter(): void {
    this.own(this.#args.session.on("seats", () => this.#names.replaceChildren(...listPlayers(this.#args.session))));
  }

  override page(): Page {
    const { session, room } = this.#args;
    const { note } = super.page();
    this.#names.replaceChildren(...listPlayers(session));
    const items = [
      this.button(this.words.resume, () => this.onBack()),
      this.button("Players", () => this.open(() => ({ title: "Players", items: [this.#names] }))),
      optionsButton(this),
      this.button("Leave the room", () => history.back()),
    ];
    const text = "The game goes on. To invite someone, send them this page's address.";
    return { className: "pause", title: `Room: ${room || "main"}`, text, items, note };
  }
}
