import { listenToKeyboard } from "../../toolkit/input/keyboard.js";
import { listenToMouse } from "../../toolkit/input/mouse.js";
import { PointerLock } from "../../toolkit/input/pointer-lock.js";
import { TouchScreen } from "../../toolkit/input/touch.js";
import type { Runtime } from "../runtime.js";
import { touchLayerOf } from "./html-layers.js";

/** Connects the keyboard, the mouse, fingers and the window's focus to a game's input and its states' events. */
export function connectDevices(runtime: Runtime, canvas: HTMLCanvasElement, onLockLost: () => void): PointerLock {
  const { hub, machine, scope } = runtime;
  const lock = new PointerLock({ canvas, scope, onLost: onLockLost });

  /** A press whose event changed the state is spent: the Escape that closes a menu must not also reopen it. */
  const sendPress = (code: string, send: () => void): void => {
    if (!machine.busy) send();
    if (machine.busy) hub.consumePress(code);
  };

  listenToKeyboard({
    hub,
    scope,
    onKey(down, event) {
      if (down) sendPress(event.code, () => machine.send("onKeyDown", event));
      else machine.send("onKeyUp", event);
    },
  });

  listenToMouse({
    hub,
    scope,
    canvas,
    lock,
    onButton(down, event) {
      if (down) sendPress(event.code, () => machine.send("onMouseDown", event));
      else machine.send("onMouseUp", event);
    },
    onMove: (event) => machine.send("onMouseMove", event),
    onWheel(control) {
      if (machine.busy) hub.consumePress(control);
    },
  });

  const touch = new TouchScreen({ hub, scope, canvas, findLayer: () => touchLayerOf(canvas) });
  hub.polling.on(() => {
    touch.show(machine.nodes.findLast((node) => node.active && node.state.touchControls)?.state.touchControls);
  });

  listenToFocus(runtime, canvas);
  return lock;
}

function listenToFocus({ loop, machine, scope }: Runtime, canvas: HTMLCanvasElement): void {
  let active = !document.hidden;
  const setActive = (value: boolean): void => {
    if (value === active) return;
    active = value;
    machine.send(active ? "onActivate" : "onDeactivate");
  };

  scope.listen(window, "focus", () => setActive(true));
  scope.listen(window, "blur", () => setActive(false));
  // A game that pauses when the player looks away shows its menu, from which they can still save.
  scope.listen(canvas, "webglcontextlost", () => setActive(false));
  scope.listen(canvas, "webglcontextrestored", () => setActive(document.hasFocus()));
  scope.listen(document, "visibilitychange", () => {
    loop.skipAhead();
    setActive(!document.hidden);
  });
}
