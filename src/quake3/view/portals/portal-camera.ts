import { Matrix4, PerspectiveCamera, Plane, Vector3, Vector4, type Camera } from "three";
import { UNIT } from "../../../level/map-units.js";
import type { Portal } from "./find-portals.js";

/** A mirror reverses in the projection, so that the view stays a rotation and sprites turn over with all else. */
const FLIP = new Matrix4().makeScale(-1, 1, 1);
/** Keeps whatever lies in the portal's own plane out of its picture. */
const CLEARANCE = UNIT / 8;

/** Takes a portal's picture, which lines up with the viewer's. It sees nothing on the near side of the portal. */
export class PortalCamera extends PerspectiveCamera {
  /** The cluster whose PVS applies. The camera itself is mostly inside a wall. */
  cluster = -1;
  readonly #matrix = new Matrix4();
  readonly #plane = new Plane();
  readonly #ray = new Vector3();
  readonly #row = new Vector4();

  constructor() {
    super();
    this.matrixAutoUpdate = false;
    this.matrixWorldAutoUpdate = false;
  }

  aim(viewer: Camera, portal: Portal, levelMatrix: Matrix4, reversedDepth: boolean): void {
    const { matrixWorld, matrixWorldInverse, projectionMatrix } = this;
    const carry = this.#matrix.copy(levelMatrix).invert().premultiply(portal.carry).premultiply(levelMatrix);
    matrixWorld.copy(viewer.matrixWorldInverse).invert().premultiply(carry);
    if (portal.mirror) matrixWorld.multiply(FLIP);
    matrixWorldInverse.copy(matrixWorld).invert();
    this.cluster = portal.farCluster;
    this.layers.mask = viewer.layers.mask;
    if (viewer instanceof PerspectiveCamera) this.far = viewer.far;

    projectionMatrix.copy(viewer.projectionMatrix);
    const beyond = this.#plane.copy(portal.plane).negate();
    beyond.constant -= CLEARANCE;
    beyond.applyMatrix4(this.#matrix.multiplyMatrices(viewer.matrixWorldInverse, levelMatrix));
    this.#clipAt(beyond, reversedDepth);
    if (portal.mirror) projectionMatrix.multiply(FLIP);
    this.projectionMatrixInverse.copy(projectionMatrix).invert();
  }

  /** The projection is `aim`'s to make. */
  override updateProjectionMatrix(): void {}

  /** Tilts the near plane onto the portal. Unlike a clipping plane, this needs no program of its own. */
  #clipAt({ normal, constant }: Plane, reversedDepth: boolean): void {
    // Depth is the distance beyond the plane over the distance ahead, which is greatest far along a corner's ray.
    const { elements } = this.projectionMatrix;
    let greatest = Number.EPSILON;
    for (let corner = 0; corner < 4; corner++) {
      const x = ((corner & 1 ? 1 : -1) + elements[8]) / elements[0];
      const y = ((corner & 2 ? 1 : -1) + elements[9]) / elements[5];
      greatest = Math.max(greatest, normal.dot(this.#ray.set(x, y, -1)));
    }
    const row = this.#row.set(normal.x, normal.y, normal.z, constant);
    row.multiplyScalar((reversedDepth ? -1 : 2) / greatest);
    row.z += reversedDepth ? -1 : 1;
    for (let column = 0; column < 4; column++) elements[column * 4 + 2] = row.getComponent(column);
  }
}
