import { State } from "guff";
import { joinWorld, type Session } from "guff/net";
import { LEVEL } from "../shared/level.js";
import { runExample } from "../shared/run-example.js";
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
    const { seats, world } = this.session;
    if (this.input.pressed("use")) this.session.send("newRound", undefined);
    this.#status.textContent = `Players: ${seats.length}. Coins in sight: ${world.all(Coin).length}. E starts a new round.`;
  }
}

await runExample({ states: { lobby: Lobby, race: Race } });
