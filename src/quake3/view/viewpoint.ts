import { Matrix4, Vector3, type ArrayCamera, type Camera } from "three";
import type { BspLevel } from "../level/level.js";
import { PortalCamera } from "./portals/portal-camera.js";

/** Left, right, bottom, top, and the eye's own plane. None depends on how the renderer maps depth. */
const PLANES = 5;

/** What a camera can see, in the level's own space. Nothing here allocates once it has run. */
export class Viewpoint {
  /** -1 where the PVS does not apply, and everything may be seen. */
  cluster = -1;
  /** Of several eyes, the last. */
  readonly eye = new Vector3();
  /** From the world to the level's space. */
  readonly toLocal = new Matrix4();
  readonly #level: BspLevel;
  readonly #levelMatrix = new Matrix4();
  readonly #toClip = new Matrix4();
  /** Four numbers a plane, for each eye. */
  readonly #frusta: Float64Array[] = [];
  #eyeCount = 0;

  constructor(level: BspLevel) {
    this.#level = level;
  }

  set(camera: Camera, levelMatrix: Matrix4): void {
    if (!this.#levelMatrix.equals(levelMatrix)) this.toLocal.copy(this.#levelMatrix.copy(levelMatrix)).invert();
    this.#eyeCount = 0;
    this.cluster = -1;
    if (!isArrayCamera(camera)) this.#addEye(camera, levelMatrix);
    else for (const eye of camera.cameras) this.#addEye(eye, levelMatrix);
  }

  /** Whether a box, stored as its least corner and then its greatest, may be in view. */
  sees(boxes: Float32Array, at: number): boolean {
    for (let eye = 0; eye < this.#eyeCount; eye++) {
      if (touchesFrustum(this.#frusta[eye], boxes, at)) return true;
    }
    return false;
  }

  #clusterOf(camera: Camera): number {
    if (camera instanceof PortalCamera) return camera.cluster;
    // The PVS holds for rays from one point, which an orthographic camera's are not.
    return "isOrthographicCamera" in camera ? -1 : this.#level.clusterAt(this.eye);
  }

  #addEye(camera: Camera, levelMatrix: Matrix4): void {
    this.eye.setFromMatrixPosition(camera.matrixWorld).applyMatrix4(this.toLocal);
    const cluster = this.#clusterOf(camera);
    this.cluster = this.#eyeCount === 0 || cluster === this.cluster ? cluster : -1;

    const planes = (this.#frusta[this.#eyeCount++] ??= new Float64Array(PLANES * 4));
    this.#toClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).multiply(levelMatrix);
    const { elements } = this.#toClip;
    for (let column = 0; column < 4; column++) {
      const x = elements[column * 4];
      const y = elements[column * 4 + 1];
      const w = elements[column * 4 + 3];
      planes[column] = w + x;
      planes[column + 4] = w - x;
      planes[column + 8] = w + y;
      planes[column + 12] = w - y;
      planes[column + 16] = w;
    }
  }
}

function isArrayCamera(camera: Camera): camera is ArrayCamera {
  return "isArrayCamera" in camera;
}

function touchesFrustum(planes: Float64Array, boxes: Float32Array, at: number): boolean {
  for (let plane = 0; plane < PLANES * 4; plane += 4) {
    const x = planes[plane];
    const y = planes[plane + 1];
    const z = planes[plane + 2];
    const farthest = x * boxes[x > 0 ? at + 3 : at] + y * boxes[y > 0 ? at + 4 : at + 1];
    if (farthest + z * boxes[z > 0 ? at + 5 : at + 2] + planes[plane + 3] < 0) return false;
  }
  return true;
}
