import { State, type World } from "guff";
import { entities } from "../entities.js";
import type { ScreenGroup } from "../screen-group.js";
import { carriedOver } from "../tally.js";
import { Hud } from "../ui/hud.js";
import type { Departure } from "./stranded.js";

export const FIRST_MAP = "maps/intake.bsp";
/** A thumb has far less room than a mouse. */
const FINGER_GAIN = 2.5;

export interface PlayArgs {
  map?: string;
  /** What the last level handed on. */
  values?: Record<string, unknown>;
  /** Continues this instead of starting a map. */
  save?: Uint8Array;
  /** The save came from a file, so it is stored at once. */
  imported?: boolean;
  /** The map is the player's own, and no part of the story: it is never saved. */
  visit?: boolean;
}

/** One level. The rules are all in the world; this shows it, saves it, and moves on when it ends. */
export class Play extends State {
  declare parent: ScreenGroup;
  override touchControls = {
    stick: true,
    look: FINGER_GAIN,
    buttons: { fire: "Fire", jump: "Jump", use: "Use", pause: "II" },
  };

  world!: World;
  #args!: PlayArgs;
  #hud: Hud | undefined;
  #saveDue = false;
  #ended = false;
  #departure: Departure | undefined;

  override async onLoad(args: PlayArgs): Promise<void> {
    const { map = FIRST_MAP, values, save } = (this.#args = args);
    this.world = await this.loadWorld(map, { entities, values, save });
    this.#saveDue = !save || this.#args.imported === true;
    if (save) this.parent.saved = save;
    this.own(
      this.world.on("announce", ({ name, value }) => {
        if (name === "checkpoint") this.#saveDue = true;
        if (name === "exit") this.#leave(String(value));
      }),
    );
  }

  override ui(root: HTMLElement): void {
    this.#hud = new Hud(this, this.world);
    root.append(this.#hud.element);
  }

  override onTick(): void {
    const { parent, world } = this;
    if (this.#ended) return;
    // No tick runs during a load, so the one that was to replace this level has failed.
    if (this.#departure) {
      this.#ended = true;
      parent.pushState("stranded", { ...this.#departure, world: this.#args.visit ? undefined : world });
      return;
    }
    if (world.player.is("dead")) {
      this.#ended = true;
      parent.pushState("dead", this.#args.visit ? this.#args : { save: parent.saved });
      return;
    }
    // Here, between the world's ticks, no message is half delivered.
    if (this.#saveDue && !this.#args.visit) void this.#save();
    this.#saveDue = false;
    if (this.input.pressed("pause")) this.#pause();
  }

  override onUpdate(): void {
    this.#hud?.update();
  }

  override onDeactivate(): void {
    this.#pause();
  }

  async #save(): Promise<void> {
    if (!(await this.parent.save(this.world))) this.#hud?.say("Not saved. Pause to see why.");
  }

  #pause(): void {
    this.parent.pushState("pause", { world: this.#args.visit ? undefined : this.world });
  }

  #leave(next: string): void {
    const values = carriedOver(this.world);
    const level = { map: `maps/${next}.bsp`, values, visit: this.#args.visit };
    this.#departure = next ? { state: "play", args: level } : { state: "ending", args: values };
    this.parent.changeState(this.#departure.state, this.#departure.args);
  }
}
