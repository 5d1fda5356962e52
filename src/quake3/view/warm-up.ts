import {
  BufferGeometry,
  Mesh,
  Vector4,
  type Camera,
  type Material,
  type Object3D,
  type Scene,
  type WebGLRenderer,
} from "three";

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

  override onAfterRender(_renderer: WebGLRenderer, scene: Scene): void {
    if (!scene.overrideMaterial) this.visible = false;
  }
}

/** Has three.js link the programs of a triangle's materials, and stop short of the draw, as it does for a range that lies outside. */
export function linkOnly(triangle: BufferGeometry): void {
  triangle.setDrawRange(4, 0);
}

/** Draws a frame of which no pixel is kept. A program depends on the scene's fog and lights, so `object` joins it. */
export function drawUnseen(renderer: WebGLRenderer, object: Object3D, scene: Object3D, camera: Camera): void {
  const scissor = renderer.getScissor(new Vector4());
  const scissorTest = renderer.getScissorTest();
  const target = renderer.getRenderTarget();
  const isGuest = object !== scene && object.parent === null;
  if (isGuest) scene.add(object);
  renderer.setScissor(0, 0, 0, 0);
  renderer.setScissorTest(true);
  try {
    renderer.render(scene, camera);
  } finally {
    renderer.setScissor(scissor);
    renderer.setScissorTest(scissorTest);
    // A render target has a scissor of its own, which this puts back.
    if (target) renderer.setRenderTarget(target, renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel());
    if (isGuest) scene.remove(object);
  }
}
