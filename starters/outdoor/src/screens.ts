import { type HudOptions, Menu, type Page, type PlayArgs, PlayState } from "guff/menus";
import { PressurePlate } from "guff/physics";
import { entities, LEVEL } from "./entities.js";
import { SPARKS, sparksFound } from "./sparks.js";

/** Its base class adds the HUD, the pause menu and autosaves. */
export class Play extends PlayState {
  override touchControls = {
    stick: true,
    look: 2.5,
    buttons: { use: "Use", jump: "Jump", fire: "Throw", pause: "II" },
  };

  override hudOptions: HudOptions = {
    items: {
      health: null,
      sparks: { at: "top-left", label: "Sparks", value: () => `${sparksFound(this.world)} of ${SPARKS}` },
      scale: { at: "top", label: "Scale", value: () => this.#weight },
    },
  };

  override async onLoad({ save }: PlayArgs = {}) {
    await this.loadWorld(LEVEL, { entities, save });
  }

  override onTick(step: number) {
    if (this.world.values.won) this.parent.changeState("ending");
    else super.onTick(step);
  }

  /** What a scale nearby reads. */
  get #weight() {
    const scale = this.world.near(this.world.player.position, 9).find((entity) => entity.isA(PressurePlate));
    return scale && `${scale.data.load} of ${scale.config.mass} kg`;
  }
}

export class Ending extends Menu {
  override page(): Page {
    return {
      className: "ending",
      title: "The light is lit",
      text: "Tonight, every boat will find its way home.",
      items: [this.button(this.words.mainMenu, () => this.onBack())],
    };
  }

  override onBack() {
    this.parent.changeState("title");
  }
}
