import { html } from "../ui/html.js";
import { choices, MenuState } from "../ui/menu-state.js";
import type { PlayArgs } from "./play.js";

export class Dead extends MenuState {
  #retry!: PlayArgs;

  override onLoad(retry: PlayArgs): void {
    this.#retry = retry;
  }

  override ui(root: HTMLElement): void {
    const buttons = choices(
      this.button("Try again", () => this.parent.changeState("play", this.#retry)),
      this.button("Main menu", () => this.parent.quit(this.#retry.save)),
    );
    this.show(root, "dead", html("h2", {}, "Shift over"), html("p", {}, "The station got the better of you."), buttons);
  }
}
