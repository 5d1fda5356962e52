import type { InputHub } from "./input-hub.js";

/** This tick's input. A name is an action ("jump") or a control ("KeyW", "MouseLeft"). */
export class Input {
  readonly #hub: InputHub;
  readonly #listener: { readonly active: boolean };

  /** While `listener` is not active, every control reads as at rest. */
  constructor(hub: InputHub, listener: { readonly active: boolean } = { active: true }) {
    this.#hub = hub;
    this.#listener = listener;
  }

  /** The mouse, in CSS pixels from the canvas's top left corner. */
  get mouse(): { readonly x: number; readonly y: number } {
    return this.#hub.mouse;
  }

  /** Whether it is held. A tap shorter than a tick is held for one. */
  down(name: string): boolean {
    return this.#listener.active && this.#hub.channel(name).down;
  }

  /** Whether it went down since the last tick. Exactly one tick sees each press. */
  pressed(name: string): boolean {
    return this.#listener.active && this.#hub.channel(name).pressed;
  }

  /** Whether it came up since the last tick. */
  released(name: string): boolean {
    return this.#listener.active && this.#hub.channel(name).released;
  }

  /** From -1 to 1 for keys and buttons; for the mouse, the pixels moved since the last tick. */
  value(name: string): number {
    return this.#listener.active ? this.#hub.channel(name).value : 0;
  }

  /** Mouse movement that the next tick will see. Add it when drawing, and the view turns without lag. */
  pending(name: string): number {
    return this.#listener.active ? this.#hub.channel(name).motion : 0;
  }

  /** Holds an action or a control at a value until it is set again, as a test or a bot would. */
  set(name: string, value: number | boolean): void {
    this.#hub.set(name, value);
  }

  /** Replaces an action's controls, for the whole game. */
  bind(action: string, controls: string | readonly string[]): void {
    this.#hub.bind(action, controls);
  }
}
