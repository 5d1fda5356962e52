// A game in a page. `Screen` holds the canvas and its renderer, frames.ts calls the loop on each animation frame,
// devices.ts feeds the page's events to the input hub, and `HtmlLayers` shows states' HTML, the loading bar and errors.
import { GuffError } from "../../core/errors.js";
import type { Scope } from "../../core/scope.js";
import type { PointerLock } from "../../toolkit/input/pointer-lock.js";
import { PICTURE, type State } from "../state.js";
import type { GameNode, Platform, Runtime } from "../runtime.js";
import { connectDevices } from "./devices.js";
import { runFrames } from "./frames.js";
import { HtmlLayers } from "./html-layers.js";
import { type Screen, watchContext } from "./screen.js";

/** Runs a game in a page: it drives the frames, draws the states and shows their HTML. */
export class PagePlatform implements Platform {
  readonly screen: Screen;

  readonly #html: HtmlLayers;
  readonly #layers = new WeakMap<GameNode, HTMLElement>();
  /** The states that have been told the canvas's size. */
  readonly #sized = new WeakSet<GameNode>();
  // Both are set by `attach`, before any state exists.
  #runtime!: Runtime;
  #lock!: PointerLock;
  #layoutChanged = true;
  #lockLost = false;

  constructor(screen: Screen, scope: Scope) {
    this.screen = screen;
    this.#html = new HtmlLayers(screen.canvas, screen.words, scope);
  }

  attach(runtime: Runtime): void {
    const { canvas, renderer } = this.screen;
    const { scope } = runtime;
    this.#runtime = runtime;
    this.#lock = connectDevices(runtime, canvas, () => (this.#lockLost = true));

    // Resizing clears the canvas, so it waits for the frame that draws it again.
    const markLayoutChanged = (): void => void (this.#layoutChanged = true);
    const observer = new ResizeObserver(markLayoutChanged);
    observer.observe(canvas);
    observer.observe(document.body);
    scope.defer(() => observer.disconnect());
    scope.listen(window, "resize", markLayoutChanged);
    scope.listen(document, "scroll", markLayoutChanged, { capture: true, passive: true });

    this.#waitOutLostContexts();

    const { vsync } = runtime.config.video;
    runFrames({ renderer, scope, vsync, isIdle: () => runtime.machine.busy, frame: (now) => this.#frame(now) });
  }

  /** Leaving the window also loses the lock. If that has paused the game already, a press would resume it. */
  beforeTick(): void {
    if (this.#lockLost && this.#wantsPointer()) this.#runtime.hub.tap("pause");
    this.#lockLost = false;
  }

  render(alpha: number): void {
    const { machine, scope } = this.#runtime;
    if (this.#layoutChanged || this.screen.needsNewPixelRatio) this.#fit();

    for (const node of machine.nodes) {
      // A covered state does not tick, so it rests at its last one.
      if (node.phase === "entered") machine.call(node, "onRender", node.covered ? 1 : alpha);
    }
    if (scope.disposed) return;
    this.#html.ageError();
    this.#lock.want(this.#wantsPointer());
    this.#draw();
  }

  nodeChanged(node: GameNode): void {
    const layer = this.#layers.get(node);
    if (layer) layer.inert = node.covered;
    else if (node.state.ui) this.#buildUi(node);
  }

  setLoading(loading: boolean): void {
    this.#html.setLoading(loading);
    if (loading) return;
    this.#runtime.loop.skipAhead();
    // The mouse wanders during a load, and must not turn the first view.
    this.#runtime.hub.discardMotion();
  }

  showProgress(fraction: number): void {
    this.#html.showProgress(fraction);
  }

  showError(error: unknown): void {
    // With no state but the master, the error is all that the page has to show.
    const lasting = !this.#runtime?.machine.top || this.#runtime.contextLost;
    if (this.#html.showError(error, lasting)) console.error(error);
  }

  /** three.js asks for no further frame once one has thrown. */
  #frame(now: number): void {
    try {
      this.#tellSize(false);
      this.#runtime.loop.frame(now);
    } catch (error) {
      this.#runtime.report(error);
    }
  }

  #waitOutLostContexts(): void {
    const runtime = this.#runtime;
    const advice = "The game waits until it is back; if it stays away, reload the page.";
    const loss = new GuffError("context-lost", `The browser has taken WebGL away. ${advice}`);
    watchContext(this.screen.renderer, runtime.scope, {
      onLost: () => {
        runtime.contextLost = true;
        runtime.report(loss);
      },
      onRestored: () => {
        runtime.contextLost = false;
        runtime.hub.discardMotion();
        this.#html.withdrawError(loss);
      },
    });
  }

  #wantsPointer(): boolean {
    return !this.#runtime.lendsMouse && this.#runtime.machine.nodes.some(holdsPointer);
  }

  #fit(): void {
    this.#layoutChanged = false;
    const resized = this.screen.fit();
    this.#html.fit();
    if (resized) this.#tellSize(true);
  }

  /** Tells new states, or all if the size has changed. A canvas that has never been shown has no size yet. */
  #tellSize(hasChanged: boolean): void {
    const { width, height } = this.screen;
    const { machine } = this.#runtime;
    for (const node of machine.nodes) {
      if (width === 0 || node.phase !== "entered" || (!hasChanged && this.#sized.has(node))) continue;
      this.#sized.add(node);
      machine.call(node, "onResize", width, height);
    }
  }

  #draw(): void {
    const { renderer } = this.screen;
    renderer.info.reset();
    renderer.clear();
    this.screen.drawScenes(this.#drawScenes);
    for (const node of this.#runtime.machine.nodes) this.#drawPart(node, node.state[PICTURE].overlay);
    this.screen.finishFrame();
  }

  readonly #drawScenes = (): void => {
    for (const node of this.#runtime.machine.nodes) this.#drawPart(node, node.state);
  };

  #drawPart(node: GameNode, part: Pick<State, "draw"> | undefined): void {
    try {
      if (node.phase === "entered") part?.draw(this.screen.renderer);
    } catch (error) {
      this.#runtime.report(error);
    }
  }

  #buildUi(node: GameNode): void {
    const layer = this.#html.addLayer(node.scope);
    this.#layers.set(node, layer);
    try {
      const result = node.state.ui?.(layer);
      if (result instanceof Promise)
        result.catch((error: unknown) => this.#runtime.machine.reportUnlessEnded(node, error));
    } catch (error) {
      this.#runtime.report(error);
    }
  }
}

function holdsPointer(node: GameNode): boolean {
  return node.active && node.state.pointerLock;
}
