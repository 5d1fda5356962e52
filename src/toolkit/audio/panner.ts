import { type Camera, type Object3D, Quaternion, Vector3 } from "three";
import { glide } from "./fader.js";

/** Puts a sound where the camera would hear it. Web Audio's own listener stays put, facing -Z as a camera does. */
export class Panner {
  readonly node: PannerNode;

  readonly #at: Vector3 | Object3D;
  readonly #heard = new Vector3();
  readonly #next = new Vector3();
  readonly #eye = new Vector3();
  readonly #turn = new Quaternion();

  constructor(context: BaseAudioContext, at: Vector3 | Object3D, radius: number, camera: Camera | undefined) {
    this.#at = at;
    if (this.#locate(camera)) this.#heard.copy(this.#next);
    const { x, y, z } = this.#heard;
    const place = { positionX: x, positionY: y, positionZ: z };
    // A point has one channel, so a stereo file is mixed down.
    this.node = new PannerNode(context, { ...place, refDistance: radius, channelCount: 1 });
  }

  follow(camera: Camera | undefined): void {
    if (!this.#locate(camera) || this.#next.equals(this.#heard)) return;
    const { x, y, z } = this.#heard.copy(this.#next);
    const { context, positionX, positionY, positionZ } = this.node;
    glide(context, positionX, x);
    glide(context, positionY, y);
    glide(context, positionZ, z);
  }

  /** False for a place that Web Audio would throw at. */
  #locate(camera: Camera | undefined): boolean {
    const next = "isVector3" in this.#at ? this.#next.copy(this.#at) : this.#at.getWorldPosition(this.#next);
    if (camera) {
      next.sub(camera.getWorldPosition(this.#eye));
      next.applyQuaternion(camera.getWorldQuaternion(this.#turn).invert());
    }
    return Number.isFinite(Math.fround(next.length()));
  }
}
