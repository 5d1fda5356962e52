// Cameras. A rig keeps a few numbers, such as a target and a distance, and places a three.js camera from them whenever
// the camera is asked for. The base class handles the projection; each subclass supplies `place` and `control`.
import {
  type Camera,
  MathUtils,
  Object3D,
  OrthographicCamera,
  PerspectiveCamera,
  type Vector3,
  type Vector3Like,
} from "three";
import { checkNumber, POSITIVE, checkChoice } from "../../core/checks.js";
import { GuffError } from "../../core/errors.js";
import type { Input } from "../input/input.js";

const PROJECTIONS = ["perspective", "orthographic"] as const;
/** How a camera maps the scene to the screen. */
export type Projection = (typeof PROJECTIONS)[number];

/** A point, or an object to follow. Either is read anew each frame. */
export type CameraTarget = Vector3Like | Object3D;

/** How far a pixel of "lookX" or "lookY" turns a camera. */
export const RADIANS_PER_PIXEL = 0.004;

/** What every camera rig takes. */
export interface CameraOptions {
  /** Default: "perspective". */
  projection?: Projection;
  /** The vertical field of view, in degrees. Default: 60. */
  fov?: number;
  /** The metres that an orthographic view spans, bottom to top. Default: what `fov` spans at the target. */
  height?: number;
  /** Default: 0.1. */
  near?: number;
  /** Default: 2000. */
  far?: number;
}

export const CAMERA_OPTIONS = ["projection", "fov", "height", "near", "far"] as const;

/** Places an ordinary three.js camera. Assign it to a state's `camera`, or draw with its own `camera`. */
export abstract class CameraRig {
  /** The vertical field of view, in degrees. */
  fov: number;
  /** The metres that an orthographic view spans, bottom to top; undefined is what `fov` spans at the target. */
  height: number | undefined;

  readonly #perspective: PerspectiveCamera;
  readonly #orthographic: OrthographicCamera;
  #projection: Projection = "perspective";

  constructor({ projection = "perspective", fov = 60, height, near = 0.1, far = 2000 }: CameraOptions) {
    this.projection = projection;
    this.fov = checkNumber(fov, `A camera's "fov"`, { over: 0, under: 180 });
    this.height = height === undefined ? undefined : checkNumber(height, `A camera's "height"`, POSITIVE);
    checkNumber(near, `A camera's "near"`, { over: projection === "perspective" ? 0 : -Infinity });
    checkNumber(far, `A camera's "far"`, { over: near });
    this.#perspective = new PerspectiveCamera(fov, 1, near, far);
    this.#orthographic = new OrthographicCamera(-1, 1, 1, -1, near, far);
    this.#orthographic.userData.fitAspect = true;
  }

  /** May change at any time. */
  get projection(): Projection {
    return this.#projection;
  }

  set projection(projection: Projection) {
    this.#projection = checkChoice(projection, PROJECTIONS, `A camera's "projection"`);
  }

  /** The three.js camera of the present projection, brought up to date. */
  get camera(): PerspectiveCamera | OrthographicCamera {
    return this.update();
  }

  /** Brings the three.js camera up to date. Only code that has kept that camera needs to call it. */
  update(): PerspectiveCamera | OrthographicCamera {
    const camera = this.#projection === "perspective" ? this.#perspective : this.#orthographic;
    const distance = this.place(camera);
    if (camera instanceof PerspectiveCamera) {
      camera.fov = this.fov;
    } else {
      const height = this.height ?? 2 * distance * Math.tan(MathUtils.degToRad(this.fov / 2));
      frame(camera, height, camera.right / camera.top);
    }
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    return camera;
  }

  /** Obeys one tick of input. Call it from `onTick`. */
  abstract control(input: Input, step: number): void;

  /** Sets the camera's position and orientation, and gives the distance, over zero, to what it looks at. */
  protected abstract place(camera: Camera): number;
}

/** Gives a camera the canvas's shape. An orthographic one may be in pixels, so it must ask by `userData.fitAspect`. */
export function fitAspect(camera: Camera, aspect: number): void {
  if (camera instanceof PerspectiveCamera && camera.aspect !== aspect) {
    camera.aspect = aspect;
    camera.updateProjectionMatrix();
  } else if (camera instanceof OrthographicCamera && camera.userData.fitAspect) {
    frame(camera, camera.top - camera.bottom, aspect);
    camera.updateProjectionMatrix();
  }
}

function frame(camera: OrthographicCamera, height: number, aspect: number): void {
  camera.top = height / 2;
  camera.bottom = -camera.top;
  camera.right = camera.top * aspect;
  camera.left = -camera.right;
}

export function locate(target: CameraTarget, result: Vector3): Vector3 {
  return target instanceof Object3D ? target.getWorldPosition(result) : result.copy(target);
}

/** The way that the player wants to go, as the camera sees it, no longer than 1. */
export function readMove(input: Input, result: Vector3): Vector3 {
  const rise = input.value("jump") - input.value("crouch");
  return result.set(input.value("moveX"), rise, -input.value("moveY")).clampLength(0, 1);
}

export function checkPoint<T extends Vector3Like | Object3D>(field: string, point: T): T {
  const { x, y, z } = point instanceof Object3D ? point.position : ((point ?? {}) as Vector3Like);
  if ([x, y, z].every(Number.isFinite)) return point;
  throw new GuffError("bad-argument", `A camera's "${field}" must have a finite x, y and z, as a Vector3 does.`);
}
