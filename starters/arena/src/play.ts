import { type HudOptions, type PlayArgs, PlayState } from "guff/menus";
import { Warden } from "./enemies.js";
import { entities } from "./entities.js";
import { FIRST_MAP } from "./story.js";

/** Its base class adds the HUD, the pause menu and autosaves. */
export class Play extends PlayState {
  override touchControls = {
    stick: true,
    look: 2.5,
    buttons: { fire: "Fire", jump: "Jump", nextWeapon: "Swap", use: "Use", pause: "II" },
  };

  override hudOptions: HudOptions = {
    items: {
      boss: {
        at: "top",
        label: "Warden",
        value: () => this.#boss?.data.health,
        max: () => this.#boss?.config.health ?? 1,
      },
    },
  };

  override async onLoad({ save, join }: PlayArgs = {}) {
    if (join) {
      // Those who play alone never download the network code.
      const { joinWorld } = await import("guff/net");
      await joinWorld(this, "./", { ...join, entities });
    } else {
      await this.loadWorld(FIRST_MAP, { entities, save });
    }
  }

  override onTick(step: number) {
    if (this.world.values.won) this.parent.changeState("ending");
    else super.onTick(step);
  }

  get #boss() {
    return this.world.all(Warden).find((warden) => !warden.is("asleep"));
  }
}
