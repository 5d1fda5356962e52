import { MOUSE_BUTTONS } from "../toolkit/input/bindings.js";
import type { Device } from "../toolkit/input/input-hub.js";
import { deviceOf, withoutSign } from "./controls.js";
import { html } from "./html.js";
import type { Menu, Page } from "./menu.js";
import { fill } from "./words.js";

const DEVICES = ["keyboard", "gamepad"] as const;

/** Lists each action's controls, and lets the player change them. */
export function controlsPage(menu: Menu): Page {
  const { controls, settings, words } = menu.menus;
  const cells = controls.actions.flatMap((action) => [
    html("span", {}, controls.labelOf(action)),
    ...DEVICES.map((device) => bindingButton(menu, action, device)),
  ]);
  const headings = ["", ...DEVICES.map((device) => words[device])].map((text) => html("small", {}, text));
  const reset = async (): Promise<void> => {
    if (!(await menu.ask(words.askReset))) return;
    settings.resetBindings();
    menu.refresh();
  };
  return {
    className: "guff-controls",
    title: words.controls,
    items: [html("div", { className: "guff-grid guff-bindings" }, ...headings, ...cells)],
    footer: [menu.button(words.reset, reset)],
  };
}

/** A short list of what to press on the device that the player is using, for a page's `note`. */
export function controlsHelp(menu: Menu): HTMLElement {
  const { controls, words } = menu.menus;
  const { device } = menu.input;
  if (device === "touch") return html("span", {}, words.touchHelp);
  const entries = [...new Set([...controls.actions, "lookX", "pause"])].flatMap((action) => {
    const [key] = controls.keysFor(action, device);
    return key ? [html("span", {}, html("kbd", {}, key), ` ${controls.labelOf(action)}`)] : [];
  });
  return html("div", { className: "guff-help" }, ...entries);
}

function bindingButton(menu: Menu, action: string, device: (typeof DEVICES)[number]): HTMLElement {
  const { controls, words } = menu.menus;
  const keys = controls.keysFor(action, device).join(", ") || words.unbound;
  const conflicts = controls.conflictsOf(action, device);
  const warning = conflicts.length > 0 && fill(words.conflict, { actions: conflicts.join(", ") });
  const button = menu.button(keys, () => rebind(menu, action, device));
  if (warning) button.append(html("small", { className: "guff-conflict" }, warning));
  button.ariaLabel = [controls.labelOf(action), words[device], keys, warning].filter(Boolean).join(", ");
  return button;
}

/** Waits for a press. One on another device cancels, so that a gamepad can leave the wait for a key. */
async function rebind(menu: Menu, action: string, device: Device): Promise<void> {
  const { input } = menu;
  const { controls, settings, words } = menu.menus;
  const name = withoutSign(action);
  const before = input.bindings[name];
  const press = (control: string): void => {
    input.set(control, true);
    input.set(control, false);
  };

  const cancel = menu.button(words.cancel, () => press("Escape"));
  const text = device === "gamepad" ? words.pressButton : words.pressKey;
  void menu.dialog(() => ({ className: "guff-question", title: controls.labelOf(action), text, items: [cancel] }));

  // The menu covers the canvas, so the game itself hears nothing of the mouse.
  const waiting = menu.scope.child();
  const target = cancel.closest(".guff-menu")!;
  waiting.listen(target, "mousedown", (event: MouseEvent) => {
    if (event.target === cancel) return;
    event.preventDefault();
    swallowRestOfClick();
    press(input.device === "touch" ? "Escape" : (MOUSE_BUTTONS[event.button] ?? "Escape"));
  });
  waiting.listen(target, "wheel", ({ deltaY }: WheelEvent) => deltaY && press(deltaY < 0 ? "WheelUp" : "WheelDown"));

  menu.isCapturing = true;
  const control = await input.rebind(action);
  menu.isCapturing = false;
  waiting.dispose();
  if (control && deviceOf(control) === device && control !== "GamepadStart") settings.keepBinding(name);
  else input.bind(name, before);
  if (menu.active) menu.back();
}

/** The button that was bound must not go on to open the browser's menu, or to leave the page. */
function swallowRestOfClick(): void {
  const done = new AbortController();
  const { signal } = done;
  for (const type of ["contextmenu", "mouseup"]) addEventListener(type, (event) => event.preventDefault(), { signal });
  // Windows opens the menu just after the button comes up.
  addEventListener("mouseup", () => setTimeout(() => done.abort()), { signal });
}
