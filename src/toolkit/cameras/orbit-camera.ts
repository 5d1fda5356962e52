import { type Camera, MathUtils, Vector3 } from "three";
import { checkNumber, POSITIVE, checkOptions } from "../../core/checks.js";
import { GuffError } from "../../core/errors.js";
import type { Input } from "../input/input.js";
import {
  CAMERA_OPTIONS,
  type CameraOptions,
  CameraRig,
  checkPoint,
  locate,
  RADIANS_PER_PIXEL,
  type CameraTarget,
} from "./camera-rig.js";

const OVERHEAD = Math.PI / 2;
const ZOOM_PER_NOTCH = 1.1;
/** For held controls: notches a second, and radians a second. */
const ZOOM_SPEED = 10;
const CIRCLING_SPEED = 1.5;

/** For `new OrbitCamera`. */
export interface OrbitCameraOptions extends CameraOptions {
  /** A point or an object. Default: the origin. */
  target?: CameraTarget;
  /** In metres. Default: 10. */
  distance?: number;
  /** Radians about the Y axis; at 0 it stands on the target's +Z side. Default: 0. */
  yaw?: number;
  /** Radians above the target's horizon. Default: 0.4. */
  pitch?: number;
  /** Default: 0.1. */
  minDistance?: number;
  /** Default: 1000, or `distance` if that is more. */
  maxDistance?: number;
  /** Default: straight below, -π/2. */
  minPitch?: number;
  /** Default: straight above, π/2. */
  maxPitch?: number;
}

const PLACE_OPTIONS = ["target", "distance", "yaw", "pitch"] as const;
const LIMIT_OPTIONS = ["minDistance", "maxDistance", "minPitch", "maxPitch"] as const;

/** Circles a target, and always faces it. */
export class OrbitCamera extends CameraRig {
  target: CameraTarget;
  distance: number;
  /** Radians about the Y axis. */
  yaw: number;
  /** Radians above the target's horizon. */
  pitch: number;
  minDistance: number;
  maxDistance: number;
  minPitch: number;
  maxPitch: number;

  constructor(options: OrbitCameraOptions = {}) {
    checkOptions(options, [...CAMERA_OPTIONS, ...PLACE_OPTIONS, ...LIMIT_OPTIONS], "OrbitCamera");
    super(options);
    const { target = new Vector3(), distance = 10, yaw = 0, pitch = 0.4 } = options;
    this.target = checkPoint("target", target);
    this.distance = checkNumber(distance, `A camera's "distance"`, POSITIVE);
    this.yaw = checkNumber(yaw, `A camera's "yaw"`);
    this.pitch = checkNumber(pitch, `A camera's "pitch"`);
    this.minDistance = checkNumber(
      options.minDistance ?? Math.min(0.1, distance),
      `A camera's "minDistance"`,
      POSITIVE,
    );
    this.maxDistance = options.maxDistance ?? Math.max(1000, distance);
    this.minPitch = options.minPitch ?? -OVERHEAD;
    this.maxPitch = options.maxPitch ?? OVERHEAD;
    checkOrder("Distance", this.minDistance, this.maxDistance);
    checkOrder("Pitch", this.minPitch, this.maxPitch);
  }

  /** Goes round to its right, and up, by radians. */
  orbit(yaw: number, pitch = 0): this {
    this.yaw += yaw;
    this.pitch = MathUtils.clamp(this.pitch + pitch, this.minPitch, this.maxPitch);
    return this;
  }

  /** Makes the target look `factor` times as large, in either projection. */
  zoom(factor: number): this {
    const distance = MathUtils.clamp(this.distance / factor, this.minDistance, this.maxDistance);
    if (this.height !== undefined) this.height *= distance / this.distance;
    this.distance = distance;
    return this;
  }

  /** Looking and "moveX" circle the target. "zoom" and "moveY" come closer. */
  control(input: Input, step: number): void {
    const yaw = input.value("moveX") * CIRCLING_SPEED * step - input.dragged("lookX") * RADIANS_PER_PIXEL;
    const notches = input.value("zoom") + input.value("moveY") * ZOOM_SPEED * step;
    this.orbit(yaw, -input.dragged("lookY") * RADIANS_PER_PIXEL);
    this.zoom(ZOOM_PER_NOTCH ** notches).update();
  }

  protected place(camera: Camera): number {
    this.pitch = MathUtils.clamp(this.pitch, this.minPitch, this.maxPitch);
    this.distance = MathUtils.clamp(this.distance, this.minDistance, this.maxDistance);
    // Built from the angles, not by looking at the target, so that the yaw still counts at the poles.
    camera.rotation.set(-this.pitch, this.yaw, 0, "YXZ");
    locate(this.target, camera.position);
    camera.translateZ(this.distance);
    return this.distance;
  }
}

function checkOrder(field: string, min: number, max: number): void {
  if (min <= max) return;
  throw new GuffError("bad-argument", `A camera's "min${field}" (${min}) must not exceed its "max${field}" (${max}).`);
}
