import { State, type World } from "guff";
import { CHAT_MESSAGES, joinWorld, type Session, type SessionStatus } from "guff/net";
import { html } from "../player/html.js";
import { defineAvatar } from "./avatar.js";
import { ChatBox } from "./chat-box.js";
import type { LobbyArgs } from "./lobby.js";

type ChatSession = Session<typeof CHAT_MESSAGES>;

const NOTICES: Partial<Record<SessionStatus, string>> = { reconnecting: "Reconnecting…", loading: "Loading…" };
/** A thumb has far less room than a mouse. */
const FINGER_GAIN = 2.5;
const PRINT_SECONDS = 3;
const FULL_HEALTH = 100;

/** Plays on the server that the page came from. */
export class Arena extends State {
  override touchControls = { stick: true, look: FINGER_GAIN, buttons: { jump: "Jump", crouch: "Crouch", use: "Use" } };
  session: ChatSession | undefined;

  #name = "";
  #problem: unknown;
  #printEnds = 0;
  readonly #chat = new ChatBox(this.scope, (text) => this.session?.send("chat", text));
  readonly #players = html("ul", { className: "players", ariaLabel: "Players" });
  readonly #notice = html("p", { className: "notice", role: "status" });
  readonly #print = html("p", { className: "message", role: "status" });
  readonly #hint = html("p", { className: "hint" }, "Click to look around");
  readonly #health = html("meter", { className: "health", max: FULL_HEALTH, ariaLabel: "Health" });

  override async onLoad({ name }: { name: string }): Promise<void> {
    this.#name = name;
    const room = new URLSearchParams(location.search).get("room") ?? undefined;
    const Avatar = defineAvatar((player) => this.session?.seatOf(player)?.name ?? "");
    try {
      this.session = await joinWorld(this, "./", { name, room, messages: CHAT_MESSAGES, entities: [Avatar] });
    } catch (error) {
      this.#problem = error;
    }
  }

  override ui(root: HTMLElement): void {
    const parts = [this.#players, this.#health, this.#notice, this.#print, this.#hint, this.#chat.element];
    root.append(html("div", { className: "hud" }, html("i", { className: "crosshair" }), ...parts));
  }

  override onEnter(): void {
    const { session } = this;
    if (!session) return this.#leave(this.#problem);
    session.on("message", ({ value, from }) => this.#chat.add(from?.name ?? "Server", value));
    session.on("seats", () => this.#listPlayers(session));
    session.on("world", (world) => this.#hearPrints(world));
    session.on("closed", (error) => this.#leave(error));
    this.#listPlayers(session);
    this.#hearPrints(session.world);
  }

  override onTick(): void {
    if (this.input.pressed("chat")) this.#chat.focus();
  }

  override onRender(): void {
    const { session, input } = this;
    if (!session) return;
    const isShown = this.worldView?.world === session.world;
    const notice = NOTICES[session.status] ?? (isShown ? "" : NOTICES.loading!);
    if (this.#notice.textContent !== notice) this.#notice.textContent = notice;
    this.#notice.hidden = !notice;
    this.#hint.hidden = this.game.screen!.pointerLocked || input.device !== "keyboard";
    this.#print.hidden = this.game.ticks >= this.#printEnds;
    this.#health.value = Number(session.player?.data.health ?? FULL_HEALTH);
    this.#health.hidden = this.#health.value >= FULL_HEALTH;
  }

  #listPlayers({ seats, seat }: ChatSession): void {
    const rows = seats.map(({ id, name, connected }) =>
      html("li", { className: id === seat?.id ? "own" : "" }, html("bdi", {}, name), connected ? "" : " (away)"),
    );
    this.#players.replaceChildren(...rows);
  }

  #hearPrints(world: World): void {
    world.on("print", ({ text }) => {
      this.#print.textContent = text;
      this.#printEnds = this.game.ticks + PRINT_SECONDS * this.game.tickRate;
    });
  }

  #leave(error: unknown): void {
    const problem = error instanceof Error ? error.message : String(error);
    this.parent.changeState("lobby", { name: this.#name, problem } satisfies LobbyArgs);
  }
}
