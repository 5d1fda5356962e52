import { createGame, State } from "guff";
import { indoor } from "./indoor.js";
import { outdoor } from "./outdoor.js";
import { Place } from "./place.js";

class Visit extends State {
  readonly #place = this.game.use(Place);

  override async onLoad(): Promise<void> {
    const { eye, yaw } = await this.#place.build(this);
    this.camera.position.copy(eye);
    this.camera.rotation.y = yaw;
  }

  override ui(root: HTMLElement): void {
    const panel = Object.assign(document.createElement("div"), { className: "panel" });
    for (const provider of this.game.providers(Place)) {
      const button = Object.assign(document.createElement("button"), { textContent: provider });
      button.ariaPressed = String(this.game.use(Place, provider) === this.#place);
      button.onclick = () => {
        this.game.choose(Place, provider);
        this.parent.changeState("visit");
      };
      panel.append(button);
    }
    root.append(panel);
  }

  override onUpdate(delta: number): void {
    this.camera.rotation.y += delta * 0.1;
  }
}

const game = await createGame({ files: ["../files/"], states: { visit: Visit }, plugins: [indoor, outdoor] });
Object.assign(window, { game }); // To try things in the console.
await game.start();
