import { type Binding, CONTROLS } from "./bindings.js";
import { isDown } from "./channel.js";

type Answer = (pressed: Binding | undefined) => void;

interface Request {
  readonly answer: Answer;
  readonly listener: { readonly active: boolean };
}

/** Waits for the player to press a control, and keeps that press from the game. */
export class Capture {
  #request: Request | undefined;
  /** Captured controls that have not come up yet. */
  readonly #held = new Set<string>();

  /** A state that is covered or gone takes no press from the one that is active. */
  get waiting(): boolean {
    return this.#request?.listener.active ?? false;
  }

  holds(control: string): boolean {
    return this.#held.has(control);
  }

  /** Ends any earlier wait. */
  begin(request: Request): void {
    this.#finish(undefined);
    this.#request = request;
  }

  cancel(request: Request): void {
    if (this.#request === request) this.#finish(undefined);
  }

  /** Hears of a control's change, and tells whether the game must not. */
  takes(control: string, from: number, to: number): boolean {
    if (!isDown(to)) this.#held.delete(control);
    else if (this.waiting && !isDown(from) && !this.holds(control) && CONTROLS.has(control)) {
      this.#held.add(control);
      this.#finish(control === "Escape" ? undefined : { control, sign: Math.sign(to) });
    }
    return this.holds(control);
  }

  #finish(pressed: Binding | undefined): void {
    const request = this.#request;
    this.#request = undefined;
    request?.answer(pressed);
  }
}
