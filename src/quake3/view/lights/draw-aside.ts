import type { ArrayCamera, Camera, WebGLRenderer } from "three";

/** Lets `draw` render to targets of its own in the middle of a frame of `viewer`, and puts back all that the frame needs. */
export function drawAside(renderer: WebGLRenderer, viewer: Camera, draw: () => void): void {
  const { autoClear, autoClearColor, autoClearDepth, info, xr } = renderer;
  const [target, face, level] = [
    renderer.getRenderTarget(),
    renderer.getActiveCubeFace(),
    renderer.getActiveMipmapLevel(),
  ];
  const { autoReset } = info;
  const { enabled } = xr;
  renderer.autoClear = renderer.autoClearColor = renderer.autoClearDepth = true;
  info.autoReset = xr.enabled = false;
  try {
    draw();
  } finally {
    Object.assign(renderer, { autoClear, autoClearColor, autoClearDepth });
    info.autoReset = autoReset;
    xr.enabled = enabled;
    renderer.setRenderTarget(target, face, level);
    // One eye of several has only its own part of the picture.
    const { viewport } = viewer as ArrayCamera;
    if (viewport) renderer.state.viewport(viewport);
  }
}

/** Tells when a renderer's context has come back, and so all that was drawn to a target or compiled is gone. */
export class ContextWatch {
  readonly #onRestored: () => void;
  readonly #canvases = new Set<HTMLCanvasElement>();

  constructor(onRestored: () => void) {
    this.#onRestored = onRestored;
  }

  watch({ domElement }: WebGLRenderer): void {
    if (this.#canvases.has(domElement)) return;
    this.#canvases.add(domElement);
    domElement.addEventListener("webglcontextrestored", this.#onRestored);
  }

  dispose(): void {
    for (const canvas of this.#canvases) canvas.removeEventListener("webglcontextrestored", this.#onRestored);
    this.#canvases.clear();
  }
}
