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

/** Tells when a renderer's context is lost, and with it all that was drawn to a target or compiled. */
export class ContextWatch {
  readonly #onLost: () => void;
  readonly #canvases = new Set<HTMLCanvasElement>();

  constructor(onLost: () => void) {
    this.#onLost = onLost;
  }

  watch({ domElement }: WebGLRenderer): void {
    if (this.#canvases.has(domElement)) return;
    this.#canvases.add(domElement);
    domElement.addEventListener("webglcontextlost", this.#onLost);
  }

  dispose(): void {
    for (const canvas of this.#canvases) canvas.removeEventListener("webglcontextlost", this.#onLost);
    this.#canvases.clear();
  }
}
