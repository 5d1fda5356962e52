import { MathUtils } from "guff";
import { type Level, type Spawn, toWorld } from "guff/quake3";
import { entities } from "../entities.js";
import { html } from "../ui/html.js";
import { choices, logo, MenuState } from "../ui/menu-state.js";
import { FIRST_MAP } from "./play.js";

const STORY = "The night shift has gone, the water is rising, and the robots no longer know you.";

type Viewpoint = Pick<Spawn, "position" | "yaw">;

/** The title, over a view of the first level. */
export class Menu extends MenuState {
  #viewpoint!: Viewpoint;
  #time = 0;

  override async onLoad(): Promise<void> {
    const [world, music] = await Promise.all([
      this.loadWorld(FIRST_MAP, { entities, players: 0 }),
      this.assets.playlist(["music/menu.ogg"]),
    ]);
    world.announce("music", "");
    this.#viewpoint = viewpointOf(world.level);
    music.play({ fade: 1 });
  }

  override ui(root: HTMLElement): void {
    const { parent } = this;
    const picker = html("input", { type: "file", multiple: true, accept: ".pk3,.zip,.bsp", hidden: true });
    this.scope.listen(picker, "change", () => {
      parent.changeState("maps", { sources: [...(picker.files ?? [])] });
      picker.value = "";
    });
    const buttons = [
      this.button("New game", () => parent.changeState("play", { map: FIRST_MAP })),
      this.button("Open a pk3…", () => picker.click()),
    ];
    if (parent.saved)
      buttons.unshift(this.button("Continue", () => parent.changeState("play", { save: parent.saved })));
    this.show(root, "menu", logo(), html("p", {}, STORY), choices(...buttons), picker);
  }

  override onUpdate(delta: number): void {
    this.#time += delta;
    const { position, yaw } = this.#viewpoint;
    this.camera.position.copy(position);
    this.camera.rotation.set(-0.05, yaw + 0.2 * Math.sin(this.#time / 8), 0, "YXZ");
  }
}

function viewpointOf({ entities, spawns }: Level): Viewpoint {
  const marker = entities.find(({ classname }) => classname === "info_player_intermission");
  if (!marker?.origin) return spawns[0];
  const [x, y, z] = marker.origin.split(" ").map(Number);
  return { position: toWorld(x, y, z), yaw: MathUtils.degToRad(Number(marker.angle ?? 0) - 90) };
}
