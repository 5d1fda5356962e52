import { type Camera, Matrix4 } from "three";
import type { ShakeSpec } from "../effect-spec.js";

/** Shifts a camera's projection. Its place and its aim stay as the game set them, so nothing can drift. */
export class Shake {
  readonly #still = new Matrix4();
  readonly #shaken = new Matrix4();
  #camera: Camera | undefined;
  #strength = 0;
  #life = 1;
  #left = 0;
  #time = 0;

  /** The strongest shake wins, so that many small ones do not add up. */
  start({ strength = 0.02, radius = 15, life = 0.5 }: ShakeSpec, distance: number, scale: number): void {
    const felt = strength * Math.min(scale, 2) * (1 - distance / (radius * scale));
    if (!(felt > this.#strength * (this.#left / this.#life) ** 2)) return;
    this.#strength = felt;
    this.#left = this.#life = life;
  }

  update(delta: number, camera: Camera | undefined): void {
    this.dispose();
    if (this.#left === 0) return;
    this.#left = Math.max(0, this.#left - delta);
    this.#time += delta;
    if (!camera || this.#left === 0) return;
    const time = this.#time;
    const swing = this.#strength * (this.#left / this.#life) ** 2;
    const { elements } = this.#still.copy(camera.projectionMatrix);
    const x = (swing * (Math.sin(time * 61) + Math.sin(time * 37 + 1)) * elements[0]) / elements[5];
    const y = swing * (Math.sin(time * 53 + 2) + Math.sin(time * 79));
    project(camera, this.#shaken.makeTranslation(x, y, 0).multiply(this.#still));
    this.#camera = camera;
  }

  /** Puts the projection back, unless the game has made a new one. */
  dispose(): void {
    if (this.#camera?.projectionMatrix.equals(this.#shaken)) project(this.#camera, this.#still);
    this.#camera = undefined;
  }
}

function project(camera: Camera, matrix: Matrix4): void {
  camera.projectionMatrix.copy(matrix);
  camera.projectionMatrixInverse.copy(matrix).invert();
}
