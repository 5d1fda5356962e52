import { type Entity, saveWorld } from "guff";
import { html, PlayState } from "guff/menus";
import type { Files } from "guff/quake3";
import { riseToGround } from "../../level/rise-to-ground.js";
import type { Draft } from "./draft.js";
import { fold, mapName } from "./map-name.js";
import { Stats } from "./stats.js";
import { noteVisit } from "./visits.js";

/** A thumb has far less room than a mouse. */
const FINGER_GAIN = 2.5;

/** Plays one map, with its doors, lifts, triggers and pickups. */
export class Play extends PlayState {
  override touchControls = {
    stick: true,
    look: FINGER_GAIN,
    buttons: { jump: "Jump", crouch: "Crouch", noclip: "Fly", use: "Use", pause: "II" },
  };

  override isSaved = false;

  /** The level that is being edited, if one is. */
  protected readonly draft: Draft | undefined;

  /** The player of the last build, whose place the next one takes. */
  #player: Entity | undefined;
  #spawnIndex = 0;
  readonly #stats = new Stats();

  override async onLoad({ map }: { map: string }): Promise<void> {
    const { draft } = this;
    if (draft?.path && fold(map) === fold(draft.path))
      await draft.follow(this.scope, (files, isRelit) => this.#open(map, files, isRelit));
    else await this.#open(map, this.files);
  }

  override ui(root: HTMLElement): void {
    this.#stats.element.prepend(html("strong", {}, mapName(this.world.level.path)));
    super.ui(root);
    this.hud!.place("top-left").append(this.#stats.element);
  }

  override onEnter(): void {
    noteVisit({ map: this.world.level.path });
  }

  override onTick(step: number): void {
    super.onTick(step);
    const { input } = this;
    const { player } = this.world;
    if (input.pressed("stats")) this.#stats.element.hidden = !this.#stats.element.hidden;
    if (input.pressed("noclip")) player.noclip = !player.noclip;
    if (input.pressed("respawn")) this.#goToNextSpawn();
  }

  override onRender(): void {
    this.#stats.frame(this.game.screen!.renderer, this.camera, this.world.level);
  }

  /** Starts at a spawn, or goes on from the same place in a new build of the level. */
  async #open(map: string, files: Files, isRelit = false): Promise<void> {
    // The light comes unasked, so doors and pickups stay as they are.
    const save = isRelit ? await saveWorld(this.world) : undefined;
    const world = await this.loadWorld(map, { files, save });
    const before = this.#player;
    this.#player = world.players.at(0);
    if (!before) return;
    const { position, noclip } = before;
    world.player.teleport(noclip ? position : riseToGround(world.level, position, world.player.box), before.yaw);
    world.player.pitch = before.pitch;
    world.player.noclip = noclip;
    world.player.velocity.copy(before.velocity);
  }

  #goToNextSpawn(): void {
    const { level, player } = this.world;
    const spawn = level.spawns.at(++this.#spawnIndex % level.spawns.length);
    if (!spawn) return;
    player.teleport(spawn.position, spawn.yaw);
    player.pitch = 0;
  }
}
