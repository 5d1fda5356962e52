import type { Files } from "guff";
import { html } from "../ui/html.js";
import { choices, MenuState } from "../ui/menu-state.js";

/** Opens the player's own files, and offers the maps in them. */
export class Maps extends MenuState {
  #files!: Files;

  override async onLoad({ sources }: { sources: File[] }): Promise<void> {
    this.#files = await this.parent.open(sources);
  }

  override ui(root: HTMLElement): void {
    const files = this.#files;
    const buttons = files.list("", ".bsp").map((map) => {
      const name = map.replace(/^maps\/|\.bsp$/g, "");
      return this.button(name, () => this.parent.changeState("play", { map, files }));
    });
    const advice =
      buttons.length > 0
        ? "If a map's textures are in other archives, open them all at once."
        : "There are no maps in those files.";
    this.show(
      root,
      "picker",
      html("h2", {}, "Your maps"),
      html("p", {}, advice),
      html("nav", { className: "maps" }, ...buttons),
      choices(this.button("Back", () => this.parent.changeState("menu"))),
    );
  }
}
