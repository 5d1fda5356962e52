import { PerspectiveCamera, Scene, WebGLRenderer } from "three";
import type { Pose } from "./camera-path.js";
import { GpuMeter } from "./gpu-meter.js";

/** 90 degrees across, at 16 to 9. */
const VERTICAL_FOV = 58.7;

/** What one side draws with. Each load has a new one, so that it finds no program compiled. */
export class Stand {
  readonly renderer = new WebGLRenderer();
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(VERTICAL_FOV, 16 / 9, 0.1, 1000);
  readonly meter = new GpuMeter(this.renderer.getContext() as WebGL2RenderingContext);
  readonly #pixel = new Uint8Array(4);

  constructor() {
    // A mirror's picture is a render of its own, which must not clear the frame's counts.
    this.renderer.info.autoReset = false;
  }

  get gpu(): string {
    const gl = this.renderer.getContext();
    return gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  }

  resize(width: number, height: number): void {
    const canvas = this.renderer.domElement;
    if (canvas.width === width && canvas.height === height) return;
    this.renderer.setSize(width, height, false);
    this.finish();
  }

  pose({ position, yaw }: Pose): void {
    this.camera.position.copy(position);
    this.camera.rotation.y = yaw;
  }

  draw(): void {
    this.renderer.info.reset();
    this.renderer.render(this.scene, this.camera);
  }

  /** Reading a pixel waits for the GPU, which `finish` does not in Chromium. */
  finish(): void {
    const gl = this.renderer.getContext();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, this.#pixel);
  }

  dispose(): void {
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }
}
