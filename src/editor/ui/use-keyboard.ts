import { type RefObject, useEffect, useEffectEvent } from "react";
import { removeSelection, selectedBoxes } from "./commands.js";
import { shortcutOf, type ShortcutTargets } from "./shortcuts.js";

const NO_TYPING = "input:is([type=range], [type=checkbox], [type=radio]):not(dialog *, [role=dialog] *)";
const TAKES_KEYS = "input, textarea, select, dialog, [role=dialog]";

/** Shortcuts and the clipboard. Fields keep their keys, and so does a game once it has been clicked. */
export function useKeyboard(root: RefObject<HTMLElement | null>, options: ShortcutTargets): void {
  const { session, frame, pointer } = options;

  const press = useEffectEvent((event: KeyboardEvent) => {
    const run = shortcutOf(event)?.run;
    if (!run) return;
    event.preventDefault();
    event.stopPropagation();
    frame.attempt(() => run(options));
  });

  const copy = useEffectEvent((event: ClipboardEvent) => {
    const keys = [...selectedBoxes(session).keys()];
    if (keys.length === 0 || getSelection()?.toString()) return;
    event.preventDefault();
    frame.attempt(() => {
      event.clipboardData?.setData("text/plain", session.edits.copy(keys));
      if (event.type === "cut") removeSelection(session, frame);
    });
  });

  const paste = useEffectEvent((event: ClipboardEvent) => {
    const text = event.clipboardData?.getData("text/plain");
    if (!text) return;
    event.preventDefault();
    frame.attempt(() => session.select(session.edits.paste(text, frame.place(pointer.current))));
  });

  useEffect(() => {
    const editor = root.current!;
    // Deleting a node or closing a menu leaves the focus on the page's body.
    let clickedLast: boolean | undefined;
    const isOurs = (event: Event) => {
      const path = event.composedPath();
      if (!path.includes(editor)) return path[0] === document.body && (clickedLast ?? editor.matches(":hover"));
      const focused = editor.querySelector(":focus");
      if (event instanceof KeyboardEvent && shortcutOf(event)?.isForRunning && focused?.matches(NO_TYPING)) return true;
      return !focused?.closest(TAKES_KEYS);
    };
    const stop = new AbortController();
    const listening = { capture: true, signal: stop.signal };
    addEventListener("pointerdown", (event) => void (clickedLast = event.composedPath().includes(editor)), listening);
    addEventListener("keydown", (event) => isOurs(event) && press(event), listening);
    addEventListener("copy", (event) => isOurs(event) && copy(event), listening);
    addEventListener("cut", (event) => isOurs(event) && copy(event), listening);
    addEventListener("paste", (event) => isOurs(event) && paste(event), listening);
    return () => stop.abort();
  }, [root]);
}
