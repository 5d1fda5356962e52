import { type HudOptions, type PlayArgs, PlayState } from "guff/menus";
import { entities } from "../entities.js";
import { Valve } from "../entities/valve.js";
import type { ScreenGroup } from "../screen-group.js";
import { tallyOf } from "../tally.js";

export const FIRST_MAP = "maps/intake.bsp";
/** A thumb has far less room than a mouse. */
const FINGER_GAIN = 2.5;

export interface LevelArgs extends PlayArgs {
  map?: string;
  /** The map is the player's own, and no part of the story: it is never saved. */
  visit?: boolean;
}

/** The levels. The rules are all in the world; this shows it, and moves on when it is won or lost. */
export class Play extends PlayState {
  declare parent: ScreenGroup;
  override touchControls = {
    stick: true,
    look: FINGER_GAIN,
    buttons: { fire: "Fire", jump: "Jump", use: "Use", pause: "II" },
  };

  #args!: LevelArgs;

  override async onLoad(args: LevelArgs): Promise<void> {
    const { map = FIRST_MAP, save, visit } = (this.#args = args);
    const files = this.parent.copies?.[visit ? "visits" : "story"];
    const world = await this.loadWorld(map, { entities, save, files });
    this.isSaved = !visit;
    this.hudOptions = this.#describeHud();
    world.on("announce", ({ name }) => {
      const { seconds = 0, robots = 0 } = tallyOf(world);
      if (name === "won") this.parent.changeState("ending", { seconds: seconds + world.totalTime, robots });
    });
    world.on("tick", () => {
      const { nextLevel } = world;
      if (nextLevel) world.ready().catch(() => this.#offerRetry(nextLevel));
    });
  }

  override onTick(step: number): void {
    const { parent, world } = this;
    const saved = this.isSaved ? world : undefined;
    if (world.player.is("dead")) {
      const args = saved ? { save: this.menus.saves.last } : this.#args;
      parent.pushState("dead", { world: saved, retry: () => parent.changeState("play", args) });
    } else super.onTick(step);
  }

  #describeHud(): HudOptions {
    const { world } = this;
    return {
      items: {
        objective: { label: world.level.entities[0]?.message, value: () => tallyOf(world).objective },
        keys: { at: "bottom-left", value: () => tallyOf(world).keys?.join(", ") },
        inventory: null,
      },
      prompt() {
        const valve = world.usable(world.player);
        if (!valve?.isA(Valve) || !valve.is("open", "closed")) return undefined;
        return `${valve.is("open") ? "Close" : "Open"} the ${valve.config.label}`;
      },
    };
  }

  #offerRetry(map: string): void {
    const retry = (): void => {
      this.parent.popState();
      this.world.changeLevel(map).catch(() => this.#offerRetry(map));
    };
    this.parent.pushState("stranded", { world: this.isSaved ? this.world : undefined, retry });
  }
}
