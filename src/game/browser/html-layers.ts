import { messageOf } from "../../core/errors.js";
import type { Scope } from "../../core/scope.js";

// `:where` keeps every rule weaker than the game's own. The bar waits a moment, so that a quick load shows none.
const STYLE = `
:where(.guff-overlay) { overflow: hidden; pointer-events: none }
:where(.guff-ui) { position: absolute; inset: 0 }
:where(.guff-ui > *) { pointer-events: auto }
:where(.guff-loading) { position: absolute; inset: 0; z-index: 1; display: grid; place-items: center;
  background: #000a; animation: guff-appear 0.2s 0.1s backwards }
:where(.guff-loading progress) { width: min(20rem, 70%); height: 0.375rem; appearance: none; border: 0; background: #fff3 }
:where(.guff-loading progress)::-webkit-progress-bar { background: none }
:where(.guff-loading progress)::-webkit-progress-value { background: #fff; transition: width 0.1s }
:where(.guff-loading progress)::-moz-progress-bar { background: #fff }
:where(.guff-error) { position: absolute; inset: auto 1rem 1rem; z-index: 2; display: flex; gap: 1rem;
  align-items: center; justify-content: space-between; padding: 0.75rem 1rem; border-radius: 0.375rem;
  background: #8c1d18; color: #fff; font: 0.9rem/1.4 system-ui, sans-serif; white-space: pre-wrap;
  overflow-wrap: anywhere; pointer-events: auto }
:where(.guff-error button) { flex: none }
:where(.guff-touch) { position: absolute; inset: env(safe-area-inset-top) env(safe-area-inset-right)
  env(safe-area-inset-bottom) env(safe-area-inset-left); -webkit-user-select: none; user-select: none }
:where(.guff-stick, .guff-stick i, .guff-touch-button) { box-sizing: border-box; border: 2px solid #fff7;
  border-radius: 50%; background: #0005 }
:where(.guff-stick) { position: absolute; left: 28px; bottom: 36px; width: 120px; height: 120px }
:where(.guff-stick i) { position: absolute; inset: 30px; background: #fff6 }
:where(.guff-touch-buttons) { position: absolute; right: 20px; bottom: 36px; display: flex; gap: 14px;
  flex-flow: row-reverse wrap-reverse; max-width: min(50% - 20px, 240px) }
:where(.guff-touch-button) { display: grid; place-items: center; width: 68px; height: 68px; color: #fff;
  font: 600 14px/1 system-ui, sans-serif; pointer-events: auto; touch-action: none;
  -webkit-tap-highlight-color: transparent }
:where(.guff-touch-button.guff-held) { background: #fff6 }
:where(.guff-touch > .guff-touch-button) { position: absolute; top: 12px; right: 12px; width: 48px; height: 48px }
@keyframes guff-appear { from { opacity: 0 } }`;

/** The HTML that lies over the canvas: each state's `ui`, the loading bar and the last error. */
export class HtmlLayers {
  readonly #canvas: HTMLCanvasElement;
  readonly #root = element("div", "guff-overlay");
  readonly #layers = element("div");
  readonly #loading = element("div", "guff-loading");
  readonly #bar = element("progress");
  readonly #error = element("div", "guff-error");
  readonly #errorText = element("span");

  constructor(canvas: HTMLCanvasElement, scope: Scope) {
    this.#canvas = canvas;
    this.#bar.ariaLabel = "Loading";
    this.#loading.append(this.#bar);

    const dismiss = Object.assign(element("button"), { type: "button", textContent: "Dismiss" });
    scope.listen(dismiss, "click", () => this.#error.remove());
    this.#error.role = "alert";
    this.#error.append(this.#errorText, dismiss);

    const style = Object.assign(element("style"), { textContent: STYLE });
    this.#root.append(style, element("div", "guff-touch-layer"), this.#layers);
    scope.defer(() => this.#root.remove());
    this.fit();
  }

  /** Lays it exactly over the canvas. */
  fit(): void {
    const canvas = this.#canvas;
    if (this.#root.parentNode !== canvas.parentNode) canvas.after(this.#root);
    const { position, zIndex } = getComputedStyle(canvas);
    const { style } = this.#root;
    Object.assign(style, { position: position === "fixed" ? "fixed" : "absolute", zIndex, left: "0", top: "0" });

    const origin = this.#root.getBoundingClientRect();
    const target = canvas.getBoundingClientRect();
    style.left = `${target.left - origin.left + canvas.clientLeft}px`;
    style.top = `${target.top - origin.top + canvas.clientTop}px`;
    style.width = `${canvas.clientWidth}px`;
    style.height = `${canvas.clientHeight}px`;
  }

  /** An element over all earlier ones, which leaves the page with the scope. */
  addLayer(scope: Scope): HTMLElement {
    const layer = element("div", "guff-ui");
    this.#layers.append(layer);
    scope.defer(() => layer.remove());
    return layer;
  }

  /** During a load, a second click on a menu must not queue a second load. */
  setLoading(loading: boolean): void {
    this.#layers.inert = loading;
  }

  showProgress(fraction: number): void {
    this.#bar.value = fraction;
    if (fraction === 1) this.#loading.remove();
    else if (!this.#loading.isConnected) this.#root.append(this.#loading);
  }

  /** Shows an error, and tells whether it is news: one that comes every tick is shown once. */
  showError(error: unknown): boolean {
    const message = messageOf(error);
    if (this.#error.isConnected && this.#errorText.textContent === message) return false;
    this.#errorText.textContent = message;
    this.#root.append(this.#error);
    return true;
  }

  /** Takes away an error that has mended itself, unless another has taken its place. */
  withdrawError(error: unknown): void {
    if (this.#errorText.textContent === messageOf(error)) this.#error.remove();
  }
}

/** Where a canvas's touch controls go: beneath every state's `ui`. */
export function touchLayerOf(canvas: HTMLCanvasElement): Element | null {
  let sibling = canvas.nextElementSibling;
  while (sibling && !sibling.matches(".guff-overlay")) sibling = sibling.nextElementSibling;
  return sibling?.querySelector(".guff-touch-layer") ?? null;
}

function element<K extends keyof HTMLElementTagNameMap>(tag: K, className?: string): HTMLElementTagNameMap[K] {
  return Object.assign(document.createElement(tag), className && { className });
}
