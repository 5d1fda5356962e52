/** Takes back what a call did. It works with `using`, and with a state's `own`. */
export interface Undo extends Disposable {
  dispose(): void;
}

/** Runs `undo` at the first disposal only. */
export function undoable(undo: () => void): Undo {
  let done = false;
  const dispose = (): void => {
    if (done) return;
    done = true;
    undo();
  };
  return { dispose, [Symbol.dispose]: dispose };
}
