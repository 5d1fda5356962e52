import { type Camera, Object3D, Vector3, type Vector3Like } from "three";
import { checkNumber, POSITIVE, checkOptions } from "../../core/checks.js";
import type { Input } from "../input/input.js";
import {
  CAMERA_OPTIONS,
  type CameraOptions,
  CameraRig,
  checkPoint,
  locate,
  readMove,
  type CameraTarget,
} from "./camera-rig.js";

/** In metres. A shorter way to the target may be all rounding error, so its direction is not trusted. */
const TOO_NEAR = 1e-6;

/** For `new TrackingCamera`. */
export interface TrackingCameraOptions extends CameraOptions {
  /** A point or an object. Default: the origin. */
  target?: CameraTarget;
  /** Default: (0, 5, 10). */
  position?: Vector3Like;
  /** Makes `position` an offset from the target, so that the camera travels with it. Default: false. */
  follow?: boolean;
  /** Metres a second under `control`. Default: 5. */
  speed?: number;
}

/** Stands anywhere and faces its target, always upright. Straight above or below it, it keeps its last heading. */
export class TrackingCamera extends CameraRig {
  target: CameraTarget;
  readonly position = new Vector3(0, 5, 10);
  /** Whether `position` is an offset from the target. */
  follow: boolean;
  /** Metres a second under `control`. */
  speed: number;

  readonly #vector = new Vector3();
  #yaw = 0;
  #pitch = 0;

  constructor(options: TrackingCameraOptions = {}) {
    checkOptions(options, [...CAMERA_OPTIONS, "target", "position", "follow", "speed"], "TrackingCamera");
    super(options);
    const { target = new Vector3(), position, follow = false, speed = 5 } = options;
    this.target = checkPoint("target", target);
    this.follow = follow;
    this.speed = checkNumber(speed, `A camera's "speed"`, POSITIVE);
    if (position) this.position.copy(checkPoint("position", position));
  }

  /** "moveX" and "moveY" move it on the level, and "jump" and "crouch" up and down. */
  control(input: Input, step: number): void {
    this.update();
    const move = readMove(input, this.#vector).applyAxisAngle(Object3D.DEFAULT_UP, this.#yaw);
    this.position.addScaledVector(move, this.speed * step);
    this.update();
  }

  protected place(camera: Camera): number {
    const target = locate(this.target, this.#vector);
    camera.position.copy(this.position);
    if (this.follow) camera.position.add(target);

    const { x, y, z } = target.sub(camera.position);
    const across = Math.hypot(x, z);
    const distance = Math.hypot(across, y);
    if (across > TOO_NEAR) this.#yaw = Math.atan2(-x, -z);
    if (distance > TOO_NEAR) this.#pitch = Math.atan2(y, across);
    camera.rotation.set(this.#pitch, this.#yaw, 0, "YXZ");
    return Math.max(distance, TOO_NEAR);
  }
}
