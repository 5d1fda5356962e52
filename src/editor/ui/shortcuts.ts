import type { RefObject } from "react";
import type { Point, Session } from "../session.js";
import type { Camera } from "./canvas/use-camera.js";
import * as commands from "./commands.js";
import type { Frame } from "./session-context.js";

export interface ShortcutTargets {
  readonly session: Session;
  readonly camera: Camera;
  readonly frame: Frame;
  /** Where the pointer is, while it is over the canvas. */
  readonly pointer: RefObject<Point | undefined>;
  readonly add: () => void;
  readonly find: () => void;
  readonly makeComposite: () => void;
  readonly help: () => void;
}

export interface Shortcut {
  readonly keys: readonly string[];
  readonly does: string;
  /** It also works while the scrubber, or another control that takes no text, has the focus. */
  readonly isForRunning?: boolean;
  /** Absent where the browser or the canvas hears the keys itself. */
  readonly run?: (targets: ShortcutTargets) => void;
}

export const SHORTCUTS: readonly Shortcut[] = [
  { keys: ["Shift+A"], does: "Add a component", run: ({ add }) => add() },
  {
    keys: ["Delete", "Backspace"],
    does: "Delete",
    run: ({ session, frame }) => commands.removeSelection(session, frame),
  },
  { keys: ["Ctrl+Z"], does: "Undo", run: ({ session }) => session.edits.undo() },
  { keys: ["Ctrl+Shift+Z", "Ctrl+Y"], does: "Redo", run: ({ session }) => session.edits.redo() },
  { keys: ["Ctrl+C", "Ctrl+X", "Ctrl+V"], does: "Copy, cut, paste" },
  { keys: ["Ctrl+D"], does: "Duplicate", run: ({ session }) => commands.duplicateSelection(session) },
  {
    keys: ["Ctrl+A"],
    does: "Select all",
    run: ({ session, camera }) => commands.selectAll(session, camera),
  },
  { keys: ["Ctrl+F", "/"], does: "Find a node", run: ({ find }) => find() },
  { keys: ["Tab", "Enter"], does: "Reach a slot, and wire it" },
  { keys: ["Shift+W"], does: "Show only wired nodes", run: ({ camera }) => commands.toggleFilter(camera, "wired") },
  { keys: ["N"], does: "Show only neighbours", run: ({ camera }) => commands.toggleFilter(camera, "neighbours") },
  {
    keys: ["Shift+F"],
    does: "Add a frame",
    run: ({ session, frame, pointer }) => commands.addFrame(session, frame.place(pointer.current)),
  },
  {
    keys: ["Shift+N"],
    does: "Add a note",
    run: ({ session, frame, pointer }) => commands.addNote(session, frame.place(pointer.current)),
  },
  { keys: ["Ctrl+G"], does: "Make a composite", run: ({ makeComposite }) => makeComposite() },
  { keys: ["E"], does: "Open a composite", run: ({ session }) => commands.openSelection(session) },
  { keys: ["Escape"], does: "Deselect, or leave a composite", run: ({ session }) => commands.backOut(session) },
  { keys: ["L"], does: "Lay out", run: ({ session, camera }) => commands.arrangeSelection(session, camera) },
  { keys: ["F"], does: "Show the selection", run: ({ session, camera }) => commands.showSelection(session, camera) },
  { keys: ["Home"], does: "Show all", run: ({ camera }) => camera.fit() },
  { keys: ["P"], does: "Run or pause", isForRunning: true, run: ({ session }) => commands.togglePause(session) },
  { keys: ["."], does: "Step one tick", isForRunning: true, run: ({ session }) => session.debug.step() },
  { keys: ["?"], does: "Show this sheet", run: ({ help }) => help() },
];

export function shortcutOf(event: KeyboardEvent): Shortcut | undefined {
  return SHORTCUTS.find(({ keys }) => keys.includes(chordOf(event)));
}

/** A key press as `SHORTCUTS` spells it. Command counts as Ctrl, and Shift is part of a sign such as "?". */
export function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const isSign = /^[^a-z]$/i.test(key);
  const held = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && !isSign && "Shift"];
  return [...held.filter(Boolean), key.length === 1 ? key.toUpperCase() : key].join("+");
}
