import {
  Box3,
  Matrix4,
  Mesh,
  type BufferGeometry,
  type Intersection,
  type Material,
  type Object3D,
  type Raycaster,
} from "three";
import type { BspLevel } from "../level/level.js";
import { UNITS_PER_METRE } from "../../level/map-units.js";
import { withFirstPasses } from "./pass-groups.js";
import type { Viewpoint } from "./viewpoint.js";

/** In map units. A face that lies in a splitting plane belongs to the leaves on both sides. */
const PLANE_MARGIN = 1;

/** The faces of a door, a lift or the like. They are culled where they are now, not where the map put them. */
export class SubModelMesh extends Mesh<BufferGeometry, Material[]> {
  readonly #level: BspLevel;
  readonly #placement = new Matrix4();
  readonly #bounds = new Box3();
  readonly #box = new Float32Array(6);
  /** The cluster for which `#inPvs` holds. */
  #testedFrom: number | undefined;
  #inPvs = true;

  constructor(level: BspLevel, geometry: BufferGeometry, materials: Material[]) {
    super(geometry, materials);
    this.#level = level;
    this.matrixAutoUpdate = false;
    this.#place(this.#placement);
  }

  cull(viewpoint: Viewpoint, view: Object3D): void {
    const model = this.parent;
    // A model that was given another parent is left to three.js's own culling.
    this.frustumCulled = model?.parent !== view;
    if (!model || this.frustumCulled) {
      this.visible = true;
      return;
    }
    if (!this.#placement.equals(model.matrix)) this.#place(model.matrix);
    this.visible = viewpoint.sees(this.#box, 0) && this.#isInPvs(viewpoint.cluster);
  }

  /** It lies where its model does, which saves a product of matrices for each door in each frame. */
  override updateMatrixWorld(force?: boolean): void {
    if (this.parent && this.children.length === 0) this.matrixWorld.copy(this.parent.matrixWorld);
    else super.updateMatrixWorld(force);
  }

  override raycast(raycaster: Raycaster, intersections: Intersection[]): void {
    withFirstPasses(this.geometry, () => super.raycast(raycaster, intersections));
  }

  #place(matrix: Matrix4): void {
    this.#placement.copy(matrix);
    if (this.geometry.boundingBox) this.#bounds.copy(this.geometry.boundingBox).applyMatrix4(matrix);
    this.#bounds.min.toArray(this.#box, 0);
    this.#bounds.max.toArray(this.#box, 3);
    this.#testedFrom = undefined;
  }

  #isInPvs(cluster: number): boolean {
    if (cluster !== this.#testedFrom) {
      const { visibility, nodes } = this.#level.bsp;
      this.#testedFrom = cluster;
      this.#inPvs = cluster < 0 || !visibility || nodes.length === 0 || this.#touchesSeenLeaf(0, cluster);
    }
    return this.#inPvs;
  }

  #touchesSeenLeaf(child: number, from: number): boolean {
    const { nodes, leaves, planes } = this.#level.bsp;
    if (child < 0) return leaves[~child].cluster >= 0 && this.#level.canSee(from, leaves[~child].cluster);

    const { plane, front, back } = nodes[child];
    const box = this.#box;
    let least = -planes[plane * 4 + 3];
    let greatest = least;
    for (let axis = 0; axis < 3; axis++) {
      const normal = planes[plane * 4 + MAP_AXES[axis]] * MAP_SCALES[axis];
      least += normal * box[normal > 0 ? axis : axis + 3];
      greatest += normal * box[normal > 0 ? axis + 3 : axis];
    }
    if (greatest > -PLANE_MARGIN && this.#touchesSeenLeaf(front, from)) return true;
    return least < PLANE_MARGIN && this.#touchesSeenLeaf(back, from);
  }
}

/** For each of three.js's axes, the map's axis and the map units in a metre along it. */
const MAP_AXES = [0, 2, 1];
const MAP_SCALES = [UNITS_PER_METRE, UNITS_PER_METRE, -UNITS_PER_METRE];
