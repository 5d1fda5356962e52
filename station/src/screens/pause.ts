import type { World } from "guff";
import { RANGES, type Setting, SETTINGS } from "../settings.js";
import { listControls } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { choices, MenuState } from "../ui/menu-state.js";

/** Lies over the level, which still draws. */
export class Pause extends MenuState {
  /** Absent where the level is not one to save. */
  #world: World | undefined;

  override onLoad({ world }: { world?: World }): void {
    this.#world = world;
  }

  override ui(root: HTMLElement): void {
    const { parent } = this;
    const world = this.#world;
    const status = html("p", { role: "status" });
    const save = async (saved: World): Promise<void> => {
      try {
        await parent.save(saved);
        status.textContent = "Saved.";
      } catch (error) {
        status.textContent = error instanceof Error ? error.message : String(error);
      }
    };
    const buttons = choices(
      this.button("Resume", () => parent.popState()),
      ...(world ? [this.button("Save", () => save(world))] : []),
      this.button("Main menu", () => parent.changeState("menu")),
    );
    const sliders = html("div", { className: "settings" }, ...SETTINGS.map((name) => this.#slider(name)));
    const columns = html("div", { className: "columns" }, buttons, sliders);
    this.show(root, "pause", html("h2", {}, "Paused"), columns, listControls(this.input.device), status);
  }

  override onTick(): void {
    if (this.input.pressed("pause")) this.parent.popState();
    else super.onTick();
  }

  #slider(name: Setting): HTMLElement {
    const { settings } = this.parent;
    const { label, min, max } = RANGES[name];
    const slider = html("input", { type: "range", min: String(min), max: String(max), step: "0.05" });
    slider.valueAsNumber = settings.get(name);
    this.scope.listen(slider, "input", () => {
      settings.set(name, slider.valueAsNumber);
      settings.store().catch(console.warn);
    });
    return html("label", {}, label, slider);
  }
}
