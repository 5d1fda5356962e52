import { GuffError } from "../../core/errors.js";
import { closestName } from "../../core/suggest.js";

/** The controls of each action. A leading minus makes a control count backwards: `moveX: ["KeyD", "-KeyA"]`. */
export type Bindings = Readonly<Record<string, string | readonly string[]>>;

export interface Binding {
  readonly control: string;
  readonly sign: number;
}

export const DEFAULT_BINDINGS: Bindings = {
  moveX: ["KeyD", "-KeyA", "ArrowRight", "-ArrowLeft"],
  moveY: ["KeyW", "-KeyS", "ArrowUp", "-ArrowDown"],
  lookX: "MouseX",
  lookY: "-MouseY",
  jump: "Space",
  crouch: "KeyC",
  use: "KeyE",
  fire: "MouseLeft",
  pause: "Escape",
};

/** In the order of `MouseEvent.button`. */
export const MOUSE_BUTTONS = ["MouseLeft", "MouseMiddle", "MouseRight", "MouseBack", "MouseForward"];

const numbered = (prefix: string, first: number, last: number): string[] =>
  Array.from({ length: last - first + 1 }, (_, index) => prefix + (first + index));
const prefixed = (prefix: string, names: string): string[] => names.split(" ").map((name) => prefix + name);

const CONTROLS: ReadonlySet<string> = new Set([
  ...prefixed("Key", "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z"),
  ...numbered("Digit", 0, 9),
  ...numbered("F", 1, 24),
  ...numbered("Numpad", 0, 9),
  ...prefixed("Numpad", "Add Subtract Multiply Divide Decimal Enter Equal Comma"),
  ...prefixed("Arrow", "Up Down Left Right"),
  ...["Shift", "Control", "Alt", "Meta", "Bracket"].flatMap((key) => prefixed(key, "Left Right")),
  ...prefixed("Intl", "Backslash Ro Yen"),
  ...prefixed("", "Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown"),
  ...prefixed("", "CapsLock NumLock ScrollLock Pause PrintScreen ContextMenu"),
  ...prefixed("", "Backquote Minus Equal Backslash Semicolon Quote Comma Period Slash"),
  ...MOUSE_BUTTONS,
  ...prefixed("", "MouseX MouseY WheelUp WheelDown"),
]);

export function parseBinding(action: string, controls: string | readonly string[]): Binding[] {
  return [controls].flat().map((text) => {
    const control = String(text).replace(/^-/, "");
    if (!CONTROLS.has(control)) throw unknownControl(action, control);
    return { control, sign: control === text ? 1 : -1 };
  });
}

function unknownControl(action: string, control: string): GuffError {
  const guesses = ["Key", "Digit", "Arrow"].map((prefix) => prefix + control).concat(`${control}Left`);
  const exact = [...CONTROLS].find((name) => guesses.some((guess) => guess.toLowerCase() === name.toLowerCase()));
  const nearest = exact ?? closestName(control, CONTROLS);
  const hint = nearest ? `Did you mean "${nearest}"?` : `Keys go by their code, such as "KeyW" or "Space".`;
  return new GuffError("unknown-control", `"${action}" is bound to "${control}", which is not a control. ${hint}`);
}
