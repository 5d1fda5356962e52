import { State, type World } from "guff";
import { entities } from "./entities.js";

export class Play extends State {
  world!: World;
  #score!: HTMLElement;

  override async onLoad() {
    const map = this.game.config.game.map as string;
    // The state now ticks the world, draws it and steers its player.
    this.world = await this.loadWorld(map, { entities, values: { score: 0 } });
  }

  override ui(root: HTMLElement) {
    root.innerHTML = `<p class="hud">Score <output></output><small>Click to look around. WASD walks, E uses.</small></p>`;
    this.#score = root.querySelector("output")!;
  }

  override onUpdate() {
    this.#score.textContent = String(this.world.values.score);
  }
}
