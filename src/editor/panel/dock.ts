import type { Scope } from "../../core/scope.js";
import { setStyle } from "../../game/browser/fullscreen.js";

const FIRST_PERCENT = 58;
const LEAST_PERCENT = 15;
const MOST_PERCENT = 90;
const HEIGHT = "--guff-editor-height";

/** Makes room for the editor at the foot of the window, and gives the element to fill. Its top edge can be dragged. */
export function openDock(canvas: HTMLCanvasElement, scope: Scope): HTMLElement {
  // The game's keyboard knows this name, and leaves the keys that are pressed within it alone.
  const dock = document.createElement("guff-editor");
  dock.style.cssText = `all: initial; position: fixed; inset: auto 0 0; z-index: 2147483647; display: grid;
    grid-template: 5px minmax(0, 1fr) / minmax(0, 1fr); height: var(${HEIGHT}); background: #566074`;
  dock.tabIndex = -1;
  const grip = document.createElement("div");
  grip.style.cssText = "all: initial; cursor: ns-resize; touch-action: none";
  const content = document.createElement("div");
  content.style.cssText = "all: initial; position: relative; display: block; height: 100%";
  dock.append(grip, content);

  const { style } = document.documentElement;
  const resize = (percent: number): void =>
    style.setProperty(HEIGHT, `${Math.min(Math.max(percent, LEAST_PERCENT), MOST_PERCENT)}vh`);
  resize(FIRST_PERCENT);
  scope.listen(grip, "pointerdown", ({ pointerId }: PointerEvent) => grip.setPointerCapture(pointerId));
  scope.listen(grip, "pointermove", ({ pointerId, clientY }: PointerEvent) => {
    if (grip.hasPointerCapture(pointerId)) resize(100 * (1 - clientY / window.innerHeight));
  });

  // A canvas that fills the window gives way, so that what the player looks at stays in sight.
  if (canvas.clientHeight >= window.innerHeight - 1) {
    setStyle(canvas, { height: `calc(100vh - var(${HEIGHT}))`, "margin-top": "0" }, scope);
  }
  document.documentElement.append(dock);
  scope.defer(() => {
    dock.remove();
    style.removeProperty(HEIGHT);
  });
  return content;
}
