import type { World } from "../world/world.js";
import { controlsHelp } from "./controls-page.js";
import { Menu, type Page } from "./menu.js";
import { optionsButton } from "./options-page.js";
import type { PauseArgs, PlayArgs, TitleArgs } from "./play-state.js";
import { continueFrom, downloadButton, loadButton, mayLeave, saveButton, tellOfSaves } from "./saves-pages.js";

/** The first menu of a game. Override `page` to add to what it gives. If you override `onLoad`, await `super`'s. */
export class TitleMenu extends Menu {
  #hasSave = false;

  override async onLoad(): Promise<void> {
    this.#hasSave = (await this.#newestSlot()) !== undefined;
  }

  override onEnter(args?: TitleArgs): void {
    if (typeof args?.problem === "string") this.say(args.problem, true);
  }

  override page(): Page {
    const { words } = this;
    const items = [
      this.#hasSave && this.button(words.continue, () => this.continueGame()),
      this.button(words.newGame, () => this.newGame()),
      loadButton(this),
      optionsButton(this),
    ];
    return { className: "guff-title", title: this.menus.title, items };
  }

  /** Starts afresh, unless the player wants to keep the autosave. */
  async newGame(): Promise<void> {
    const { saves, states } = this.menus;
    if (await saves.slot("auto").mayReplace()) this.parent.changeState(states.play, {} satisfies PlayArgs);
  }

  /** Plays on from the newest save. It looks afresh, since another tab may have saved while this menu was open. */
  async continueGame(): Promise<void> {
    await continueFrom(this, (await this.#newestSlot()) ?? "auto");
  }

  async #newestSlot(): Promise<string | undefined> {
    return (await this.menus.saves.list()).find(({ problem }) => problem === undefined)?.slot;
  }
}

/** Lies over a level, which still draws. Handed a `world`, it offers to save and load. */
export class PauseMenu extends Menu {
  #world: World | undefined;

  override onLoad({ world }: PauseArgs = {}): void {
    this.#world = world;
  }

  override page(): Page {
    const { words } = this;
    const world = this.#world;
    const items = [
      this.button(words.resume, () => this.onBack()),
      ...(world ? [saveButton(this, world), loadButton(this, world)] : []),
      optionsButton(this),
      this.button(words.mainMenu, () => this.quit()),
      world && this.#offerFile(world),
    ];
    return { className: "guff-pause", title: words.paused, items, note: controlsHelp(this) };
  }

  override onBack(): void {
    this.parent.popState();
  }

  /** Goes to the title, unless that would drop play which the player wants to keep. */
  async quit(): Promise<void> {
    if (await mayLeave(this, this.#world)) this.parent.changeState(this.menus.states.title);
  }

  /** It shows where storage has failed, or may not last. */
  #offerFile(world: World): HTMLElement {
    const button = Object.assign(downloadButton(this, world), { hidden: true });
    void this.attempt(async () => (button.hidden = !(await tellOfSaves(this, ""))));
    return button;
  }
}
