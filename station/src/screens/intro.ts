import { State } from "guff";
import { html } from "guff/menus";
import { logo } from "./title.js";

const SECONDS = 3;
const SKIPS = ["jump", "use", "fire", "pause", "Enter"];

export class Intro extends State {
  #shown = 0;

  override ui(root: HTMLElement): void {
    const wheel = html("i", { className: "wheel" });
    const parts = [wheel, html("h1", {}, logo()), html("p", {}, "Made with Guff")];
    const screen = html("main", { className: "guff-menu guff-title intro" }, ...parts);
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
