import { controlsHelp } from "./controls-page.js";
import { Menu, type Page } from "./menu.js";
import { optionsButton } from "./options-page.js";

/** The first menu of a game. Override `page` to add to what it gives. */
export class TitleMenu extends Menu {
  override page(): Page {
    const { title, states } = this.menus;
    const newGame = this.button(this.words.newGame, () => this.parent.changeState(states.play, {}));
    return { className: "guff-title", title, items: [newGame, optionsButton(this)] };
  }
}

/** Lies over a level, which still draws. */
export class PauseMenu extends Menu {
  override page(): Page {
    const { words } = this;
    const items = [
      this.button(words.resume, () => this.onBack()),
      optionsButton(this),
      this.button(words.mainMenu, () => this.parent.changeState(this.menus.states.title)),
    ];
    return { className: "guff-pause", title: words.paused, items, note: controlsHelp(this) };
  }

  override onBack(): void {
    this.parent.popState();
  }
}
