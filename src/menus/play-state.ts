import { GuffError } from "../core/errors.js";
import { SESSION, State } from "../game/state.js";
import type { World } from "../world/world.js";
import { Hud, type HudOptions } from "./hud.js";
import { type Menus, menusOf } from "./menus.js";

/** What the menus hand the state that plays. With no `save`, it is a new game. */
export interface PlayArgs {
  /** For `loadWorld`'s option of that name. */
  save?: Uint8Array;
  /** The save came from a file, and is in no slot yet. */
  imported?: boolean;
  /** From `joinButton`, for the options of `joinWorld`. */
  join?: { name: string; room: string };
}

/** What the title menu may be handed. */
export interface TitleArgs {
  /** Why the player is back here, as when a server has stopped. */
  problem?: string;
}

/** What the pause menu is handed. */
export interface PauseArgs {
  /** Without it, the menu offers no saves. */
  world?: World;
}

/**
 * A state that plays a world: it shows a HUD, pauses when asked or when the player looks away, and saves at the start, at
 * checkpoints and on arriving in each level. Load the world in `onLoad`. If you override another event, call `super`.
 */
export class PlayState extends State {
  readonly menus: Menus = menusOf(this.game);
  /** What the HUD shows. */
  hudOptions: HudOptions = {};
  /** Undefined without a screen. */
  hud: Hud | undefined;
  /** Set it to false, by the end of `onLoad`, for a world that is never saved. A server's world never is. */
  isSaved = true;

  /** The world that `loadWorld` has loaded, or the latest that `joinWorld` has brought. */
  get world(): World {
    const world = this[SESSION]?.world;
    if (world) return world;
    throw new GuffError("no-world", `The state "${this.name}" has no world. Await this.loadWorld(map) in its onLoad.`);
  }

  override ui(root: HTMLElement): void {
    this.hud = new Hud(this, root, this.hudOptions);
  }

  override onEnter({ save, imported }: PlayArgs = {}): void {
    if (this.world.isClient) this.isSaved = false;
    if (!this.isSaved) return;
    const { saves } = this.menus;
    this.own(saves.autosave(this.world, { onError: () => this.#tellNotSaved() }));
    if (save && !imported) saves.noteContinued(this.world, save);
    else this.autosave();
  }

  override onTick(_step: number): void {
    const error = this[SESSION]?.connection?.error;
    if (error) this.#leave(error);
    else if (this.input.pressed("pause")) this.pause();
  }

  override onDeactivate(): void {
    this.pause();
  }

  /** Opens the pause menu. */
  pause(): void {
    const args: PauseArgs = { world: this.isSaved ? this.world : undefined };
    this.parent.pushState(this.menus.states.pause, args);
  }

  /** Saves in the slot "auto" now, and tells the player if that fails. */
  autosave(): void {
    if (this.isSaved) this.menus.saves.save("auto", this.world).catch(() => this.#tellNotSaved());
  }

  /** The connection has ended for good, so there is nothing left to play. */
  #leave(error: Error): void {
    const args: TitleArgs = { problem: this.menus.explain(error) };
    this.parent.changeState(this.menus.states.title, args);
  }

  #tellNotSaved(): void {
    this.menus.say(this.active ? this.menus.words.notSavedInPlay : this.menus.explainNotSaved(), true);
  }
}
