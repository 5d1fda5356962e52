import { BufferGeometry, Mesh, type Material, type Scene, type WebGLRenderer } from "three";

/**
 * Draws a triangle of no size with each of some materials, for one frame. That compiles every program and uploads
 * every texture, and makes drivers finish the work that they put off until a program first draws.
 */
export class WarmUp extends Mesh<BufferGeometry, Material[]> {
  constructor(like: BufferGeometry, materials: Material[]) {
    super(new BufferGeometry().setIndex([0, 0, 0]), materials);
    for (const [name, attribute] of Object.entries(like.attributes)) this.geometry.setAttribute(name, attribute);
    for (const index of materials.keys()) this.geometry.addGroup(0, 3, index);
    this.geometry.boundingBox = like.boundingBox;
    this.geometry.boundingSphere = like.boundingSphere;
    this.name = "warm-up";
    this.frustumCulled = false;
    this.matrixAutoUpdate = false;
  }

  /** Draws in the next frame too, with some of its materials. */
  drawWith(materials: readonly Material[]): void {
    this.geometry.clearGroups();
    for (const material of materials) this.geometry.addGroup(0, 3, this.material.indexOf(material));
    this.visible = true;
  }

  override raycast(): void {}

  /** It has no size, and so needs no place. */
  override updateMatrixWorld(): void {}

  override onAfterRender(_renderer: WebGLRenderer, scene: Scene): void {
    if (!scene.overrideMaterial) this.visible = false;
  }
}

/** Has three.js link the programs of a triangle's materials, and stop short of the draw, as it does for a range that lies outside. */
export function linkOnly(triangle: BufferGeometry): void {
  triangle.setDrawRange(4, 0);
}
