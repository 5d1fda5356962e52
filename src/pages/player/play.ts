import { State, type World } from "guff";
import type { Files } from "guff/quake3";
import type { Draft } from "./draft.js";
import { html } from "./html.js";
import { fold, mapName } from "./map-name.js";
import { Stats } from "./stats.js";

/** A thumb has far less room than a mouse. */
const FINGER_GAIN = 2.5;
const MESSAGE_SECONDS = 3;
const FULL_HEALTH = 100;

/** Plays one map, with its doors, lifts, triggers and pickups. */
export class Play extends State {
  override touchControls = {
    stick: true,
    look: FINGER_GAIN,
    buttons: { jump: "Jump", crouch: "Crouch", noclip: "Fly", use: "Use", pause: "II" },
  };

  /** The `.map` that is being edited, if one is. */
  protected readonly draft: Draft | undefined;

  #world!: World;
  #spawnIndex = 0;
  #messageEnds = 0;
  readonly #stats = new Stats();
  readonly #hint = html("p", { className: "hint" }, "Click to look around");
  readonly #message = html("p", { className: "message", role: "status" });
  readonly #health = html("meter", {
    className: "health",
    max: FULL_HEALTH,
    low: FULL_HEALTH / 3,
    ariaLabel: "Health",
  });

  override async onLoad({ map }: { map: string }): Promise<void> {
    const { draft } = this;
    if (draft?.path && fold(map) === fold(draft.path))
      await draft.follow(this.scope, (files) => this.#open(map, files));
    else await this.#open(map, this.files);
  }

  override ui(root: HTMLElement): void {
    this.#stats.element.prepend(html("strong", {}, mapName(this.#world.level.path)));
    const parts = [this.#stats.element, this.#health, html("i", { className: "crosshair" }), this.#message, this.#hint];
    root.append(html("div", { className: "hud" }, ...parts));
  }

  override onTick(): void {
    const { input } = this;
    const { player } = this.#world;
    if (input.pressed("pause")) this.parent.pushState("pause");
    if (input.pressed("stats")) this.#stats.element.hidden = !this.#stats.element.hidden;
    if (input.pressed("noclip")) player.noclip = !player.noclip;
    if (input.pressed("respawn")) this.#goToNextSpawn();
  }

  override onRender(): void {
    const { camera, input } = this;
    const screen = this.game.screen!;
    this.#stats.frame(screen.renderer, camera);
    this.#hint.hidden = screen.pointerLocked || !this.active || input.device !== "keyboard";
    this.#message.hidden = this.#world.time >= this.#messageEnds;
    this.#health.value = Number(this.#world.player.data.health);
    this.#health.hidden = this.#health.value >= FULL_HEALTH;
  }

  override onDeactivate(): void {
    this.parent.pushState("pause");
  }

  /** Starts at a spawn, or goes on from the same place in a new build of the level. */
  async #open(map: string, files: Files): Promise<void> {
    const world = await this.loadWorld(map, { files });
    const before = this.#world?.players.at(0);
    this.#world = world;
    this.#messageEnds = 0;
    world.on("print", ({ text }) => {
      this.#message.textContent = text;
      this.#messageEnds = world.time + MESSAGE_SECONDS;
    });
    if (!before) return;
    world.player.teleport(before.position, before.yaw);
    world.player.pitch = before.pitch;
    world.player.noclip = before.noclip;
    world.player.velocity.copy(before.velocity);
  }

  #goToNextSpawn(): void {
    const { level, player } = this.#world;
    const spawn = level.spawns.at(++this.#spawnIndex % level.spawns.length);
    if (!spawn) return;
    player.teleport(spawn.position, spawn.yaw);
    player.pitch = 0;
  }
}
