import { checkChoice } from "../core/checks.js";
import { GAMEPAD_AXES, MOUSE_AXES } from "../toolkit/input/bindings.js";
import type { Device } from "../toolkit/input/input-hub.js";
import type { Input } from "../toolkit/input/input.js";
import { spellOut, type Words } from "./words.js";

const MOVES = ["moveY", "-moveY", "-moveX", "moveX"];
/** Players cannot change these, but a new control may clash with them. */
const FIXED = ["lookX", "lookY", "pause"];
/** Only cameras use these. */
const UNLISTED = ["roll", "zoom"];

/** The game's actions and their controls, in the player's words. An action with a leading minus is its backward half. */
export class Controls {
  readonly #input: Input;
  readonly #words: Words;
  readonly #listed: readonly string[] | undefined;
  /** What each key types, where the browser tells. */
  #layout: ReadonlyMap<string, string> | undefined;

  /** @internal */
  constructor(input: Input, words: Words, listed: readonly string[] | undefined) {
    for (const action of listed ?? []) checkChoice(withoutSign(action), input.actions, "An action of the menus");
    this.#input = input;
    this.#words = words;
    this.#listed = listed;
    const { keyboard } = (globalThis.navigator ?? {}) as {
      keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
    };
    keyboard?.getLayoutMap?.().then(
      (layout) => (this.#layout = layout),
      // A frame of another site may not ask, and names its keys as a US keyboard does.
      () => {},
    );
  }

  /** The actions that the player may rebind. */
  get actions(): readonly string[] {
    const skipped = [...MOVES, ...FIXED, ...UNLISTED];
    const bound = Object.keys(this.#input.bindings);
    return this.#listed ?? [...MOVES, ...bound.filter((action) => !skipped.includes(action))];
  }

  labelOf(action: string): string {
    return this.#words.actions[action] ?? spellOut(action);
  }

  /** What to press for an action, such as "E". On a touch screen it is the action's own label. */
  keyFor(action: string, device: Device = this.#input.device): string {
    return device === "touch" ? this.labelOf(action) : (this.keysFor(action, device)[0] ?? this.#words.unbound);
  }

  /** The names of all an action's controls on a device. */
  keysFor(action: string, device: Device): string[] {
    return this.#controlsOf(action, device).map((control) => this.#nameOf(control));
  }

  /** The labels of the other actions that share a control with this one. */
  conflictsOf(action: string, device: Device): string[] {
    const own = this.#controlsOf(action, device);
    const others = [...this.actions, ...FIXED].filter((other) => withoutSign(other) !== withoutSign(action));
    const sharing = others.filter((other) => this.#controlsOf(other, device).some((control) => own.includes(control)));
    return [...new Set(sharing.map((other) => this.labelOf(other)))];
  }

  #controlsOf(action: string, device: Device): string[] {
    return (this.#input.bindings[withoutSign(action)] ?? []).flatMap((binding) => {
      const control = withoutSign(binding);
      const isAxis = GAMEPAD_AXES.includes(control) || MOUSE_AXES.includes(control);
      const goesThisWay = isAxis || binding.startsWith("-") === action.startsWith("-");
      return goesThisWay && deviceOf(control) === device ? [control] : [];
    });
  }

  #nameOf(control: string): string {
    // The row of digits types marks on some layouts, but is known by its digits on all.
    const typed = control.startsWith("Digit") ? undefined : this.#layout?.get(control)?.toUpperCase();
    const printed = control.replace(/^(Key|Digit|Gamepad)/, "").replace(/([a-z])([A-Z\d])/, "$1 $2");
    return this.#words.keys[control] ?? typed ?? printed;
  }
}

export function deviceOf(control: string): Device {
  return control.startsWith("Gamepad") ? "gamepad" : "keyboard";
}

export function withoutSign(name: string): string {
  return name.replace(/^-/, "");
}
