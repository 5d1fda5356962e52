import { type ReactNode, useEffect, useRef } from "react";
import { SHORTCUTS } from "./shortcuts.js";

const GESTURES = [
  ["Drag the canvas", "Pan"],
  ["Wheel", "Zoom"],
  ["Shift and drag", "Select in a box"],
  ["Shift and click", "Add to the selection"],
  ["Double-click the canvas", "Add a component"],
  ["Double-click a composite", "Open it"],
  ["Drag from a slot", "Draw a wire"],
  ["Drop it on a node", "Wire the first slot that fits"],
  ["Drop it on the canvas", "Add a component that fits"],
  ["Drag a wire's end", "Move it, or pull it off"],
];

export function HelpSheet({ onClose }: { onClose: () => void }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} className="help-sheet" aria-label="Shortcuts" onClose={onClose}>
      <header className="row">
        <h2>Shortcuts</h2>
        <button onClick={() => dialog.current?.close()}>Close</button>
      </header>
      <dl>
        {SHORTCUTS.map(({ keys, does }) => (
          <div key={does}>
            <dt>{does}</dt>
            <dd className="row">
              {keys.map((chord) => (
                <kbd key={chord}>{chord}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <dl>
        {GESTURES.map(([gesture, does]) => (
          <div key={gesture}>
            <dt>{gesture}</dt>
            <dd className="muted">{does}</dd>
          </div>
        ))}
      </dl>
    </dialog>
  );
}
