import { createGame, State } from "guff";
import { Walker } from "guff/quake3";
import { MathUtils, Vector3 } from "three";
import { LEVEL } from "../shared/level.js";

const RADIANS_PER_PIXEL = 0.0022;
const STEEPEST_PITCH = 1.5;

class Walk extends State {
  override pointerLock = true;
  #walker!: Walker;

  override async onLoad(): Promise<void> {
    const level = await this.assets.level(LEVEL);
    this.scene.add(await this.assets.levelView(level));
    this.#walker = new Walker(level, level.spawns[0]);
    this.camera.rotation.set(0, level.spawns[0].yaw, 0, "YXZ");
  }

  override onTick(step: number): void {
    const { input } = this;
    const { rotation, up } = this.camera;
    rotation.y -= input.value("lookX") * RADIANS_PER_PIXEL;
    rotation.x += input.value("lookY") * RADIANS_PER_PIXEL;
    rotation.x = MathUtils.clamp(rotation.x, -STEEPEST_PITCH, STEEPEST_PITCH);

    const move = new Vector3(input.value("moveX"), 0, -input.value("moveY"));
    move.applyAxisAngle(up, rotation.y).clampLength(0, 1);
    this.#walker.walk({ move, jump: input.down("jump"), crouch: input.down("crouch") }, step);
  }

  override onRender(alpha: number): void {
    this.#walker.eye(alpha, this.camera.position);
  }
}

const game = await createGame({ files: ["../files/"], states: { walk: Walk } });
Object.assign(window, { game }); // To try things in the console.
await game.start();
