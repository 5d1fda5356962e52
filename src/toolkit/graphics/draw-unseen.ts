import { type Camera, type Object3D, Vector4, type WebGLRenderer } from "three";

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
