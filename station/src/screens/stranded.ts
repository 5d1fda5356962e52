import type { World } from "guff";
import { html } from "../ui/html.js";
import { choices, MenuState } from "../ui/menu-state.js";

/** Where a finished level leads: a state, and its arguments. */
export interface Departure {
  state: string;
  args: unknown;
  /** The finished level, if it is one to save. */
  world?: World;
}

/** Lies over a finished level whose sequel did not load, and keeps what the player carries. */
export class Stranded extends MenuState {
  #departure!: Departure;

  override onLoad(departure: Departure): void {
    this.#departure = departure;
  }

  override ui(root: HTMLElement): void {
    const { state, args, world } = this.#departure;
    const buttons = choices(
      this.button("Try again", () => this.parent.changeState(state, args)),
      this.button("Main menu", () => this.parent.quit(world)),
    );
    this.show(root, "pause", html("h2", {}, "The way on did not load"), buttons);
  }
}
