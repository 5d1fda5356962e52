import { StateGroup } from "guff";
import { menusOf, onDrop, openMaps } from "guff/menus";
import { followHistory } from "./visits.js";

/** The whole page. It holds the maps, and the player's place in their list, while a map is played. */
export class Library extends StateGroup {
  readonly place = { search: "", scroll: 0, map: "" };
  /** Set while the list is showing. */
  onMapsAdded: (() => void) | undefined;
  /** Maps that the player has opened, newest first. */
  #added: string[] = [];
  readonly #damaged = new Set<string>();

  get maps(): string[] {
    const listed = this.files.list().filter((path) => /\.bsp$|^maps\/.*\.gl(b|tf)$/.test(path));
    return [...new Set([...this.#added, ...listed])].filter((map) => !this.#damaged.has(map));
  }

  override onEnter(): void {
    onDrop(this, (files) => this.add(files));
    followHistory(this.scope, (visit) => this.changeState(visit ? "play" : "menu", visit));
  }

  /** The player hears what came of each file, in the list or in play. */
  async add(files: File[]): Promise<void> {
    const menus = menusOf(this.game);
    const { maps, damaged, text, failed } = await openMaps(menus, this.files, files);
    this.#added = [...maps, ...this.#added];
    for (const map of maps) this.#damaged.delete(map);
    for (const map of damaged) this.#damaged.add(map);
    if (maps.length > 0) {
      Object.assign(this.place, { search: "", scroll: 0, map: maps[0] });
      this.onMapsAdded?.();
    }
    menus.say(text, failed);
  }
}
