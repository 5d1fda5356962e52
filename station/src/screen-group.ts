import { type Files, StateGroup } from "guff";
import { menusOf, onDrop, openMaps } from "guff/menus";
import { openFiles } from "guff/quake3";

export const SOURCES = ["assets/"];

/** The parent of every screen. It holds what outlives one: the buttons' sound, and the player's own maps. */
export class ScreenGroup extends StateGroup {
  /** Once the player has opened files, their maps load from one copy of the game's, and the story from a clean one. */
  copies: { story: Files; visits: Files } | undefined;
  ownMaps: string[] = [];
  /** Set by the title while it shows. */
  showOwnMaps: (() => void) | undefined;

  override async onLoad(): Promise<void> {
    const click = await this.assets.sound("sounds/click.wav");
    if (!this.game.screen) return;
    const onClick = ({ target }: Event) => (target as Element).closest?.(".guff-menu button") && click.play();
    this.scope.listen(window, "click", onClick, { capture: true });
    onDrop(this, (files) => this.open(files));
  }

  async open(chosen: File[]): Promise<void> {
    const menus = menusOf(this.game);
    const copy = (): Promise<Files> => this.scope.adopt(openFiles(SOURCES));
    const copies = this.copies ?? { story: await copy(), visits: await copy() };
    const { visits } = (this.copies ??= copies);
    const { accepted, maps, damaged, text, failed } = await openMaps(menus, visits, chosen);
    // Their maps need their models and sounds too, under the game's own.
    if (accepted.length > 0) await this.files.mount([...accepted, ...SOURCES]);
    this.ownMaps = [...new Set([...maps, ...this.ownMaps])].filter((map) => !damaged.includes(map));
    if (maps.length > 0) this.showOwnMaps?.();
    menus.say(text, failed);
  }
}
