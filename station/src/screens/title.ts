import { MathUtils } from "guff";
import { html, type Page, TitleMenu } from "guff/menus";
import { type Level, type Spawn, toWorld } from "guff/quake3";
import { entities } from "../entities.js";
import type { ScreenGroup } from "../screen-group.js";
import { FIRST_MAP } from "./play.js";

const STORY = "The night shift has gone, the water is rising, and the robots no longer know you.";

type Viewpoint = Pick<Spawn, "position" | "yaw">;

/** The title, over a view of the first level. */
export class Title extends TitleMenu {
  declare parent: ScreenGroup;
  #viewpoint!: Viewpoint;
  #time = 0;

  override async onLoad(): Promise<void> {
    const [world] = await Promise.all([
      this.loadWorld(FIRST_MAP, { entities, players: 0, files: this.parent.copies?.story }),
      super.onLoad(),
    ]);
    world.announce("music", "");
    this.#viewpoint = viewpointOf(world.level);
  }

  override page(): Page {
    const { items = [] } = super.page();
    const maps = this.parent.ownMaps.length > 0 && this.button("Your maps", () => this.open(this.#mapsPage));
    return { className: "guff-title", title: logo(), text: STORY, items: [...items, this.#opener(), maps] };
  }

  override onEnter(): void {
    this.parent.showOwnMaps = () => this.open(this.#mapsPage);
    this.scope.defer(() => (this.parent.showOwnMaps = undefined));
    // The menu does not wait for its music, and may be left before that has come.
    this.#playMusic().catch((error: unknown) => this.scope.disposed || this.game.report(error));
  }

  override onUpdate(delta: number): void {
    this.#time += delta;
    const { position, yaw } = this.#viewpoint;
    this.camera.position.copy(position);
    this.camera.rotation.set(-0.05, yaw + 0.2 * Math.sin(this.#time / 8), 0, "YXZ");
  }

  async #playMusic(): Promise<void> {
    const music = await this.assets.playlist(["music/menu.ogg"]);
    music.play({ fade: 1 });
  }

  #opener(): HTMLElement {
    const options = { accept: ".pk3,.zip,.bsp", multiple: true };
    return this.fileButton("Open a pk3…", (files) => this.parent.open(files), options);
  }

  readonly #mapsPage = (): Page => {
    const { parent } = this;
    const maps = parent.ownMaps.map((map) =>
      this.button(map.replace(/^maps\/|\.bsp$/g, ""), () => parent.changeState("play", { map, visit: true })),
    );
    return {
      title: "Your maps",
      text: "If a map's textures are in other archives, open or drop those too.",
      items: [html("div", { className: "maps guff-grid" }, ...maps)],
      footer: [this.#opener()],
    };
  };
}

export function logo(): HTMLElement {
  return html("span", { className: "logo" }, "Pump ", html("span", {}, "Station"));
}

function viewpointOf({ entities, spawns }: Level): Viewpoint {
  const marker = entities.find(({ classname }) => classname === "info_player_intermission");
  if (!marker?.origin) return spawns[0];
  const [x, y, z] = marker.origin.split(" ").map(Number);
  return { position: toWorld(x, y, z), yaw: MathUtils.degToRad(Number(marker.angle ?? 0) - 90) };
}
