import type { Input } from "guff";

export const MENU_BINDINGS = {
  menuX: ["GamepadLeftX", "GamepadRight", "-GamepadLeft"],
  menuY: ["GamepadLeftY", "GamepadDown", "-GamepadUp"],
  menuAccept: "GamepadA",
};

const SECONDS_BETWEEN_MOVES = 0.25;
/** A button in line with the direction beats a nearer one that is off to the side. */
const SIDEWAYS_PENALTY = 3;

/** Lets a gamepad move the focus among an element's buttons, and press them. */
export class PadFocus {
  readonly #root: HTMLElement;
  #wait = 0;
  #armed = false;

  constructor(root: HTMLElement) {
    this.#root = root;
  }

  control(input: Input, step: number): void {
    if (input.device !== "gamepad") return;
    const focused = this.#root.querySelector<HTMLElement>("button:focus");
    const direction = (axis: string): number => (input.down(axis) ? Math.sign(input.value(axis)) : 0);
    const [x, y] = [direction("menuX"), direction("menuY")];

    this.#wait = x === 0 && y === 0 ? 0 : this.#wait - step;
    if (!focused || this.#wait < 0 || input.pressed("menuX") || input.pressed("menuY")) {
      (focused ? this.#neighbour(focused, x, y) : this.#buttons()[0])?.focus();
      this.#wait = SECONDS_BETWEEN_MOVES;
    }

    // It acts as the button comes up, or the next state would find it held, and jump.
    if (input.released("menuAccept") && this.#armed) focused?.click();
    this.#armed = input.pressed("menuAccept") || (this.#armed && input.down("menuAccept"));
  }

  #buttons(): HTMLElement[] {
    return [...this.#root.querySelectorAll("button")].filter((button) => button.offsetParent);
  }

  #neighbour(from: HTMLElement, x: number, y: number): HTMLElement | undefined {
    const origin = from.getBoundingClientRect();
    const ahead = this.#buttons().flatMap((button) => {
      const { left, top } = button.getBoundingClientRect();
      const along = (left - origin.left) * x + (top - origin.top) * y;
      const aside = Math.abs((left - origin.left) * y - (top - origin.top) * x);
      return along > 0 ? [{ button, cost: along + aside * SIDEWAYS_PENALTY }] : [];
    });
    return ahead.sort((a, b) => a.cost - b.cost)[0]?.button;
  }
}
