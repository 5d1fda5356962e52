import type { Scope } from "../../core/scope.js";
import { MOUSE_BUTTONS } from "./bindings.js";
import type { InputHub } from "./input-hub.js";
import type { PointerLock } from "./pointer-lock.js";
import { SpikeFilter } from "./spike-filter.js";

export interface MouseOptions {
  hub: InputHub;
  scope: Scope;
  canvas: HTMLCanvasElement;
  lock: PointerLock;
  onButton: (down: boolean, event: { code: string; x: number; y: number }) => void;
  onMove: (event: { x: number; y: number; deltaX: number; deltaY: number }) => void;
  onWheel: (control: string) => void;
}

/** A browser scrolls with the first as it goes down, and leaves the page as one of the others comes up. */
const BROWSERS_BUTTONS = new Set(["MouseMiddle", "MouseBack", "MouseForward"]);

/** Feeds the mouse to the hub. A press must begin on the canvas; a drag may leave it. */
export function listenToMouse({ hub, scope, canvas, lock, onButton, onMove, onWheel }: MouseOptions): void {
  const held = new Set<string>();
  const spikes = new SpikeFilter();
  const position = hub.liveMouse;

  const locate = (event: MouseEvent): void => {
    if (lock.locked) return;
    const { left, top } = canvas.getBoundingClientRect();
    position.x = event.clientX - left;
    position.y = event.clientY - top;
  };
  const release = (code: string): void => {
    if (!held.delete(code)) return;
    const wasCaptured = hub.capture.holds(code);
    hub.set(code, 0);
    if (!wasCaptured) onButton(false, { code, ...position });
  };
  const keepFromBrowser = (event: MouseEvent): void => {
    const code = MOUSE_BUTTONS[event.button];
    if (!BROWSERS_BUTTONS.has(code)) return;
    const isBeingBound = hub.capture.waiting || hub.capture.holds(code);
    if (lock.locked || hub.isBound(code) || hub.isRead(code) || isBeingBound) event.preventDefault();
  };

  scope.listen(canvas, "mousedown", (event: MouseEvent) => {
    const code = MOUSE_BUTTONS[event.button];
    keepFromBrowser(event);
    // The click that takes the pointer should not also fire a shot.
    if (lock.retry() || code === undefined) return;
    locate(event);
    held.add(code);
    hub.set(code, 1);
    if (!hub.capture.holds(code)) onButton(true, { code, ...position });
  });

  scope.listen(window, "mouseup", (event: MouseEvent) => {
    const code = MOUSE_BUTTONS[event.button];
    if (held.has(code) || event.composedPath().includes(canvas)) keepFromBrowser(event);
    locate(event);
    release(code);
  });

  scope.listen(window, "mousemove", (event: MouseEvent) => {
    if (event.target !== canvas && held.size === 0) return;
    locate(event);
    const reported = { x: event.movementX, y: event.movementY };
    const { x, y } = lock.locked ? spikes.filter(reported, event.timeStamp) : reported;
    // While the lock is awaited, the pointer is on its way to a click and should not turn the view.
    if (!lock.awaited) {
      const hovering = held.size === 0 && !lock.locked;
      hub.move("MouseX", x, hovering);
      hub.move("MouseY", y, hovering);
    }
    onMove({ ...position, deltaX: x, deltaY: y });
  });

  const turnWheel = (event: WheelEvent): void => {
    if (event.deltaY === 0) return;
    const control = event.deltaY < 0 ? "WheelUp" : "WheelDown";
    // The page keeps its scrolling unless the game has a use for the wheel.
    if (hub.isRead(control)) event.preventDefault();
    hub.tap(control);
    onWheel(control);
  };
  scope.listen(canvas, "wheel", turnWheel, { passive: false });
  scope.listen(canvas, "contextmenu", (event) => event.preventDefault());
  scope.listen(window, "blur", () => held.forEach(release));
}
