import { type HudOptions, type PlayArgs, PlayState } from "guff/menus";
import { entities } from "../entities.js";
import { Valve } from "../entities/valve.js";
import type { ScreenGroup } from "../screen-group.js";
import { carriedOver, tallyOf } from "../tally.js";
import type { Departure } from "./retry.js";

export const FIRST_MAP = "maps/intake.bsp";
/** A thumb has far less room than a mouse. */
const FINGER_GAIN = 2.5;

export interface LevelArgs extends PlayArgs {
  map?: string;
  /** What the last level handed on. */
  values?: Record<string, unknown>;
  /** The map is the player's own, and no part of the story: it is never saved. */
  visit?: boolean;
}

/** One level. The rules are all in the world; this shows it, and moves on when it ends. */
export class Play extends PlayState {
  declare parent: ScreenGroup;
  override touchControls = {
    stick: true,
    look: FINGER_GAIN,
    buttons: { fire: "Fire", jump: "Jump", use: "Use", pause: "II" },
  };

  #args!: LevelArgs;
  #departure: Departure | undefined;

  override async onLoad(args: LevelArgs): Promise<void> {
    const { map = FIRST_MAP, values, save, visit } = (this.#args = args);
    const files = this.parent.copies?.[visit ? "visits" : "story"];
    const world = await this.loadWorld(map, { entities, values, save, files });
    this.isSaved = !visit;
    this.hudOptions = this.#describeHud();
    world.on("announce", ({ name, value }) => {
      if (name === "checkpoint") this.autosave();
      if (name === "exit") this.#leave(String(value));
    });
  }

  override onTick(step: number): void {
    const { parent, world } = this;
    const saved = this.isSaved ? world : undefined;
    // No tick runs during a load, so the one that was to replace this level has failed.
    if (this.#departure) parent.pushState("stranded", { world: saved, retry: this.#departure });
    else if (world.player.is("dead")) {
      const args = saved ? { save: this.menus.saves.last } : this.#args;
      parent.pushState("dead", { world: saved, retry: { state: "play", args } });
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

  #leave(next: string): void {
    const values = carriedOver(this.world);
    const level = { map: `maps/${next}.bsp`, values, visit: this.#args.visit };
    this.#departure = next ? { state: "play", args: level } : { state: "ending", args: values };
    this.parent.changeState(this.#departure.state, this.#departure.args);
  }
}
