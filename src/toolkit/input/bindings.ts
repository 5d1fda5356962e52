import { GuffError } from "../../core/errors.js";
import { closestName } from "../../core/suggest.js";

/** The controls of each action. A leading minus makes a control count backwards: `moveX: ["KeyD", "-KeyA"]`. */
export type Bindings = Readonly<Record<string, string | readonly string[]>>;

export interface Binding {
  readonly control: string;
  readonly sign: number;
}

export const DEFAULT_BINDINGS: Bindings = {
  moveX: ["KeyD", "-KeyA", "ArrowRight", "-ArrowLeft", "GamepadLeftX", "GamepadRight", "-GamepadLeft"],
  moveY: ["KeyW", "-KeyS", "ArrowUp", "-ArrowDown", "-GamepadLeftY", "GamepadUp", "-GamepadDown"],
  lookX: ["MouseX", "GamepadRightX"],
  lookY: ["-MouseY", "-GamepadRightY"],
  roll: ["KeyE", "-KeyQ", "GamepadRB", "-GamepadLB"],
  zoom: ["WheelUp", "-WheelDown"],
  jump: ["Space", "GamepadA"],
  crouch: ["KeyC", "GamepadB"],
  sprint: ["ShiftLeft", "GamepadLS"],
  use: ["KeyE", "GamepadX"],
  fire: ["MouseLeft", "GamepadRT"],
  pause: ["Escape", "GamepadStart"],
};

/** In the order of `MouseEvent.button`. */
export const MOUSE_BUTTONS = ["MouseLeft", "MouseMiddle", "MouseRight", "MouseBack", "MouseForward"];

const numbered = (prefix: string, first: number, last: number): string[] =>
  Array.from({ length: last - first + 1 }, (_, index) => prefix + (first + index));
const prefixed = (prefix: string, names: string): string[] => names.split(" ").map((name) => prefix + name);

/** Both in the order of the standard mapping. */
export const GAMEPAD_BUTTONS = prefixed("Gamepad", "A B X Y LB RB LT RT Back Start LS RS Up Down Left Right Home");
export const GAMEPAD_AXES = prefixed("Gamepad", "LeftX LeftY RightX RightY");
export const MOUSE_AXES = ["MouseX", "MouseY"];

export const CONTROLS: ReadonlySet<string> = new Set([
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
  ...MOUSE_AXES,
  ...prefixed("Wheel", "Up Down"),
  ...GAMEPAD_BUTTONS,
  ...GAMEPAD_AXES,
]);

export function parseBinding(action: string, controls: string | readonly string[]): Binding[] {
  return [controls].flat().map((text) => {
    const control = String(text).replace(/^-/, "");
    if (!CONTROLS.has(control)) throw unknownControl(action, control);
    return { control, sign: control === text ? 1 : -1 };
  });
}

export function formatBinding({ control, sign }: Binding): string {
  return sign < 0 ? `-${control}` : control;
}

/** Puts a binding in place of those like it: on the same device, and either both sticks or both buttons of one sign. */
export function replaceBinding(bindings: readonly Binding[], added: Binding): Binding[] {
  const others = bindings.filter((old) => old.control !== added.control && roleOf(old) !== roleOf(added));
  return [added, ...others];
}

function roleOf({ control, sign }: Binding): string {
  if (MOUSE_AXES.includes(control)) return "mouse";
  if (GAMEPAD_AXES.includes(control)) return "stick";
  return `${GAMEPAD_BUTTONS.includes(control) ? "button" : "key"} ${sign}`;
}

function unknownControl(action: string, control: string): GuffError {
  const guesses = ["Key", "Digit", "Arrow", "Gamepad"].map((prefix) => prefix + control).concat(`${control}Left`);
  const exact = [...CONTROLS].find((name) => guesses.some((guess) => guess.toLowerCase() === name.toLowerCase()));
  const nearest = exact ?? closestName(control, CONTROLS);
  const hint = nearest ? `Did you mean "${nearest}"?` : `Keys go by their code, such as "KeyW" or "Space".`;
  return new GuffError("unknown-control", `"${action}" is bound to "${control}", which is not a control. ${hint}`);
}
