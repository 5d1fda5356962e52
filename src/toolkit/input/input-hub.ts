import { GuffError } from "../../core/errors.js";
import { type Binding, DEFAULT_BINDINGS, parseBinding } from "./bindings.js";
import { Channel } from "./channel.js";

/** Where devices report, and where each tick's snapshot is taken. It knows no device, so it also runs headless. */
export class InputHub {
  /** The mouse as of this tick, in CSS pixels from the canvas's top left corner. */
  readonly mouse = { x: 0, y: 0 };
  readonly liveMouse = { x: 0, y: 0 };

  readonly #channels = new Map<string, Channel>();
  readonly #bindings = new Map<string, Binding[]>();
  /** Values given by `set`, which add to what the controls say. */
  readonly #played = new Map<string, number>();

  constructor() {
    for (const [action, controls] of Object.entries(DEFAULT_BINDINGS)) this.bind(action, controls);
  }

  channel(name: string): Channel {
    let channel = this.#channels.get(name);
    if (!channel) this.#channels.set(name, (channel = new Channel()));
    return channel;
  }

  /** Replaces an action's controls. */
  bind(action: string, controls: string | readonly string[]): void {
    this.#bindings.set(action, parseBinding(action, controls));
    this.#recompute(action);
  }

  isBound(control: string): boolean {
    return this.#usesOf(control).length > 0;
  }

  /** Holds an action or a control at a value, until it is set again. */
  set(name: string, value: number | boolean): void {
    if (typeof value !== "boolean" && !Number.isFinite(value)) {
      throw new GuffError(
        "bad-argument",
        `The value of "${name}" must be a number or a boolean, not ${String(value)}.`,
      );
    }
    this.#played.set(name, Number(value));
    this.#recompute(name);
    for (const { action } of this.#usesOf(name)) this.#recompute(action);
  }

  /** Presses an action or a control for one tick. */
  tap(name: string): void {
    this.channel(name).unseenPress = 1;
    for (const { action, sign } of this.#usesOf(name)) this.channel(action).unseenPress = sign;
  }

  /** Adds relative movement to a control. */
  move(control: string, amount: number): void {
    this.channel(control).motion += amount;
    for (const { action, sign } of this.#usesOf(control)) this.channel(action).motion += sign * amount;
  }

  /** Keeps a press from the next tick, because its event has already had its effect. */
  consumePress(control: string): void {
    this.channel(control).unseenPress = 0;
    for (const { action } of this.#usesOf(control)) this.channel(action).unseenPress = 0;
  }

  /** Forgets the movement that no tick has seen. */
  discardMotion(): void {
    for (const channel of this.#channels.values()) channel.motion = 0;
  }

  takeSnapshot(): void {
    for (const channel of this.#channels.values()) channel.takeSnapshot();
    this.mouse.x = this.liveMouse.x;
    this.mouse.y = this.liveMouse.y;
  }

  #recompute(name: string): void {
    let sum = 0;
    for (const { control, sign } of this.#bindings.get(name) ?? []) sum += sign * this.channel(control).held;
    this.channel(name).hold(Math.max(-1, Math.min(1, sum)) + (this.#played.get(name) ?? 0));
  }

  #usesOf(control: string): { action: string; sign: number }[] {
    const uses = [];
    for (const [action, bindings] of this.#bindings) {
      for (const binding of bindings) {
        if (binding.control === control) uses.push({ action, sign: binding.sign });
      }
    }
    return uses;
  }
}
