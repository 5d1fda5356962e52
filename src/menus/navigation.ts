import type { Input } from "../toolkit/input/input.js";
import { focusedIn, isTextField, moveSideways, moveVertically } from "./focus.js";

/** A direction, as right and down. */
type Move = readonly [x: number, y: number];

const ARROWS: Record<string, Move> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** In seconds: how long a held direction waits before it repeats, and then between moves. */
const FIRST_REPEAT = 0.4;
const NEXT_REPEAT = 0.12;
/** A list of choices takes this event, whose `detail` is 1 or -1. */
export const STEP_EVENT = "guff-step";

export interface Navigated {
  readonly root: HTMLElement;
  back(): void;
  /** Gives the focus back to the page, after it has strayed. */
  refocus(): void;
}

/** Works a menu by keys and by gamepad. It reads controls, not actions, so that no rebinding can lock a player out. */
export class Navigation {
  readonly #menu: Navigated;
  #held = "";
  #wait = 0;
  readonly #armed = new Set<string>();

  constructor(menu: Navigated) {
    this.#menu = menu;
  }

  onKey(event: KeyboardEvent): void {
    const { root } = this.#menu;
    const focused = focusedIn(root);
    const { key } = event;
    const isElsewhere = !focused && event.target !== document.body && event.target instanceof HTMLElement;
    if (isElsewhere || event.altKey || event.metaKey || event.ctrlKey || event.isComposing) return;

    if (key === "Escape") {
      // The game would take it for a second press of "pause".
      event.stopPropagation();
      if (!event.repeat) this.#menu.back();
    } else if (key === "Enter" || (key === " " && !isTextField(focused))) {
      // A key that was down as the menu opened, as for a jump, chooses nothing.
      if (event.repeat || !focused) event.preventDefault();
      if (!focused) this.#menu.refocus();
    } else if (key in ARROWS && !movesCaret(focused, ARROWS[key])) {
      event.preventDefault();
      this.#move(ARROWS[key]);
    }
  }

  /** Reads the gamepad, once a tick. */
  poll(input: Input, step: number): void {
    const axis = (stick: string, less: string, more: string): number =>
      input.down(stick) ? Math.sign(input.value(stick)) : Number(input.down(more)) - Number(input.down(less));
    const y = axis("GamepadLeftY", "GamepadUp", "GamepadDown");
    const x = y === 0 ? axis("GamepadLeftX", "GamepadLeft", "GamepadRight") : 0;

    const direction = `${x},${y}`;
    const isNew = direction !== this.#held;
    // A stick that was pushed as the menu opened was walking, and must come to rest first.
    if (this.#held !== "" || (x === 0 && y === 0)) this.#held = direction;
    this.#wait -= step;
    if (this.#held === direction && (x !== 0 || y !== 0) && (isNew || this.#wait <= 0)) {
      this.#wait = isNew ? FIRST_REPEAT : NEXT_REPEAT;
      this.#move([x, y]);
    }

    if (this.#wasTapped(input, "GamepadA")) this.#accept();
    else if (this.#wasTapped(input, "GamepadB")) this.#menu.back();
  }

  /** A button acts as it comes up, or the next state would find it held, and jump. */
  #wasTapped(input: Input, button: string): boolean {
    if (input.pressed(button)) this.#armed.add(button);
    return !input.down(button) && this.#armed.delete(button);
  }

  #accept(): void {
    const focused = focusedIn(this.#menu.root);
    if (!focused) this.#menu.refocus();
    else if (isTextField(focused)) focused.form?.requestSubmit();
    else focused.click();
  }

  #move([x, y]: Move): void {
    const { root } = this.#menu;
    const focused = focusedIn(root);
    if (!focused) this.#menu.refocus();
    else if (y !== 0) moveVertically(root, focused, y);
    else if (focused instanceof HTMLInputElement && focused.type === "range") slide(focused, x);
    else if (focused.matches(".guff-choice")) focused.dispatchEvent(new CustomEvent(STEP_EVENT, { detail: x }));
    else moveSideways(root, focused, x);
  }
}

function slide(slider: HTMLInputElement, way: number): void {
  slider.stepUp(way);
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Left and right belong to a field's text until the caret is at its end. */
function movesCaret(focused: Element | undefined, [x]: Move): boolean {
  if (x === 0 || !isTextField(focused)) return false;
  return x < 0 ? focused.selectionEnd !== 0 : focused.selectionStart !== focused.value.length;
}
