import { type Camera, Matrix4, Object3D, Quaternion, Vector3, type Vector3Like } from "three";
import { checkNumber, POSITIVE, checkOptions } from "../../core/checks.js";
import type { Input } from "../input/input.js";
import {
  CAMERA_OPTIONS,
  type CameraOptions,
  CameraRig,
  checkPoint,
  locate,
  RADIANS_PER_PIXEL,
  readMove,
  type CameraTarget,
} from "./camera-rig.js";

/** It has no target, so an orthographic view takes its size from this far ahead, in metres. */
const FOCUS = 10;
/** In radians a second. */
const ROLL_SPEED = 1.5;

/** For `new FreeCamera`. */
export interface FreeCameraOptions extends CameraOptions {
  /** Default: the origin. */
  position?: Vector3Like;
  /** What it faces at first. Default: along -Z. */
  lookAt?: CameraTarget;
  /** Metres a second under `control`. Default: 5. */
  speed?: number;
}

/** Moves along, and turns about, its own three axes. It keeps a quaternion, so no attitude locks an axis. */
export class FreeCamera extends CameraRig {
  readonly position = new Vector3();
  readonly quaternion = new Quaternion();
  /** Metres a second under `control`. */
  speed: number;

  readonly #vector = new Vector3();
  readonly #turn = new Quaternion();

  constructor(options: FreeCameraOptions = {}) {
    checkOptions(options, [...CAMERA_OPTIONS, "position", "lookAt", "speed"], "FreeCamera");
    super(options);
    const { position, lookAt, speed = 5 } = options;
    this.speed = checkNumber(speed, `A camera's "speed"`, POSITIVE);
    if (position) this.position.copy(checkPoint("position", position));
    if (lookAt) this.lookAt(lookAt);
  }

  /** Moves along its own axes, in metres. */
  move(right: number, up: number, forward: number): this {
    this.position.add(this.#vector.set(right, up, -forward).applyQuaternion(this.quaternion));
    return this;
  }

  /** Turns about its own axes, in radians: yaw to the left, then pitch up, then roll anticlockwise. */
  turn(yaw: number, pitch = 0, roll = 0): this {
    this.quaternion
      .multiply(this.#turn.setFromAxisAngle(this.#vector.set(0, 1, 0), yaw))
      .multiply(this.#turn.setFromAxisAngle(this.#vector.set(1, 0, 0), pitch))
      .multiply(this.#turn.setFromAxisAngle(this.#vector.set(0, 0, 1), roll))
      .normalize();
    return this;
  }

  /** Faces a point or an object, upright. */
  lookAt(target: CameraTarget): this {
    const point = locate(checkPoint("lookAt", target), this.#vector);
    this.quaternion.setFromRotationMatrix(new Matrix4().lookAt(this.position, point, Object3D.DEFAULT_UP));
    return this;
  }

  /** Looking turns it and "roll" rolls it. "moveX", "moveY", "jump" and "crouch" move it. */
  control(input: Input, step: number): void {
    this.turn(
      -input.dragged("lookX") * RADIANS_PER_PIXEL,
      input.dragged("lookY") * RADIANS_PER_PIXEL,
      -input.value("roll") * ROLL_SPEED * step,
    );
    const { x, y, z } = readMove(input, this.#vector).multiplyScalar(this.speed * step);
    this.move(x, y, -z).update();
  }

  protected place(camera: Camera): number {
    camera.position.copy(this.position);
    camera.quaternion.copy(this.quaternion);
    return FOCUS;
  }
}
