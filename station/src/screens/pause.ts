import { saveWorld, type World } from "guff";
import { RANGES, type Setting, SETTINGS } from "../settings.js";
import { listControls } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { choices, MenuState } from "../ui/menu-state.js";

const MAY_NOT_LAST = "This browser may drop its save when it quits. Keep a file too.";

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
    const status = html("p", { className: "save-status", role: "status" });
    const buttons = choices(
      this.button("Resume", () => parent.popState()),
      ...(world ? [this.#saveButtons(world, status)] : []),
      this.button("Main menu", () => parent.quit(world)),
    );
    const sliders = html("div", { className: "settings" }, ...SETTINGS.map((name) => this.#slider(name)));
    const columns = html("div", { className: "columns" }, buttons, sliders);
    this.show(root, "pause", html("h2", {}, "Paused"), status, columns, listControls(this.input.device));
  }

  override onTick(): void {
    if (this.input.pressed("pause")) this.parent.popState();
    else super.onTick();
  }

  /** Where storage has failed or may not last, a file is offered too. */
  #saveButtons(world: World, status: HTMLElement): HTMLElement {
    const { parent } = this;
    const toFile = this.button("To a file", async () => parent.slot.download(await saveWorld(world)));
    toFile.hidden = true;
    const showStatus = async (outcome: string): Promise<void> => {
      const mayNotLast = (await parent.slot.durability()) === "temporary";
      status.textContent = parent.saveProblem ?? `${outcome} ${mayNotLast ? MAY_NOT_LAST : ""}`.trim();
      status.classList.toggle("failed", parent.saveProblem !== undefined);
      toFile.hidden = !mayNotLast && parent.saveProblem === undefined;
      status.scrollIntoView({ block: "nearest" });
    };
    const save = this.button("Save", async () => {
      status.textContent = "Saving…";
      await parent.save(world);
      await showStatus("Saved.");
    });
    void showStatus("");
    return html("div", { className: "pair" }, save, toFile);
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
