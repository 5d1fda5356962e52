import { State } from "guff";
import { html } from "./html.js";

const SECONDS_SHOWN = 0.8;

/** The title, for a moment. Given a map, it goes straight there, and to the menu if that map fails to load. */
export class Intro extends State {
  #secondsLeft = SECONDS_SHOWN;

  override ui(root: HTMLElement): void {
    root.append(html("div", { className: "screen centred intro" }, html("h1", { className: "logo" }, "Guff")));
  }

  override onEnter({ map }: { map?: string }): void {
    if (map) this.parent.changeState("play", { map });
  }

  override onTick(step: number): void {
    this.#secondsLeft -= step;
    if (this.#secondsLeft <= 0) this.parent.changeState("menu");
  }

  override onKeyDown(): void {
    this.#secondsLeft = 0;
  }
}
