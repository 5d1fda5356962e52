import { WebGLRenderer } from "three";
import { GuffError, messageOf } from "../../core/errors.js";
import type { Scope } from "../../core/scope.js";
import type { GameScreen } from "../context.js";

// Beyond two device pixels to a CSS pixel, the cost grows and the picture barely does.
const MAX_PIXEL_RATIO = 2;

/** The canvas and its renderer, with a drawing buffer that follows the canvas's size on the page. */
export class Screen implements GameScreen {
  readonly canvas: HTMLCanvasElement;
  readonly renderer: WebGLRenderer;
  width = 0;
  height = 0;

  constructor(canvas: HTMLCanvasElement | undefined, scope: Scope) {
    this.canvas = canvas ?? createCanvas(scope);
    this.renderer = scope.own(createRenderer(this.canvas));
    // A page may only have a few contexts, so one that nobody else can use is given back at once.
    if (!canvas) scope.defer(() => this.renderer.forceContextLoss());
    this.renderer.autoClear = false;
    this.renderer.info.autoReset = false;
    this.fit();
  }

  get pointerLocked(): boolean {
    return (this.canvas.getRootNode() as Document | ShadowRoot).pointerLockElement === this.canvas;
  }

  get needsNewPixelRatio(): boolean {
    return this.renderer.getPixelRatio() !== pixelRatio();
  }

  /** Sizes the drawing buffer, and tells whether the canvas's size on the page has changed. */
  fit(): boolean {
    const { canvas } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    const resized = width !== this.width || height !== this.height;
    if (width === 0 || height === 0 || !(resized || this.needsNewPixelRatio)) return false;

    this.renderer.setDrawingBufferSize(width, height, pixelRatio());
    // A canvas that CSS does not size takes its buffer's size, and would double with every fit.
    if (canvas.clientWidth !== width) canvas.style.width = `${width}px`;
    if (Math.abs(canvas.clientHeight - height) > 1) canvas.style.height = `${height}px`;
    this.width = width;
    this.height = height;
    return resized;
  }
}

function pixelRatio(): number {
  return Math.min(window.devicePixelRatio, MAX_PIXEL_RATIO);
}

function createCanvas(scope: Scope): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  canvas.style.cssText = "position: fixed; inset: 0; width: 100%; height: 100%";
  document.body.append(canvas);
  scope.defer(() => canvas.remove());
  return canvas;
}

function createRenderer(canvas: HTMLCanvasElement): WebGLRenderer {
  if (!(canvas instanceof HTMLCanvasElement)) throw new GuffError("bad-argument", '"canvas" must be a canvas element.');
  try {
    return new WebGLRenderer({ canvas, powerPreference: "high-performance" });
  } catch (cause) {
    throw new GuffError("no-webgl", `This browser gave no WebGL 2 context: ${messageOf(cause)}`, { cause });
  }
}
