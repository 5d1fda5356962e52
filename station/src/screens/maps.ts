import { html } from "../ui/html.js";
import { choices, MenuState } from "../ui/menu-state.js";

/** Opens the player's own files, and offers the maps in them. */
export class Maps extends MenuState {
  #maps: string[] = [];

  override async onLoad({ sources }: { sources: File[] }): Promise<void> {
    const { files } = this;
    await files.mount(sources);
    const [own] = files.sources;
    this.#maps = files.list("", ".bsp").filter((map) => files.origins(map)[0] !== own);
  }

  override ui(root: HTMLElement): void {
    const buttons = this.#maps.map((map) => {
      const name = map.replace(/^maps\/|\.bsp$/g, "");
      return this.button(name, () => this.parent.changeState("play", { map, visit: true }));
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
      choices(this.button("Back", () => this.parent.changeState("menu"))),
      html("nav", { className: "maps" }, ...buttons),
    );
  }
}
