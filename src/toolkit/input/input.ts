import { GuffError } from "../../core/errors.js";
import type { Scope } from "../../core/scope.js";
import { type Binding, formatBinding, replaceBinding } from "./bindings.js";
import type { Channel } from "./channel.js";
import type { Device, InputHub } from "./input-hub.js";

interface Listener {
  readonly active: boolean;
  readonly scope?: Scope;
}

/** This tick's input. A name is an action ("jump") or a control ("KeyW", "MouseLeft", "GamepadA"). */
export class Input {
  readonly #hub: InputHub;
  readonly #listener: Listener;

  /** @internal While `listener` is not active, every control reads as at rest. */
  constructor(hub: InputHub, listener: Listener = { active: true }) {
    this.#hub = hub;
    this.#listener = listener;
  }

  /** The mouse, in CSS pixels from the canvas's top left corner. */
  get mouse(): { readonly x: number; readonly y: number } {
    return this.#hub.mouse;
  }

  /** What the player used last, for showing the right hints. */
  get device(): Device {
    return this.#hub.device;
  }

  /** A copy of every action's controls, in the form that `bind` and the `bindings` option take. */
  get bindings(): Record<string, string[]> {
    return Object.fromEntries([...this.#hub.bindings].map(([action, list]) => [action, list.map(formatBinding)]));
  }

  /** The names of all the actions that are bound, or that a finger or `set` has held. */
  get actions(): string[] {
    return this.#hub.actions;
  }

  /** The part of a gamepad stick's travel that counts as rest. Default: 0.15. */
  get deadZone(): number {
    return this.#hub.deadZone;
  }

  set deadZone(value: number) {
    if (!(Number.isFinite(value) && value >= 0 && value < 1)) {
      throw new GuffError("bad-argument", `deadZone must be at least 0 and under 1, not ${String(value)}.`);
    }
    this.#hub.deadZone = value;
  }

  /** Whether it is held. A tap shorter than a tick is held for one. */
  down(name: string): boolean {
    return this.#read(name)?.down ?? false;
  }

  /** Whether it went down since the last tick. Exactly one tick sees each press. */
  pressed(name: string): boolean {
    return this.#read(name)?.pressed ?? false;
  }

  /** Whether it came up since the last tick. */
  released(name: string): boolean {
    return this.#read(name)?.released ?? false;
  }

  /** From -1 to 1, or for looking, the pixels since the last tick; times its sensitivity. */
  value(name: string): number {
    const channel = this.#read(name);
    return channel ? scale(channel.value, channel) : 0;
  }

  /** Like `value`, but the mouse counts only while a button is held or the pointer is locked. */
  dragged(name: string): number {
    const channel = this.#read(name);
    return channel ? scale(channel.value - channel.hovered, channel) : 0;
  }

  /** Movement that the next tick will see. Add it when drawing, with `onRender`'s alpha, to turn without lag. */
  pending(name: string, alpha = 0): number {
    const channel = this.#read(name);
    return channel ? scale(channel.motion + channel.drift * alpha, channel) : 0;
  }

  /** Holds an action or a control at a value until it is set again, as a test or a bot would. */
  set(name: string, value: number | boolean): void {
    this.#hub.set(name, value);
  }

  /** Replaces an action's controls, for the whole game. */
  bind(action: string, controls: string | readonly string[]): void {
    this.#hub.bind(action, controls);
  }

  /** The factor of an action or a control. */
  sensitivity(name: string): number {
    return this.#hub.channel(name).sensitivity;
  }

  /** Scales an action or a control, for the whole game. A negative factor inverts it. */
  setSensitivity(name: string, factor: number): void {
    this.#hub.setSensitivity(name, factor);
  }

  /** The next control pressed, which the game does not see. Undefined after Escape, a newer call or the state's exit. */
  async nextControl(): Promise<string | undefined> {
    const pressed = await this.#nextPress();
    return pressed && formatBinding(pressed);
  }

  /** Binds the next control pressed in place of those like it, and gives its name. "-moveX" binds the backward one. */
  async rebind(action: string): Promise<string | undefined> {
    const pressed = await this.#nextPress();
    if (!pressed) return undefined;
    const name = action.replace(/^-/, "");
    const added = { control: pressed.control, sign: name === action ? pressed.sign : -pressed.sign };
    this.bind(name, replaceBinding(this.#hub.bindings.get(name) ?? [], added).map(formatBinding));
    return pressed.control;
  }

  #read(name: string): Channel | undefined {
    return this.#listener.active ? this.#hub.read(name) : undefined;
  }

  #nextPress(): Promise<Binding | undefined> {
    const { capture } = this.#hub;
    const listener = this.#listener;
    return new Promise((answer) => {
      if (listener.scope?.disposed) return answer(undefined);
      const request = { answer, listener };
      capture.begin(request);
      listener.scope?.defer(() => capture.cancel(request));
    });
  }
}

/** Adding zero turns the -0 of an inverted action at rest into 0. */
function scale(value: number, { sensitivity }: Channel): number {
  return value * sensitivity + 0;
}
