import { State } from "guff";
import { html } from "../ui/html.js";
import { logo } from "../ui/menu-state.js";

const SECONDS = 3;
const SKIPS = ["jump", "use", "fire", "pause"];

export class Intro extends State {
  #shown = 0;

  override ui(root: HTMLElement): void {
    const wheel = html("i", { className: "wheel" });
    const screen = html("main", { className: "screen intro" }, wheel, logo(), html("p", {}, "Made with Guff"));
    this.scope.listen(screen, "click", () => this.#leave());
    root.append(screen);
  }

  override onTick(step: number): void {
    this.#shown += step;
    if (this.#shown >= SECONDS || SKIPS.some((action) => this.input.pressed(action))) this.#leave();
  }

  #leave(): void {
    if (this.#shown < 0) return;
    // It asks once, so that a menu that fails to load is not tried on every tick.
    this.#shown = -Infinity;
    this.parent.changeState("menu");
  }
}
