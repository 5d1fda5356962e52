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

  override raycast(): void {}

  override onAfterRender(_renderer: WebGLRenderer, scene: Scene): void {
    if (!scene.overrideMaterial) this.visible = false;
  }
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
