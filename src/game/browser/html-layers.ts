import { messageOf } from "../../core/errors.js";
import type { Scope } from "../../core/scope.js";
import { explainError } from "./explain-error.js";

const ERROR_SHOWN_MS = 12_000;
/** A load that begins sooner, with no key or tap between, is the game's own answer to the error. */
const ERROR_SEEN_MS = 2000;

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
:where(.guff-error) { position: absolute; top: max(0.5rem, env(safe-area-inset-top)); left: 0.5rem; right: 4.5rem;
  z-index: 2; display: flex; gap: 0.75rem; align-items: start; width: fit-content; max-height: 35%; margin: auto;
  overflow: hidden; padding: 0.5rem 0.75rem; border-radius: 0.375rem; background: #8c1d18; color: #fff;
  font: 0.9rem/1.3 system-ui, sans-serif; white-space: pre-wrap; overflow-wrap: anywhere }
:where(.guff-error button) { flex: none; pointer-events: auto }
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
  readonly #dismiss = Object.assign(element("button"), { type: "button" });
  readonly #words: Readonly<Record<string, string>>;
  #shown: { message: string; lasting: boolean; time: number; isSeen: boolean } | undefined;
  #focusedBeforeLoad: HTMLElement | null = null;

  constructor(canvas: HTMLCanvasElement, words: Readonly<Record<string, string>>, scope: Scope) {
    this.#canvas = canvas;
    this.#words = words;
    this.#loading.append(this.#bar);

    scope.listen(this.#dismiss, "click", () => this.#error.remove());
    for (const type of ["keydown", "click"]) {
      scope.listen(window, type, () => this.#shown && (this.#shown.isSeen = true), { capture: true });
    }
    this.#error.role = "alert";
    this.#error.append(this.#errorText, this.#dismiss);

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
    const focused = this.#focusedBeforeLoad;
    this.#focusedBeforeLoad = loading ? this.#layers.querySelector(":focus") : null;
    this.#layers.inert = loading;
    this.#bar.ariaLabel = this.#words.loading;
    if (loading) this.ageError(true);
    // An inert element loses the focus, and a menu whose load has failed needs it back.
    else focused?.focus({ preventScroll: true });
  }

  showProgress(fraction: number): void {
    this.#bar.value = fraction;
    if (fraction === 1) this.#loading.remove();
    else if (!this.#loading.isConnected) this.#root.append(this.#loading);
  }

  /** Shows an error, and tells whether it is news: one that comes every tick is shown once. */
  showError(error: unknown, lasting: boolean): boolean {
    const message = messageOf(error);
    const isNews = !this.#error.isConnected || this.#shown?.message !== message;
    this.#shown = { message, lasting, time: performance.now(), isSeen: false };
    if (!isNews) return false;
    this.#errorText.textContent = explainError(error, this.#words);
    this.#dismiss.textContent = this.#words.dismiss;
    this.#root.append(this.#error);
    return true;
  }

  /** Takes away an error that has mended itself, unless another has taken its place. */
  withdrawError(error: unknown): void {
    if (this.#shown?.message === messageOf(error)) this.#error.remove();
  }

  /** Takes away an error that has not come again for a while, and any that the player has moved on from. */
  ageError(isMovingOn = false): void {
    const shown = this.#shown;
    if (!shown || shown.lasting) return;
    const age = performance.now() - shown.time;
    if (age < ERROR_SHOWN_MS && !(isMovingOn && (shown.isSeen || age > ERROR_SEEN_MS))) return;
    this.#shown = undefined;
    this.#error.remove();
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
