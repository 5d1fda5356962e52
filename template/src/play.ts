import { State, type World } from "guff";
import { entities } from "./entities.js";

const MESSAGE_SECONDS = 3;

export class Play extends State {
  world!: World;
  override touchControls = { stick: true, look: 2.5, buttons: { jump: "Jump", use: "Use" } };
  #score!: HTMLElement;
  #message!: HTMLElement;
  #printed = { text: "", until: 0 };

  override async onLoad() {
    const map = this.game.config.game.map as string;
    // The state now ticks the world, draws it and steers its player.
    this.world = await this.loadWorld(map, { entities, values: { score: 0 } });
    // What entities say with world.print, and a map with target_print.
    this.world.on("print", ({ text }) => (this.#printed = { text, until: this.world.time + MESSAGE_SECONDS }));
  }

  override onTick() {
    // In the map, a trigger under the pavilion raises the logic_value named "won".
    if (this.world.values.won) this.parent.pushState("ending");
  }

  override ui(root: HTMLElement) {
    root.innerHTML = `
      <p class="hud">Score <output></output><small>Find the pavilion. Click to look around; WASD walks.</small></p>
      <p class="message" role="status"></p>`;
    this.#score = root.querySelector("output")!;
    this.#message = root.querySelector(".message")!;
  }

  override onUpdate() {
    this.#score.textContent = String(this.world.values.score);
    const text = this.world.time < this.#printed.until ? this.#printed.text : "";
    if (this.#message.textContent !== text) this.#message.textContent = text;
  }
}
