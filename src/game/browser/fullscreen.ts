import type { Scope } from "../../core/scope.js";

const GESTURES = ["click", "touchend", "keydown"];
const FILL_THE_SCREEN = {
  position: "fixed",
  inset: "0",
  width: "100%",
  height: "100%",
  "max-width": "none",
  "max-height": "none",
  margin: "0",
  border: "0",
};

/** Fills the screen at the first gesture that the browser accepts. A player who leaves is not sent back. */
export function enterFullscreenOnGesture(canvas: HTMLCanvasElement, scope: Scope): void {
  if (!document.fullscreenEnabled) return;
  // The canvas alone would hide the HTML that lies over it.
  const page = document.documentElement;
  const waiting = scope.child();
  let filling: Scope | undefined;

  // A refusal means that this was no gesture to the browser, as with Escape. The next may be.
  const request = (): void => void page.requestFullscreen().catch(() => {});
  for (const gesture of GESTURES) waiting.listen(window, gesture, request);

  scope.listen(document, "fullscreenchange", () => {
    filling?.dispose();
    filling = undefined;
    if (document.fullscreenElement !== page) return;
    waiting.dispose();
    filling = scope.child();
    setStyle(canvas, FILL_THE_SCREEN, filling);
  });
  scope.defer(() => {
    if (document.fullscreenElement === page) document.exitFullscreen().catch(() => {});
  });
}

/** Sets an element's style for as long as the scope lives. */
export function setStyle({ style }: HTMLElement, properties: Record<string, string>, scope: Scope): void {
  const before = style.cssText;
  for (const [name, value] of Object.entries(properties)) style.setProperty(name, value);
  scope.defer(() => (style.cssText = before));
}
