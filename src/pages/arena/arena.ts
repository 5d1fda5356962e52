import { State } from "guff";
import { html, Hud, menusOf } from "guff/menus";
import { CHAT_MESSAGES, joinWorld, type SeatInfo, type Session } from "guff/net";
import { noteVisit } from "../player/visits.js";
import { defineAvatar } from "./avatar.js";
import { ChatBox } from "./chat-box.js";
import type { Entrance, LobbyArgs } from "./lobby.js";
import { listPlayers } from "./player-list.js";
import type { RoomMenuArgs } from "./room-menu.js";

type ChatSession = Session<typeof CHAT_MESSAGES>;

/** A thumb has far less room than a mouse. */
const FINGER_GAIN = 2.5;
/** As many as fit over the stick on a sideways phone. The menu lists everyone. */
const PLAYERS_SHOWN = 6;

/** Plays on the server that the page came from. */
export class Arena extends State {
  override touchControls = {
    stick: true,
    look: FINGER_GAIN,
    buttons: { jump: "Jump", crouch: "Crouch", use: "Use", pause: "☰" },
  };
  session: ChatSession | undefined;

  #room = "";
  #problem: unknown;
  #seats: readonly SeatInfo[] = [];
  readonly #chat = new ChatBox(this.scope, (text) => this.session?.send("chat", text));
  readonly #players = html("ul", { className: "players", ariaLabel: "Players" });

  override async onLoad({ name, room }: Entrance): Promise<void> {
    this.#room = room;
    const Avatar = defineAvatar((player) => this.session?.seatOf(player)?.name ?? "");
    const options = { name, room: room || undefined, messages: CHAT_MESSAGES, entities: [Avatar] };
    try {
      this.session = await joinWorld(this, "./", options);
    } catch (error) {
      console.warn(error);
      this.#problem = error;
    }
  }

  override ui(root: HTMLElement): void {
    const hud = new Hud(this, root, { items: { notice: { at: "bottom", value: () => this.#notice() } } });
    hud.place("top-left").append(this.#players);
    hud.element.append(this.#chat.element);
  }

  override onEnter(entrance: Entrance): void {
    const { session } = this;
    if (!session) return this.#leave(this.#problem);
    // The address is one to share, so it holds the room and not the name.
    noteVisit(entrance, new URL(`${location.pathname}?room=${entrance.room || "main"}`, location.href));
    session.on("message", ({ value, from }) => this.#chat.add(from?.name ?? "Server", value));
    session.on("seats", () => this.#showSeats(session));
    session.on("closed", (error) => this.#leave(error));
    this.#showSeats(session);
  }

  override onTick(): void {
    const { input, session } = this;
    if (input.pressed("chat")) this.#chat.focus();
    if (session && input.pressed("pause")) {
      this.parent.pushState("pause", { session, room: this.#room } satisfies RoomMenuArgs);
    }
  }

  override onRender(): void {
    const key = menusOf(this.game).controls.keyFor("chat", "keyboard");
    this.#chat.placeholder = this.input.device === "touch" ? "Chat" : `Press ${key} to chat`;
  }

  #notice(): string | undefined {
    const { session } = this;
    // The HUD itself tells of a reconnection.
    if (!session || session.status === "reconnecting") return undefined;
    return session.status === "loading" || this.worldView?.world !== session.world ? "Loading…" : undefined;
  }

  #showSeats(session: ChatSession): void {
    const [before, now] = [this.#seats, session.seats];
    const tell = (seats: readonly SeatInfo[], absentFrom: readonly SeatInfo[], event: string): void => {
      for (const { id, name } of seats) {
        if (!absentFrom.some((other) => other.id === id)) this.#chat.add(name, event, "event");
      }
    };
    // Those who were there first have not just joined.
    if (before.length > 0) tell(now, before, "joined");
    tell(before, now, "left");
    this.#seats = now;
    this.#players.replaceChildren(...listPlayers(session, PLAYERS_SHOWN));
  }

  #leave(problem: unknown): void {
    this.parent.changeState("lobby", { problem } satisfies LobbyArgs);
  }
}
