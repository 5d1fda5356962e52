import type { Scope } from "../../core/scope.js";
import { deadZoneFactor } from "./gamepad.js";
import type { InputHub } from "./input-hub.js";

/** How far the thumb goes for a full tilt, in CSS pixels. */
const STICK_TRAVEL = 48;
/** A resting thumb trembles by a few pixels. */
const STICK_DEAD_ZONE = 0.1;
/** A pinch that grows by this factor is one notch of the wheel. */
const PINCH_PER_NOTCH = 1.1;

/** What a state shows on a touch screen. */
export interface TouchControls {
  /** A stick under the left thumb, for "moveX" and "moveY", or for the two actions named. */
  readonly stick?: boolean | { readonly x: string; readonly y: string };
  /** Dragging elsewhere is "lookX" and "lookY", and pinching is "zoom". A number is a factor for the drag. */
  readonly look?: boolean | number;
  /** Labels by action. The first is nearest the right thumb; "pause" goes in the top corner. */
  readonly buttons?: Readonly<Record<string, string>>;
}

interface Mount {
  controls: TouchControls;
  hub: InputHub;
  canvas: HTMLCanvasElement;
  layer: Element;
  /** Its end takes the controls away, and lets go of all that they held. */
  scope: Scope;
}

interface Point {
  readonly x: number;
  readonly y: number;
}

/** What one finger does, from where it lands until it lifts. */
interface Gesture {
  move?(to: Point): void;
  end(): void;
}

/** Takes up a finger, or leaves it. */
type Control = (at: Point) => Gesture | undefined;

export function mountTouchControls(mount: Mount): void {
  const { controls, canvas, layer, scope } = mount;
  const root = addElement(layer, "guff-touch");
  scope.defer(() => root.remove());
  scope.listen(root, "contextmenu", (event) => event.preventDefault());
  const attach = followFingers(scope);

  const buttons = addElement(root, "guff-touch-buttons");
  for (const [action, label] of Object.entries(controls.buttons ?? {})) {
    const element = addElement(action === "pause" ? root : buttons, "guff-touch-button");
    Object.assign(element, { textContent: label, role: "button", ariaLabel: action });
    attach(element, button(mount, element, action));
  }

  if (!controls.stick && !controls.look) return;
  const grabStick = controls.stick ? stick(mount, addElement(root, "guff-stick")) : undefined;
  const startLook = controls.look ? look(mount) : undefined;
  attach(canvas, (at) => grabStick?.(at) ?? startLook?.(at));
  const { touchAction } = canvas.style;
  canvas.style.touchAction = "none";
  scope.defer(() => void (canvas.style.touchAction = touchAction));
}

/** Gives the function that hands an element's fingers to a control. */
function followFingers(scope: Scope): (element: HTMLElement, control: Control) => void {
  const gestures = new Map<number, Gesture>();
  const end = (finger: number): void => {
    gestures.get(finger)?.end();
    gestures.delete(finger);
  };
  const endAll = (): void => gestures.forEach((_, finger) => end(finger));

  scope.listen(window, "pointermove", (event: PointerEvent) => gestures.get(event.pointerId)?.move?.(pointOf(event)));
  scope.listen(window, "pointerup", (event: PointerEvent) => end(event.pointerId));
  scope.listen(window, "pointercancel", (event: PointerEvent) => end(event.pointerId));
  scope.listen(window, "blur", endAll);
  scope.defer(endAll);

  return (element, control) => {
    scope.listen(element, "pointerdown", (event: PointerEvent) => {
      const gesture = event.pointerType === "touch" ? control(pointOf(event)) : undefined;
      if (!gesture) return;
      gestures.set(event.pointerId, gesture);
      // Otherwise a tap is also a click of the mouse, which fires.
      event.preventDefault();
    });
  };
}

function button({ hub }: Mount, element: HTMLElement, action: string): Control {
  let fingers = 0;
  const count = (change: number): void => {
    fingers += change;
    hub.touch(action, Math.sign(fingers));
    element.classList.toggle("guff-held", fingers > 0);
  };
  return () => {
    count(1);
    return { end: () => count(-1) };
  };
}

/** It comes to a thumb that lands anywhere in the left half, because the player is not looking at it. */
function stick({ controls, hub, canvas }: Mount, base: HTMLElement): Control {
  const { x: actionX, y: actionY } = typeof controls.stick === "object" ? controls.stick : { x: "moveX", y: "moveY" };
  const knob = base.appendChild(document.createElement("i"));
  let held = false;

  const tilt = (right: number, down: number): void => {
    const length = Math.hypot(right, down) / STICK_TRAVEL;
    const factor = deadZoneFactor(length, STICK_DEAD_ZONE) / STICK_TRAVEL;
    hub.touch(actionX, right * factor);
    hub.touch(actionY, -down * factor);
    const excess = Math.max(1, length);
    knob.style.translate = `${right / excess}px ${down / excess}px`;
  };

  return (origin) => {
    if (held || origin.x > centreOf(canvas).x) return undefined;
    held = true;
    const home = centreOf(base);
    base.style.translate = `${origin.x - home.x}px ${origin.y - home.y}px`;
    return {
      move: ({ x, y }) => tilt(x - origin.x, y - origin.y),
      end() {
        held = false;
        base.style.translate = "";
        tilt(0, 0);
      },
    };
  };
}

function look({ controls, hub }: Mount): Control {
  const factor = Number(controls.look);
  const fingers = new Set<{ at: Point }>();

  return (at) => {
    const finger = { at };
    fingers.add(finger);
    return {
      move(to) {
        const other = [...fingers].find((candidate) => candidate !== finger);
        if (other) {
          const growth = gap(to, other.at) / gap(finger.at, other.at);
          hub.move("zoom", Math.log(growth) / Math.log(PINCH_PER_NOTCH));
        }
        // Several fingers move the view as their midpoint does.
        hub.move("lookX", ((to.x - finger.at.x) * factor) / fingers.size);
        hub.move("lookY", ((finger.at.y - to.y) * factor) / fingers.size);
        finger.at = to;
      },
      end: () => void fingers.delete(finger),
    };
  };
}

/** At least a pixel, so that it can be divided by. */
function gap(from: Point, to: Point): number {
  return Math.max(1, Math.hypot(to.x - from.x, to.y - from.y));
}

function pointOf({ clientX, clientY }: PointerEvent): Point {
  return { x: clientX, y: clientY };
}

function centreOf(element: Element): Point {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

function addElement(parent: Element, className: string): HTMLElement {
  return parent.appendChild(Object.assign(document.createElement("div"), { className }));
}
