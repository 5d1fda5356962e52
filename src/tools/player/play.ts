import { State } from "guff";
import { type Level, type LevelView, Walker } from "guff/quake3";
import { Euler, MathUtils, Vector3 } from "three";
import type { Draft } from "./draft.js";
import { html } from "./html.js";
import { mapName } from "./map-name.js";
import { Stats } from "./stats.js";

const RADIANS_PER_PIXEL = 0.0022;
/** A thumb has far less room than a mouse. */
const FINGER_GAIN = 2.5;
const STEEPEST_PITCH = MathUtils.degToRad(89);
/** Metres below the level at which a fall is given up. */
const BOTTOM_OF_THE_VOID = 30;

/** Walks through one map. */
export class Play extends State {
  override pointerLock = true;
  override touchControls = {
    stick: true,
    look: FINGER_GAIN,
    buttons: { jump: "Jump", crouch: "Crouch", noclip: "Fly", pause: "II" },
  };

  /** The `.map` that is being edited, if one is. */
  protected readonly draft: Draft | undefined;

  #level!: Level;
  #walker!: Walker;
  #spawnIndex = 0;
  readonly #look = new Euler(0, 0, 0, "YXZ");
  readonly #command = { move: new Vector3(), jump: false, crouch: false };
  readonly #stats = new Stats();
  readonly #hint = html("p", { className: "hint" }, "Click to look around");

  override async onLoad({ map }: { map: string }): Promise<void> {
    if (map.toLowerCase() === this.draft?.path?.toLowerCase()) {
      await this.draft.follow(this.scope, (level, view) => this.#show(level, view));
    } else {
      const level = await this.assets.level(map);
      this.#show(level, await this.assets.levelView(level));
    }
  }

  override ui(root: HTMLElement): void {
    const name = html("strong", {}, mapName(this.#level.path));
    this.#stats.element.prepend(name);
    root.append(
      html("div", { className: "hud" }, this.#stats.element, html("i", { className: "crosshair" }), this.#hint),
    );
  }

  override onTick(step: number): void {
    const { input } = this;
    if (input.pressed("pause")) this.parent.pushState("pause");
    if (input.pressed("noclip")) this.#walker.noclip = !this.#walker.noclip;
    if (input.pressed("stats")) this.#stats.element.hidden = !this.#stats.element.hidden;
    if (input.pressed("respawn") || this.#hasFallenOut()) this.#respawn();

    turn(this.#look, input.value("lookX"), input.value("lookY"));
    this.#readCommand();
    this.#walker.walk(this.#command, step);
  }

  override onRender(alpha: number): void {
    const { camera, input } = this;
    const screen = this.game.screen!;
    this.#walker.eye(alpha, camera.position);
    turn(camera.rotation.copy(this.#look), input.pending("lookX", alpha), input.pending("lookY", alpha));
    this.#stats.frame(screen.renderer, camera);
    this.#hint.hidden = screen.pointerLocked || !this.active || input.device !== "keyboard";
  }

  override onDeactivate(): void {
    this.parent.pushState("pause");
  }

  /** Starts at a spawn, or goes on from the same place in a new build of the level. */
  #show(level: Level, view: LevelView): void {
    this.#level = level;
    this.scene.add(view);
    if (!this.#walker) return this.#respawn();

    const { position, velocity, noclip, crouching, jumpHeld } = this.#walker;
    this.#walker = Object.assign(new Walker(level, { position }), { noclip, crouching, jumpHeld });
    // Again, now that it knows how high its eye is.
    this.#walker.teleport(position);
    this.#walker.velocity.copy(velocity);
  }

  #readCommand(): void {
    const { input } = this;
    const command = this.#command;
    command.jump = input.down("jump");
    command.crouch = input.down("crouch");

    const move = command.move.set(input.value("moveX"), 0, -input.value("moveY"));
    if (this.#walker.noclip || this.#walker.swimming) {
      move.applyEuler(this.#look);
      move.y += Number(command.jump) - Number(command.crouch);
    } else {
      move.applyAxisAngle(this.camera.up, this.#look.y);
    }
    move.clampLength(0, 1);
  }

  #hasFallenOut(): boolean {
    return !this.#walker.noclip && this.#walker.position.y < this.#level.bounds.min.y - BOTTOM_OF_THE_VOID;
  }

  #respawn(): void {
    const { spawns, bounds } = this.#level;
    const spawn = spawns[this.#spawnIndex++ % spawns.length] ?? { position: bounds.getCenter(new Vector3()), yaw: 0 };
    this.#walker = new Walker(this.#level, spawn);
    this.#look.set(0, spawn.yaw, 0);
  }
}

function turn(look: Euler, right: number, up: number): void {
  const pitch = MathUtils.clamp(look.x + up * RADIANS_PER_PIXEL, -STEEPEST_PITCH, STEEPEST_PITCH);
  look.set(pitch, look.y - right * RADIANS_PER_PIXEL, 0);
}
