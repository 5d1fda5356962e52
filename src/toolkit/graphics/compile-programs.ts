import type { Camera, Object3D, Scene, WebGLRenderer } from "three";

/** Starts the GPU on the programs of an object's materials, without waiting for them. */
export function compilePrograms(renderer: WebGLRenderer, object: Object3D, camera: Camera, scene: Scene): void {
  renderer.compile(object, camera, scene);
  releaseShaders(renderer);
  renderer.getContext().flush();
}

/**
 * three.js deletes a program's shaders when it first draws with it, which may be never. WebGL keeps a deleted shader for as
 * long as its program.
 */
export function releaseShaders(renderer: WebGLRenderer): void {
  const gl = renderer.getContext();
  for (const { vertexShader, fragmentShader } of renderer.info.programs ?? []) {
    gl.deleteShader(vertexShader);
    gl.deleteShader(fragmentShader);
  }
}
