import type { Scope } from "../../core/scope.js";
import type { InputHub } from "./input-hub.js";

export interface KeyboardOptions {
  hub: InputHub;
  scope: Scope;
  onKey: (down: boolean, event: { code: string; key: string }) => void;
}

const TEXT_FIELDS = "input, textarea, select, [contenteditable]:not([contenteditable=false])";
const KEYS_THAT_CLICK = new Set(["Space", "Enter", "NumpadEnter"]);

/** Feeds the page's keys to the hub, by physical code. */
export function listenToKeyboard({ hub, scope, onKey }: KeyboardOptions): void {
  /** What each held key types, by its code. */
  const held = new Map<string, string>();

  const release = (code: string): void => {
    const key = held.get(code);
    if (key === undefined) return;
    held.delete(code);
    const wasCaptured = hub.capture.holds(code);
    hub.set(code, 0);
    if (!wasCaptured) onKey(false, { code, key });
  };
  const releaseAll = (): void => held.forEach((_, code) => release(code));

  scope.listen(window, "keydown", (event: KeyboardEvent) => {
    const { code, key } = event;
    // A key that is being bound must not also press the button that asked for it.
    const isBeingBound = hub.capture.waiting || hub.capture.holds(code);
    if (!code || (belongsToElement(event) && !isBeingBound)) return;
    hub.device = "keyboard";
    if (isBeingBound) event.preventDefault();
    // Bound keys must not scroll the page, but the browser keeps its shortcuts.
    if (hub.isBound(code) && !isShortcut(event, hub) && code !== "Escape") event.preventDefault();
    if (event.repeat || held.has(code)) return;
    held.set(code, key);
    hub.set(code, 1);
    if (!hub.capture.holds(code)) onKey(true, { code, key });
  });

  scope.listen(window, "keyup", (event: KeyboardEvent) => {
    // Alt gives the keyboard to the browser's menu as it comes up.
    const isBoundAlt = event.key === "Alt" && held.has(event.code) && hub.isBound(event.code);
    if (isBoundAlt || hub.capture.holds(event.code)) event.preventDefault();
    // macOS sends no keyup for keys that come up while Meta is held.
    if (event.code.startsWith("Meta") || event.key === "Meta") releaseAll();
    else release(event.code);
  });

  scope.listen(window, "blur", releaseAll);
  scope.listen(document, "visibilitychange", releaseAll);
}

/** Typing in a field, or pressing a focused button, is not playing. Escape reaches the game, except from the editor. */
function belongsToElement(event: KeyboardEvent): boolean {
  const path = event.composedPath();
  if (path.some((each) => each instanceof Element && each.localName === "guff-editor")) return true;
  const [target] = path;
  if (!(target instanceof Element) || event.code === "Escape") return false;
  return target.matches(TEXT_FIELDS) || (KEYS_THAT_CLICK.has(event.code) && target.matches("button, a[href], summary"));
}

/** A modifier that the game binds is held in play, so it makes no shortcut. */
function isShortcut({ metaKey, altKey, ctrlKey }: KeyboardEvent, hub: InputHub): boolean {
  const isBound = (modifier: string): boolean => hub.isBound(`${modifier}Left`) || hub.isBound(`${modifier}Right`);
  return metaKey || (altKey && !isBound("Alt")) || (ctrlKey && !isBound("Control"));
}
