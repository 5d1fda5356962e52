import { SaveSlot, saveWorld, type Sound, StateGroup, type World } from "guff";
import { Settings } from "./settings.js";

/** The parent of every screen. It holds what outlives one: the settings and the save. */
export class ScreenGroup extends StateGroup {
  readonly settings = new Settings(this);
  click!: Sound;
  /** The menu on screen, which can put a question to the player. */
  openMenu: { ask(text: string): Promise<boolean> } | undefined;
  /** This tab's latest save, to try again from even if it could not be stored. */
  saved: Uint8Array | undefined;
  /** Why the latest save was not stored. */
  saveProblem: string | undefined;
  readonly slot = new SaveSlot("pump-station", { ask: ({ text }) => this.#ask(text) });

  override async onLoad(): Promise<void> {
    this.click = await this.assets.sound("sounds/click.wav");
    try {
      await this.settings.restore();
    } catch (error) {
      console.warn("The game starts without what was stored.", error);
    }
  }

  /** Tells whether the save was stored. */
  async save(world: World): Promise<boolean> {
    try {
      this.saved = await saveWorld(world);
      await this.slot.write(this.saved);
      this.saveProblem = undefined;
    } catch (error) {
      this.saveProblem = `Not saved. ${error instanceof Error ? error.message : String(error)}`;
    }
    return this.saveProblem === undefined;
  }

  /** Goes to the main menu, unless that would drop play which the player wants to keep. */
  async quit(progress: World | Uint8Array | undefined): Promise<void> {
    const bytes = !progress || progress instanceof Uint8Array ? progress : await saveWorld(progress);
    if (!bytes || (await this.slot.mayLeave(bytes))) this.changeState("menu");
  }

  /** Only a menu asks. In play the answer is no, and the HUD says that the game was not saved. */
  #ask(text: string): Promise<boolean> | boolean {
    return this.openMenu?.ask(text) ?? false;
  }
}
