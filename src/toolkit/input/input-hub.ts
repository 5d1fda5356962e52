// Input. Devices (keyboard, mouse, gamepad, touch) report controls, such as "KeyW", to the hub at any time. Bindings
// map controls to actions, such as "jump". A `Channel` gathers what happened to one control or action, and each tick
// begins with a snapshot of them all. States read that snapshot through `Input`, so input never changes within a tick.
import { Emitter } from "../../core/emitter.js";
import { GuffError, type Warning } from "../../core/errors.js";
import { closestName, describeChoices } from "../../core/suggest.js";
import { type Binding, CONTROLS, DEFAULT_BINDINGS, MOUSE_AXES, parseBinding } from "./bindings.js";
import { Capture } from "./capture.js";
import { Channel } from "./channel.js";

/** "keyboard" includes the mouse. */
export type Device = "keyboard" | "gamepad" | "touch";

/** The mouse movement that a second of a fully tilted stick, or of a held key, is worth. */
const PIXELS_PER_SECOND = 1000;

/** Where devices report, and where each tick's snapshot is taken. It knows no device, so it also runs headless. */
export class InputHub {
  /** The mouse as of this tick, in CSS pixels from the canvas's top left corner. */
  readonly mouse = { x: 0, y: 0 };
  readonly liveMouse = { x: 0, y: 0 };
  readonly capture = new Capture();
  /** Devices that send no events, and are asked before each tick. */
  readonly polling = new Emitter();
  device: Device = "keyboard";
  deadZone = 0.15;
  warn: ((warning: Warning) => void) | undefined;

  readonly #channels = new Map<string, Channel>();
  readonly #bindings = new Map<string, readonly Binding[]>();
  /** The actions that are measured in pixels of mouse movement. */
  readonly #inPixels = new Set<string>();
  /** Values given by `set`, which add to what the controls say. */
  readonly #played = new Map<string, number>();
  /** What fingers hold. They name actions, not controls, so that rebinding keys never takes them away. */
  readonly #touched = new Map<string, number>();

  constructor() {
    for (const [action, controls] of Object.entries(DEFAULT_BINDINGS)) this.bind(action, controls);
  }

  get bindings(): ReadonlyMap<string, readonly Binding[]> {
    return this.#bindings;
  }

  get actions(): string[] {
    const names = new Set([...this.#bindings.keys(), ...this.#touched.keys(), ...this.#played.keys()]);
    return [...names].filter((name) => !CONTROLS.has(name));
  }

  channel(name: string): Channel {
    let channel = this.#channels.get(name);
    if (!channel) this.#channels.set(name, (channel = new Channel()));
    return channel;
  }

  /** The channel that the game asks about. */
  read(name: string): Channel {
    const channel = this.channel(name);
    if (!channel.read) {
      channel.read = true;
      this.#warnIfUnknown(name);
    }
    return channel;
  }

  /** Replaces an action's controls. */
  bind(action: string, controls: string | readonly string[]): void {
    const bindings = parseBinding(action, controls);
    this.#bindings.set(action, bindings);
    const followsMouse = bindings.some(({ control }) => MOUSE_AXES.includes(control));
    if (followsMouse || action === "lookX" || action === "lookY") this.#inPixels.add(action);
    else this.#inPixels.delete(action);
    this.channel(action).drift = 0;
    this.#recompute(action);
  }

  setSensitivity(name: string, factor: number): void {
    if (!Number.isFinite(factor)) {
      throw new GuffError("bad-argument", `The sensitivity of "${name}" must be a number, not ${String(factor)}.`);
    }
    this.channel(name).sensitivity = factor;
    for (const { action } of this.#usesOf(name)) this.#recompute(action);
  }

  isBound(control: string): boolean {
    return this.#usesOf(control).length > 0;
  }

  /** Whether the game has asked about a control, or about an action that is bound to it. */
  isRead(control: string): boolean {
    return this.channel(control).read || this.#usesOf(control).some(({ action }) => this.channel(action).read);
  }

  /** Holds an action or a control at a value, until it is set again. */
  set(name: string, value: number | boolean): void {
    if (typeof value !== "boolean" && !Number.isFinite(value)) {
      throw new GuffError(
        "bad-argument",
        `The value of "${name}" must be a number or a boolean, not ${String(value)}.`,
      );
    }
    const captured = this.capture.takes(name, this.channel(name).held, Number(value));
    this.#played.set(name, captured ? 0 : Number(value));
    this.#recompute(name);
    for (const { action } of this.#usesOf(name)) this.#recompute(action);
  }

  /** Holds an action as one more of its controls would. */
  touch(action: string, value: number): void {
    this.#touched.set(action, value);
    this.#recompute(action);
  }

  /** Presses an action or a control for one tick. */
  tap(name: string): void {
    if (this.capture.takes(name, 0, 1)) return this.set(name, 0);
    this.channel(name).unseenPress = 1;
    for (const { action, sign } of this.#usesOf(name)) this.channel(action).unseenPress = sign;
  }

  /** Adds relative movement to a control or an action. */
  move(name: string, amount: number, hovering = false): void {
    const add = (channel: Channel, motion: number): void => {
      channel.motion += motion;
      if (hovering) channel.hoverMotion += motion;
    };
    const source = this.channel(name);
    add(source, amount);
    for (const { action, sign } of this.#usesOf(name)) add(this.channel(action), sign * amount * source.sensitivity);
  }

  /** Keeps a press from the next tick, because its event has already had its effect. */
  consumePress(control: string): void {
    this.channel(control).unseenPress = 0;
    for (const { action } of this.#usesOf(control)) this.channel(action).unseenPress = 0;
  }

  /** Forgets the movement that no tick has seen. */
  discardMotion(): void {
    for (const channel of this.#channels.values()) channel.discardMotion();
  }

  /** Asks the devices, and turns `step` seconds of a tilted stick into movement. */
  poll(step: number): void {
    this.polling.emit();
    for (const action of this.#inPixels) {
      const channel = this.channel(action);
      channel.drift = this.#tilt(action) * PIXELS_PER_SECOND * step;
      channel.motion += channel.drift;
    }
  }

  takeSnapshot(): void {
    for (const channel of this.#channels.values()) channel.takeSnapshot();
    this.mouse.x = this.liveMouse.x;
    this.mouse.y = this.liveMouse.y;
  }

  #recompute(name: string): void {
    const level = this.#inPixels.has(name) ? 0 : Math.max(-1, Math.min(1, this.#tilt(name)));
    this.channel(name).hold(level + (this.#played.get(name) ?? 0));
  }

  #tilt(action: string): number {
    let sum = this.#touched.get(action) ?? 0;
    for (const { control, sign } of this.#bindings.get(action) ?? []) {
      const { held, sensitivity } = this.channel(control);
      sum += sign * held * sensitivity;
    }
    return sum;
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

  #warnIfUnknown(name: string): void {
    if (CONTROLS.has(name) || this.#bindings.has(name) || this.#played.has(name) || this.#touched.has(name)) return;
    const actions = new Set([...this.#bindings.keys(), ...this.#touched.keys()]);
    const control = closestName(name, actions) ? undefined : closestName(name, CONTROLS);
    const hint = control ? `Did you mean "${control}"?` : describeChoices(name, actions);
    this.warn?.({ code: "unknown-action", message: `Nothing is bound to the action "${name}". ${hint}` });
  }
}
