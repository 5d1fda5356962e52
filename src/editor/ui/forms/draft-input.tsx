import {
  type ChangeEvent,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from "react";
import { flushSync } from "react-dom";
import { COMMIT_TYPING } from "../../typing.js";

interface DraftInputProps {
  readonly text: string;
  readonly label: string | undefined;
  /** Takes the finished text, or throws to say what is wrong with it. */
  readonly onCommit: (text: string) => void;
  /** Shift and Enter start a new line. */
  readonly multiline?: boolean;
  readonly className?: string;
}

/** A text box that holds what is typed until Enter or leaving it, so that one value is one step to undo. */
export function DraftInput({ text, label, onCommit, multiline, className }: DraftInputProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const box = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const editing = draft !== undefined;

  // A press on the canvas can take this form away before the box has lost the focus.
  useEffect(() => {
    if (!editing) return undefined;
    const leave = (event: Event): void => {
      if (event.composedPath()[0] !== box.current) box.current?.blur();
    };
    window.addEventListener("pointerdown", leave, true);
    return () => window.removeEventListener("pointerdown", leave, true);
  }, [editing]);

  // A box that is taken off the page never hears that it has lost the focus.
  const onAsked = useEffectEvent(commit);
  useEffect(() => {
    const listener = (event: Event): void => {
      if (flushSync(() => onAsked())) return;
      event.preventDefault();
      box.current?.focus();
    };
    window.addEventListener(COMMIT_TYPING, listener);
    return () => window.removeEventListener(COMMIT_TYPING, listener);
  }, []);

  useEffect(discard, [text]);

  function discard(): void {
    setDraft(undefined);
    setProblem(undefined);
  }

  /** Tells whether the text was taken. */
  function commit(): boolean {
    try {
      if (editing && draft !== text) onCommit(draft);
      discard();
      return true;
    } catch (error) {
      setProblem((error as Error).message);
      return false;
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!editing && !multiline) return;
    if (event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing) {
      event.preventDefault();
      commit();
    } else if (event.key === "Escape" && editing) {
      event.preventDefault();
      event.stopPropagation();
      discard();
    }
  }

  const Box = multiline ? "textarea" : "input";
  return (
    <span className={`draft ${className ?? ""}`}>
      <Box
        ref={box}
        rows={multiline ? 1 : undefined}
        value={draft ?? text}
        aria-label={label}
        aria-invalid={problem !== undefined}
        spellCheck={false}
        autoComplete="off"
        onChange={(event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => setDraft(event.target.value)}
        onKeyDown={onKeyDown}
        onBlur={commit}
      />
      {problem && (
        <small className="error" role="alert">
          {problem}
        </small>
      )}
    </span>
  );
}
