import { SaveSlot, saveWorld, type Sound, StateGroup, type States, type World } from "guff";
import { Dead } from "./screens/dead.js";
import { Ending } from "./screens/ending.js";
import { Intro } from "./screens/intro.js";
import { Maps } from "./screens/maps.js";
import { Menu } from "./screens/menu.js";
import { Pause } from "./screens/pause.js";
import { Play } from "./screens/play.js";
import { Stranded } from "./screens/stranded.js";
import { Settings } from "./settings.js";

/** The whole game. It holds what outlives a screen. */
export class Station extends StateGroup {
  override states: States = {
    intro: Intro,
    menu: Menu,
    maps: Maps,
    play: Play,
    pause: Pause,
    dead: Dead,
    stranded: Stranded,
    ending: Ending,
  };

  readonly settings = new Settings(this);
  click!: Sound;
  /** The latest save. It is held here too, so that a player whose storage is blocked can still try again. */
  saved: Uint8Array | undefined;
  readonly #slot = new SaveSlot("pump-station");

  override async onLoad(): Promise<void> {
    this.click = await this.assets.sound("sounds/click.wav");
    try {
      this.saved = await this.#slot.read();
      await this.settings.restore();
    } catch (error) {
      console.warn("The game starts without what was stored.", error);
    }
  }

  /** Rejects if the save will not outlast the page. */
  async save(world: World): Promise<void> {
    this.saved = await saveWorld(world);
    await this.#slot.write(this.saved);
  }
}
