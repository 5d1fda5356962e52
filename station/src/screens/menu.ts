import { MathUtils } from "guff";
import { type Level, type Spawn, toWorld } from "guff/quake3";
import { entities } from "../entities.js";
import { html } from "../ui/html.js";
import { choices, logo, MenuState } from "../ui/menu-state.js";
import { FIRST_MAP, type PlayArgs } from "./play.js";

const STORY = "The night shift has gone, the water is rising, and the robots no longer know you.";

type Viewpoint = Pick<Spawn, "position" | "yaw">;

/** The title, over a view of the first level. */
export class Menu extends MenuState {
  #viewpoint!: Viewpoint;
  #time = 0;
  #hasSave = false;

  override async onLoad(): Promise<void> {
    const [world, music, save] = await Promise.all([
      this.loadWorld(FIRST_MAP, { entities, players: 0 }),
      this.assets.playlist(["music/menu.ogg"]),
      this.parent.slot.read(),
    ]);
    this.#hasSave = save !== undefined;
    world.announce("music", "");
    this.#viewpoint = viewpointOf(world.level);
    music.play({ fade: 1 });
  }

  override ui(root: HTMLElement): void {
    const { parent } = this;
    const mapPicker = this.#picker({ multiple: true, accept: ".pk3,.zip,.bsp" }, (sources) => {
      parent.changeState("maps", { sources });
    });
    // It names no extension, since phones grey out files of a kind that they do not know.
    const savePicker = this.#picker({}, async ([file]) => {
      await this.#startOver({ save: new Uint8Array(await file.arrayBuffer()), imported: true });
    });
    const openers = [
      this.button("Open a save…", () => savePicker.click()),
      this.button("Open a pk3…", () => mapPicker.click()),
    ];
    const buttons = [
      this.button("New game", () => this.#startOver({ map: FIRST_MAP })),
      html("div", { className: "pair" }, ...openers),
    ];
    // It reads afresh, since another tab may have saved while this menu was open.
    const resume = async (): Promise<void> => parent.changeState("play", { save: await parent.slot.read() });
    if (this.#hasSave) buttons.unshift(this.button("Continue", resume));
    this.show(root, "menu", logo(), html("p", {}, STORY), choices(...buttons), mapPicker, savePicker);
  }

  override onUpdate(delta: number): void {
    this.#time += delta;
    const { position, yaw } = this.#viewpoint;
    this.camera.position.copy(position);
    this.camera.rotation.set(-0.05, yaw + 0.2 * Math.sin(this.#time / 8), 0, "YXZ");
  }

  async #startOver(args: PlayArgs): Promise<void> {
    if (await this.parent.slot.mayReplace()) this.parent.changeState("play", args);
  }

  #picker(properties: Partial<HTMLInputElement>, open: (files: File[]) => unknown): HTMLInputElement {
    const picker = html("input", { type: "file", hidden: true, ...properties });
    this.scope.listen(picker, "change", () => {
      const files = [...(picker.files ?? [])];
      picker.value = "";
      if (files.length > 0) Promise.resolve(open(files)).catch((error: unknown) => this.game.report(error));
    });
    return picker;
  }
}

function viewpointOf({ entities, spawns }: Level): Viewpoint {
  const marker = entities.find(({ classname }) => classname === "info_player_intermission");
  if (!marker?.origin) return spawns[0];
  const [x, y, z] = marker.origin.split(" ").map(Number);
  return { position: toWorld(x, y, z), yaw: MathUtils.degToRad(Number(marker.angle ?? 0) - 90) };
}
