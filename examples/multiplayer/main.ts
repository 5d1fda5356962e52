import { createGame, State } from "guff";
import { joinWorld, type Session } from "guff/net";
import { LEVEL } from "../shared/level.js";
import { Coin, entities, messages } from "./rules.js";

const DEFAULT_SERVER = "http://127.0.0.1:2567/";

class Lobby extends State {
  override async onLoad(): Promise<void> {
    await this.loadWorld(LEVEL, { controls: false });
  }

  override ui(root: HTMLElement): void {
    root.innerHTML = `<div class="panel"><button>Join</button></div>`;
    root.querySelector("button")!.onclick = () => this.parent.changeState("race");
  }
}

class Race extends State {
  session!: Session<typeof messages>;
  readonly #status = Object.assign(document.createElement("div"), { className: "panel" });

  override async onLoad(): Promise<void> {
    const server = new URLSearchParams(location.search).get("server") ?? DEFAULT_SERVER;
    this.session = await joinWorld(this, server, { entities, messages });
    this.session.on("closed", (error) => {
      this.game.report(error);
      this.parent.changeState("lobby");
    });
  }

  override ui(root: HTMLElement): void {
    root.append(this.#status);
  }

  override onTick(): void {
    if (this.session.status === "playing" && this.input.pressed("use")) this.session.send("newRound", undefined);
  }

  override onRender(): void {
    const { seats, status, world } = this.session;
    this.#status.textContent = {
      playing: `Players: ${seats.length}. Coins in sight: ${world.all(Coin).length}. E starts a new round.`,
      loading: "Loading the next round…",
      reconnecting: "The connection is lost. Reconnecting…",
      closed: "The connection has ended.",
    }[status];
  }
}

const game = await createGame({ files: ["../files/"], states: { lobby: Lobby, race: Race } });
Object.assign(window, { game }); // To try things in the console.
await game.start();
