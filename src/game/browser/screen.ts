import { Color, HalfFloatType, UnsignedByteType, WebGLRenderer } from "three";
import { GuffError, messageOf } from "../../core/errors.js";
import type { Scope } from "../../core/scope.js";
import type { VideoConfig } from "../../toolkit/config/config.js";
import type { GameScreen } from "../context.js";
import type { Plugin } from "../plugin.js";
import { Services } from "../services.js";
import { SCREEN_WORDS } from "./explain-error.js";
import { enterFullscreenOnGesture, setStyle } from "./fullscreen.js";
import { filterGamma, GammaPass } from "./gamma.js";

/** The service of a plugin that needs a renderer with `setEffects`, which cannot be asked for once the renderer is made. */
export const POST_PROCESSING = "postProcessing";

/** The canvas and its renderer, with a drawing buffer that follows the canvas's size on the page. */
export class Screen implements GameScreen {
  readonly canvas: HTMLCanvasElement;
  readonly renderer: WebGLRenderer;
  width = 0;
  height = 0;
  resolution = 1;
  quality: GameScreen["quality"] = "high";
  drawScenes = (draw: () => void): void => draw();
  readonly words: Record<string, string> = { ...SCREEN_WORDS };

  readonly #maxPixelRatio: number;
  readonly #gamma: GammaPass | undefined;

  constructor(canvas: HTMLCanvasElement | undefined, video: VideoConfig, scope: Scope, hasEffects = false) {
    this.canvas = canvas ?? createCanvas(scope);
    this.renderer = scope.own(createRenderer(this.canvas, video, hasEffects));
    // A page may only have a few contexts, so one that nobody else can use is given back at once.
    if (!canvas) scope.defer(() => this.renderer.forceContextLoss());
    this.renderer.autoClear = false;
    this.renderer.info.autoReset = false;
    this.#maxPixelRatio = video.maxPixelRatio;
    if (video.gamma !== 1 && video.antialias) filterGamma(this.canvas, video.gamma, scope);
    else if (video.gamma !== 1) this.#gamma = scope.own(new GammaPass(video.gamma));
    if (video.width !== null) setStyle(this.canvas, { width: `${video.width}px` }, scope);
    if (video.height !== null) setStyle(this.canvas, { height: `${video.height}px` }, scope);
    if (video.fullscreen) enterFullscreenOnGesture(this.canvas, scope);
    this.fit();
  }

  get pointerLocked(): boolean {
    return (this.canvas.getRootNode() as Document | ShadowRoot).pointerLockElement === this.canvas;
  }

  get needsNewPixelRatio(): boolean {
    return this.renderer.getPixelRatio() !== this.#pixelRatio;
  }

  /** Sizes the drawing buffer, and tells whether the canvas's size on the page has changed. */
  fit(): boolean {
    const { canvas } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    const resized = width !== this.width || height !== this.height;
    if (width === 0 || height === 0 || !(resized || this.needsNewPixelRatio)) return false;

    this.renderer.setDrawingBufferSize(width, height, this.#pixelRatio);
    // A canvas that CSS does not size takes its buffer's size, and would double with every fit.
    if (canvas.clientWidth !== width) canvas.style.width = `${width}px`;
    if (Math.abs(canvas.clientHeight - height) > 1) canvas.style.height = `${height}px`;
    this.width = width;
    this.height = height;
    return resized;
  }

  /** The last step of a frame, once every state has drawn. */
  finishFrame(): void {
    this.#gamma?.apply(this.renderer);
  }

  get #pixelRatio(): number {
    return Math.min(window.devicePixelRatio, this.#maxPixelRatio) * this.resolution;
  }
}

function createCanvas(scope: Scope): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  canvas.style.cssText = "position: fixed; inset: 0; margin: auto; width: 100%; height: 100%";
  document.body.append(canvas);
  scope.defer(() => canvas.remove());
  return canvas;
}

function createRenderer(canvas: HTMLCanvasElement, { antialias }: VideoConfig, hasEffects: boolean): WebGLRenderer {
  if (!(canvas instanceof HTMLCanvasElement)) throw new GuffError("bad-argument", '"canvas" must be a canvas element.');
  try {
    const outputBufferType = hasEffects ? HalfFloatType : UnsignedByteType;
    return new WebGLRenderer({ canvas, antialias, outputBufferType, powerPreference: "high-performance" });
  } catch (cause) {
    throw new GuffError("no-webgl", `This browser gave no WebGL 2 context: ${messageOf(cause)}`, { cause });
  }
}

export function screenPlugin(canvas: HTMLCanvasElement | undefined, plugins?: readonly Plugin[]): Plugin {
  // What is no list of plugins is left for the host to refuse.
  const hasEffects = Array.isArray(plugins) && plugins.some((plugin) => plugin?.provides?.includes?.(POST_PROCESSING));
  return {
    name: "guff:screen",
    needs: [Services.config],
    provides: [Services.screen],
    start: (context) =>
      context.provide(
        Services.screen,
        new Screen(canvas, context.use(Services.config).video, context.scope, hasEffects),
      ),
  };
}

export interface ContextListener {
  onLost(): void;
  onRestored(): void;
}

/** Follows a renderer's WebGL context, which a browser may take away at any moment. */
export function watchContext(renderer: WebGLRenderer, scope: Scope, listener: ContextListener): void {
  const clearColor = new Color();
  let clearAlpha = 1;

  // three.js uploads everything again by itself, but forgets the colour that it clears with.
  scope.listen(renderer.domElement, "webglcontextlost", () => {
    renderer.getClearColor(clearColor);
    clearAlpha = renderer.getClearAlpha();
    listener.onLost();
  });
  scope.listen(renderer.domElement, "webglcontextrestored", () => {
    renderer.setClearColor(clearColor, clearAlpha);
    listener.onRestored();
  });
}
