import { type Page, type PauseArgs, PauseMenu } from "guff/menus";

const DEAD = { className: "dead", title: "Shift over", text: "The station got the better of you." };
const STRANDED = { title: "The way on did not load", text: "Check your connection, and try again." };

/** Lies over a level that the player has died in, or whose sequel did not load. */
export class Retry extends PauseMenu {
  #retry!: () => void;

  override onLoad(args: PauseArgs & { retry?: () => void }): void {
    super.onLoad(args);
    this.#retry = args.retry!;
  }

  override page(): Page {
    const items = [this.button("Try again", this.#retry), this.button(this.words.mainMenu, () => this.quit())];
    return { ...(this.name === "dead" ? DEAD : STRANDED), items };
  }

  override onBack(): void {}
}
