import { type Page, type PauseArgs, PauseMenu } from "guff/menus";

/** A state to change to, and its arguments. */
export interface Departure {
  state: string;
  args: unknown;
}

const DEAD = { className: "dead", title: "Shift over", text: "The station got the better of you." };
const STRANDED = { title: "The way on did not load", text: "Check your connection, and try again." };

/** Lies over a level that the player has died in, or whose sequel did not load. */
export class Retry extends PauseMenu {
  #retry!: Departure;

  override onLoad(args: PauseArgs & { retry?: Departure }): void {
    super.onLoad(args);
    this.#retry = args.retry!;
  }

  override page(): Page {
    const items = [
      this.button("Try again", () => this.parent.changeState(this.#retry.state, this.#retry.args)),
      this.button(this.words.mainMenu, () => this.quit()),
    ];
    return { ...(this.name === "dead" ? DEAD : STRANDED), items };
  }

  override onBack(): void {}
}
