import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useRef, useState } from "react";

const MOST_SHOWN = 50;

export interface Choice {
  readonly title: string;
  readonly detail: string;
  /** More text that a search looks in. */
  readonly keywords?: string;
  /** Asked only of those that would be listed, since it may be slow. */
  readonly isPossible?: () => boolean;
  readonly pick: () => void;
}

interface PickerProps {
  readonly label: string;
  readonly choices: readonly Choice[];
  readonly onClose: () => void;
}

/** A list to search and pick from, by keyboard or mouse. */
export function Picker({ label, choices, onClose }: PickerProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const list = useRef<HTMLUListElement>(null);
  const id = useId();
  const [query, setQuery] = useState("");
  const [cursor, setCursor] = useState(0);
  const found = useMemo(() => searchChoices(choices, query), [choices, query]);
  useEffect(() => dialog.current?.showModal(), []);
  useEffect(() => {
    list.current?.children[cursor]?.scrollIntoView({ block: "nearest" });
  }, [cursor, found]);

  /** Closing it, before it is taken away, gives the focus back to where it was. */
  function close(choice?: Choice): void {
    dialog.current?.close();
    onClose();
    choice?.pick();
  }

  function onKeyDown(event: KeyboardEvent): void {
    event.stopPropagation();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") close();
    else if (found.length === 0 || event.nativeEvent.isComposing) return;
    else if (step) setCursor((cursor + step + found.length) % found.length);
    else if (event.key === "Enter") close(found[cursor]);
    else return;
    event.preventDefault();
  }

  return (
    <dialog
      ref={dialog}
      className="picker"
      aria-label={label}
      onKeyDown={onKeyDown}
      onClick={(event) => event.target === dialog.current && close()}
    >
      <input
        role="combobox"
        placeholder={label}
        aria-label={label}
        aria-expanded
        aria-controls={id}
        aria-activedescendant={`${id}-${cursor}`}
        spellCheck={false}
        value={query}
        onChange={({ target }) => {
          setQuery(target.value);
          setCursor(0);
        }}
      />
      <ul ref={list} id={id} role="listbox" aria-label="Matches">
        {found.map((choice, index) => (
          <li
            key={index}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === cursor}
            onClick={() => close(choice)}
          >
            {choice.title} <small className="muted">{choice.detail}</small>
          </li>
        ))}
      </ul>
      {found.length === 0 && <p className="muted">Nothing matches.</p>}
      {found.length === MOST_SHOWN && <p className="muted">These are the first {MOST_SHOWN}. Type to narrow them.</p>}
    </dialog>
  );
}

/** The first choices that hold every word. A whole title comes first, then words of a title, then the rest. */
export function searchChoices(choices: readonly Choice[], query: string): Choice[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const ranked = choices.map((choice) => ({ choice, rank: rankOf(choice, words) }));
  const found: Choice[] = [];
  for (const { choice } of ranked.filter(({ rank }) => rank < Infinity).sort((a, b) => a.rank - b.rank)) {
    if (choice.isPossible?.() ?? true) found.push(choice);
    if (found.length === MOST_SHOWN) break;
  }
  return found;
}

function rankOf({ title, detail, keywords = "" }: Choice, words: readonly string[]): number {
  const name = title.toLowerCase();
  if (name === words.join(" ")) return -1;
  const [parts, rest] = [name.split(/[\s_.]+/), `${detail} ${keywords}`.toLowerCase()];
  const ranks = words.map((word) => [parts.includes(word), name.includes(word), rest.includes(word)].indexOf(true));
  return ranks.includes(-1) ? Infinity : ranks.reduce((sum, rank) => sum + rank, 0);
}
