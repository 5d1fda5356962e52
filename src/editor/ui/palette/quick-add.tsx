import { type CSSProperties, type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import type { Description } from "../../../components/describe.js";
import type { Point } from "../../session.js";
import { Palette } from "./palette.js";

interface QuickAddProps {
  /** The pointer, in the window's coordinates. */
  readonly at: Point;
  /** Narrows the list: to those that a loose wire fits, say. */
  readonly filter?: (definition: Description) => boolean;
  readonly onAdd: (type: string) => void;
  /** Called after `onAdd` too. */
  readonly onClose: () => void;
}

/** The palette as a menu at the pointer. */
export function QuickAdd({ at, filter, onAdd, onClose }: QuickAddProps): ReactNode {
  const menu = useRef<HTMLDialogElement>(null);
  useEffect(() => menu.current?.showModal(), []);

  function add(type: string): void {
    onAdd(type);
    close();
  }

  /** Closing it, before it is taken away, gives the focus back to where it was. */
  function close(): void {
    menu.current?.close();
    onClose();
  }

  function onKeyDown(event: KeyboardEvent): void {
    event.stopPropagation();
    if (event.key === "Escape") close();
  }

  return (
    <dialog
      ref={menu}
      className="quick-add"
      aria-label="Add a component"
      style={{ "--x": `${at.x}px`, "--y": `${at.y}px` } as CSSProperties}
      onKeyDown={onKeyDown}
      onPointerDown={(event) => event.target === menu.current && close()}
    >
      <Palette autoFocus filter={filter} onAdd={add} />
    </dialog>
  );
}
